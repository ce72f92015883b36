//! One process's tests: their options, and everything that is read from and written to disk for them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use jiff::Timestamp;
use jiff::civil::Date;
use serde_json::Value;

use super::findings::Finding;
use super::scrub::without_secrets;
use super::{Counts, Outcome, Scope, TestStart, UseId};
use crate::config::{Config, ConfigError};
use crate::picture::Screenshot;
use crate::redact::Redactor;
use crate::store::{
    AuditEvent, Case, CaseId, Entry, EntryKey, LogWriter, Project, RegistryFile, Replacement, Review,
    SCHEMA_VERSION, StoreError, Tally,
};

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

type Stamp = Option<(SystemTime, u64)>;

/// The state that a process's tests share.
#[derive(Debug, Default)]
pub struct Session {
    root: PathBuf,
    run_id: String,
    overrides: Vec<Value>,
    /// By the folder of a test file: its project and its package.
    projects: BTreeMap<PathBuf, (Project, String)>,
    /// The registry file read last. Runners take tests file by file.
    registry: Option<(PathBuf, Stamp, Arc<RegistryFile>)>,
    writers: BTreeMap<PathBuf, LogWriter>,
    deprecated: BTreeMap<String, Date>,
    counts: Counts,
}

pub(super) fn today() -> Date {
    jiff::tz::Offset::UTC.to_datetime(Timestamp::now()).date()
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
        let TestStart { mut test, mut rerun } = start;
        let path = self.root.join(&test.file);
        let folder = path.parent().unwrap_or(&self.root).to_owned();
        if !self.projects.contains_key(&folder) {
            let project = self.project_in(&folder)?;
            let package = project.package_of(&project.relative(&path));
            self.projects.insert(folder.clone(), (project, package));
        }
        let (project, package) = self.projects[&folder].clone();
        test.file = project.relative(&path);
        rerun.cwd = project.relative(rerun.cwd.as_ref());
        rerun.entry = rerun.entry.map(|entry| project.relative(entry.as_ref()));
        Ok(Scope {
            known: self.read_registry(&project, &test.file).map_err(|problem| problem.to_string()),
            settings: (&project.config).into(),
            redactor: Redactor::new(project.config.redact.clone()),
            run_id: self.run_id.clone(),
            deprecated: self.deprecated.clone(),
            project,
            test,
            rerun,
            package,
            view: None,
            next_use: 0,
            open: BTreeMap::new(),
            logs: BTreeMap::new(),
            identities: BTreeMap::new(),
            findings: Vec::new(),
            absences: Vec::new(),
            tabs: BTreeMap::new(),
            hits: 0,
        })
    }

    fn read_registry(&mut self, project: &Project, file: &str) -> Result<Arc<RegistryFile>, StoreError> {
        let path = project.registry().path_of(file);
        let stamp = path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
        match &self.registry {
            Some((read, at, known)) if *read == path && *at == stamp => Ok(Arc::clone(known)),
            _ => {
                let known = Arc::new(project.registry().read(file)?);
                self.registry = Some((path, stamp, Arc::clone(&known)));
                Ok(known)
            }
        }
    }

    /// Ends a test: saves its recordings if it passed, and logs and queues its findings.
    /// Every store is tried, and the first that fails gives the error.
    pub fn finish(&mut self, mut scope: Scope, passed: bool) -> Result<(), StoreError> {
        // A test that ran out of time leaves its last look-up open.
        while let Some((&id, used)) = scope.open.first_key_value() {
            let is_miss = !passed && used.glimpse.is_none() && !used.ask.container;
            scope.close(UseId(id), if is_miss { Outcome::Missed } else { Outcome::Skipped });
        }
        let findings = scope.take_findings(passed);
        if scope.logs.is_empty() && findings.is_empty() {
            return Ok(());
        }
        self.counts.hits += scope.hits;
        findings.iter().for_each(|finding| self.counts.add(&finding.event));

        let prepared = scope.project.prepare();
        let mut tally = Tally {
            schema_version: SCHEMA_VERSION,
            timestamp: Timestamp::now(),
            run_id: scope.run_id.clone(),
            test_ref: scope.test.clone(),
            passed,
            hits: scope.hits,
            recorded: Vec::new(),
            replaced: Vec::new(),
        };
        let records = passed && scope.project.config.mode.records();
        let saved = if records { self.save_recordings(&scope, &mut tally) } else { Ok(()) };
        let log = scope.project.audit_log();
        let writer = self.writers.entry(scope.project.config.audit_log_path.clone());
        let writer = writer.or_insert_with(|| log.writer());
        let written: Vec<_> = findings.into_iter().map(|finding| write(&scope, finding, writer)).collect();
        let tallied = writer.tally(&tally);
        [prepared, saved].into_iter().chain(written).chain([tallied]).collect()
    }

    fn save_recordings(&mut self, scope: &Scope, tally: &mut Tally) -> Result<(), StoreError> {
        let Ok(known) = &scope.known else { return Ok(()) };
        // Most green runs change nothing, and so need no lock.
        if scope.changed_entries(known).next().is_none() {
            return Ok(());
        }
        self.registry = None;
        scope.project.registry().update(&scope.test.file, |stored| {
            for entry in scope.changed_entries(stored).collect::<Vec<_>>() {
                let replaced = stored.entry(&entry.key).and_then(|before| replacement(before, &entry));
                tally.replaced.extend(replaced.and_then(|it| without_secrets(it, &scope.redactor)));
                tally.recorded.push(entry.digest());
                stored.put(entry);
            }
        })
    }

    /// Lets an anchor heal until the given day, after which `registry prune` removes it.
    pub fn deprecate_anchor(&mut self, name: &str, until: Date) -> Result<(), SessionError> {
        self.deprecated.insert(name.into(), until);
        let project = self.project()?;
        let is_due = |entry: &Entry| entry.key.anchor.as_deref() == Some(name) && entry.until != Some(until);
        if project.config.mode.records() {
            for file in project.registry().read_all()?.items.iter().filter(|it| it.entries.iter().any(is_due))
            {
                project.registry().update(&file.file, |stored| {
                    stored.entries.iter_mut().filter(|it| is_due(it)).for_each(|it| it.until = Some(until));
                })?;
            }
        }
        Ok(())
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
        self.registry = None;
        Ok(project.registry().update(&case.test_ref.file, |stored| stored.put_mark(case.mark(review)))?)
    }
}

impl Scope {
    /// Applies [`Session::deprecate_anchor`] to a test that already runs.
    pub fn deprecate_anchor(&mut self, name: &str, until: Date) {
        self.deprecated.insert(name.into(), until);
    }

    pub(super) fn deprecation_of(&self, key: &EntryKey) -> Option<Date> {
        self.deprecated.get(key.anchor.as_ref()?).copied()
    }

    fn changed_entries<'a>(&'a self, stored: &'a RegistryFile) -> impl Iterator<Item = Entry> + 'a {
        self.logs.iter().filter_map(|(key, log)| {
            let blank = Entry { key: key.clone(), ..Entry::default() };
            let mut entry = log.laid_over(stored.entry(key).unwrap_or(&blank));
            entry.until = self.deprecation_of(key).or(entry.until);
            let entry = without_secrets(entry, &self.redactor)?;
            let is_news = stored.entry(&entry.key) != Some(&entry);
            (is_news && (!entry.found.is_empty() || (!key.list && log.has_miss()))).then_some(entry)
        })
    }
}

fn replacement(before: &Entry, after: &Entry) -> Option<Replacement> {
    let only_in = |entry: &Entry, other: &Entry| {
        let is_shared = |glance: &String| other.found.iter().any(|found| found.glance == *glance);
        Some(entry.found.iter().find(|found| !is_shared(&found.glance))?.description())
    };
    Some(Replacement {
        key: after.key.clone(),
        before: only_in(before, after)?,
        after: only_in(after, before)?,
    })
}

fn write(scope: &Scope, finding: Finding, writer: &mut LogWriter) -> Result<(), StoreError> {
    let Finding { mut event, case, .. } = finding;
    let queued = case.map(|(case, decision)| {
        let mut snapshot = Arc::unwrap_or_clone(decision.snapshot);
        if scope.redactor.knows_secrets() {
            snapshot.mask(|text| Some(scope.redactor.without_secrets(text).into_owned()));
        }
        let queue = scope.project.queue();
        let screenshot = decision.screenshot.and_then(|png| Screenshot::decode(&png, &snapshot).ok());
        let masked = screenshot.map(|screenshot| screenshot.masked_png(&snapshot));
        let snapshot = queue.put_snapshot(&snapshot.to_text())?;
        masked.map_or(Ok(()), |png| queue.put_screenshot(&snapshot, &png))?;
        without_secrets(case, &scope.redactor).map_or(Ok(()), |case| queue.put(Case { snapshot, ..case }))
    });
    event.queued_offline = matches!(queued, Some(Ok(())));
    let logged = without_secrets(event, &scope.redactor).map_or(Ok(()), |event| writer.event(&event));
    queued.unwrap_or(Ok(())).and(logged)
}
