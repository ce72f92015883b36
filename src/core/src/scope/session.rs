//! What one process's tests share: their options, the registry file in use and the open logs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use serde_json::Value;

use super::borrowing::Lenders;
use super::calls::Calls;
use super::{Counts, Scope, TestStart};
use crate::config::{Config, ConfigError};
use crate::redact::Redactor;
use crate::store::{AuditEvent, Case, CaseId, LatestFile, LogWriter, Project, Review, StoreError};

/// Why a call of the public API failed.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages describe the variants")]
pub enum SessionError {
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("there is no case {0}; `npx self-heal queue` lists them")]
    UnknownCase(CaseId),
}

/// The state that a process's tests share.
#[derive(Debug, Default)]
pub struct Session {
    root: PathBuf,
    run_id: String,
    overrides: Vec<Value>,
    /// By the folder of a test file: its project and its package.
    projects: BTreeMap<PathBuf, (Project, String)>,
    pub(super) latest_file: LatestFile,
    /// By the registry's folder.
    lenders: BTreeMap<PathBuf, Arc<Lenders>>,
    pub(super) writers: BTreeMap<PathBuf, LogWriter>,
    pub(super) deprecated: BTreeMap<String, Date>,
    pub(super) counts: Counts,
    pub(super) proven: Arc<BTreeSet<super::proven::ProvenHeal>>,
}

impl Session {
    /// A session for the project around `cwd`.
    pub fn new(cwd: &Path, run_id: String) -> Self {
        Self { root: Project::root_of(cwd), run_id, ..Self::default() }
    }

    /// Lays options over those of the config files, for the tests that start from now on.
    pub fn configure(&mut self, overrides: Value) -> Result<(), ConfigError> {
        self.project()?.config.with_overrides(&overrides, &self.root)?;
        self.overrides.retain(|earlier| *earlier != overrides);
        self.overrides.push(overrides);
        self.projects.clear();
        Ok(())
    }

    /// The project with the options that hold at its root.
    pub fn project(&self) -> Result<Project, ConfigError> {
        self.project_in(&self.root)
    }

    fn project_in(&self, folder: &Path) -> Result<Project, ConfigError> {
        Ok(Project { root: self.root.clone(), config: Config::load(&self.root, folder, &self.overrides)? })
    }

    /// What the tests that have ended came to.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// Opens a test's scope.
    pub fn begin(&mut self, start: TestStart) -> Result<Scope, ConfigError> {
        let TestStart { test, mut rerun, replay } = start;
        let path = self.root.join(&test.file);
        let folder = path.parent().unwrap_or(&self.root).to_owned();
        if !self.projects.contains_key(&folder) {
            let project = self.project_in(&folder)?;
            let package = project.package_of(&project.relative(&path));
            self.projects.insert(folder.clone(), (project, package));
        }
        let (project, package) = self.projects[&folder].clone();
        let test = super::generated_spec::as_written(test, &path, &project);
        rerun.cwd = project.relative(rerun.cwd.as_ref());
        rerun.entry = rerun.entry.map(|entry| project.relative(entry.as_ref()));
        let lenders = self.lenders.entry(project.config.registry_path.clone());
        let lenders = Arc::clone(lenders.or_insert_with(|| Arc::new(Lenders::new(project.registry()))));
        Ok(Scope {
            lenders,
            calls: Calls::new(&project.root, &test),
            patterns: BTreeSet::new(),
            other_addresses: BTreeMap::new(),
            captures: Default::default(),
            known: project
                .registry()
                .read_again(&test.file, &mut self.latest_file)
                .map_err(|problem| problem.to_string()),
            settings: (&project.config).into(),
            redactor: Redactor::new(project.config.redact.clone()),
            run_id: self.run_id.clone(),
            deprecated: self.deprecated.clone(),
            project,
            test,
            rerun: rerun.with_node_options(&std::env::var("NODE_OPTIONS").unwrap_or_default(), &self.root),
            package,
            view: None,
            next_use: 0,
            open: BTreeMap::new(),
            logs: BTreeMap::new(),
            identities: BTreeMap::new(),
            incidents: Vec::new(),
            absences: Vec::new(),
            tabs: BTreeMap::new(),
            hits: 0,
            replay,
            proven: Arc::clone(&self.proven),
            heals_in_use: Vec::new(),
            watched: BTreeMap::new(),
            passive_entries: BTreeMap::new(),
            passives: BTreeMap::new(),
            presence_checks: Vec::new(),
            latest_passive: None,
            polls: BTreeMap::new(),
            pages: Vec::new(),
            unseen_steps: 0,
            failure: None,
        })
    }

    /// The logged events from `since` on, oldest first.
    pub fn events(&self, since: Option<Timestamp>) -> Result<Vec<AuditEvent>, SessionError> {
        Ok(self.project()?.audit_log().events(since)?.items)
    }

    /// Records a person's verdict on a queued case, or on `pending`, one of a test that still runs.
    pub fn mark(&mut self, id: &CaseId, review: Review, pending: Option<&Case>) -> Result<(), SessionError> {
        let project = self.project()?;
        let queued = project.queue().case(id)?;
        let case = pending.or(queued.as_ref()).ok_or_else(|| SessionError::UnknownCase(id.clone()))?;
        Ok(project.registry().update(&case.test_ref.file, |stored| stored.put_mark(case.mark(review)))?)
    }
}
