//! One test's decisions: what to record, what may heal, and what to log and queue.
//!
//! An adapter opens a *use* for each look-up, reports what the browser shows, and closes it. Nothing is
//! written before the test ends, when its outcome and all its secrets are known.

mod absences;
mod deprecation;
mod events;
mod findings;
mod finish;
mod generated_spec;
mod judging;
mod keys;
mod messages;
mod overlays;
mod recording;
mod saving;
mod scrub;
mod session;
mod sites;
mod stand_ins;
mod summary;
mod tabs;

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil::Date;

use self::absences::Absence;
use self::findings::Finding;
use self::judging::Decision;
pub use self::keys::locator_key;
pub use self::messages::*;
pub use self::recording::identity_of;
pub use self::session::{Session, SessionError};
use self::sites::{Log, Seen};
pub use self::summary::summary;
pub use self::tabs::{TabJudgement, TabOutcome, TabSearch};
use crate::look_up::{Action, SourcePlace};
use crate::picture::Screenshot;
use crate::policy::Settings;
use crate::redact::Redactor;
use crate::snapshot::{Snapshot, SnapshotError};
use crate::store::{AuditEvent, CaseId, EntryKey, Project, Recorded, RegistryFile, Rerun, TestRef};

/// One use of a locator.
#[derive(Debug, Default)]
struct Use {
    ask: Ask,
    key: EntryKey,
    /// What green runs found at this step, and its index in the entry.
    recalled: Option<(usize, Recorded)>,
    /// What its own selector found.
    glimpse: Option<Glimpse>,
    /// The recording that stands for that.
    found: Option<Recorded>,
    decision: Option<Decision>,
}

/// The snapshot that the adapter showed last.
#[derive(Debug)]
struct View {
    name: String,
    redaction: usize,
    snapshot: Arc<Snapshot>,
    /// The PNG that came with it, not yet masked.
    screenshot: Option<Arc<[u8]>>,
}

/// A running test.
#[derive(Debug)]
pub struct Scope {
    project: Project,
    settings: Settings,
    test: TestRef,
    rerun: Rerun,
    package: String,
    run_id: String,
    /// The test file's registry, or why it cannot be read.
    known: Result<Arc<RegistryFile>, String>,
    deprecated: BTreeMap<String, Date>,
    redactor: Redactor,
    view: Option<View>,
    next_use: u32,
    open: BTreeMap<u32, Use>,
    logs: BTreeMap<EntryKey, Log>,
    /// For each DOM node that the test reached, the identity of the recording that it first stood for.
    identities: BTreeMap<String, recording::Identity>,
    findings: Vec<Finding>,
    absences: Vec<Absence>,
    tabs: BTreeMap<u32, tabs::FollowedTab>,
    hits: u32,
}

impl Scope {
    /// The options that the adapters act on.
    pub fn options(&self) -> ScopeOptions {
        let config = &self.project.config;
        ScopeOptions {
            root: self.project.root.to_string_lossy().into(),
            test: self.test.clone(),
            mode: config.mode,
            primary_selector_timeout_ms: config.primary_selector_timeout_ms,
            test_id_attributes: config.test_id_attributes.clone(),
            redact_selectors: config.redact.selectors.clone(),
            dismiss: config.dismiss.clone(),
            enable_screenshots: config.enable_screenshots,
        }
    }

    /// Why the test file's registry cannot be read, if so.
    pub fn registry_problem(&self) -> Option<&str> {
        self.known.as_ref().err().map(String::as_str)
    }

    /// Keeps a value that the test types out of every store.
    pub fn note_typed(&mut self, value: &str, secret: bool) {
        self.redactor.note_typed(value, secret);
    }

    /// Starts a use. `None` means that `ignore` covers the locator.
    pub fn open(&mut self, mut ask: Ask) -> Option<UseId> {
        if self.project.config.ignore.iter().any(|entry| entry.covers(&ask.look_up)) {
            return None;
        }
        ask.used_at = self.relative(ask.used_at);
        self.next_use += 1;
        self.open.insert(self.next_use, Use { ask, ..Use::default() });
        Some(UseId(self.next_use))
    }

    /// Files the use under the page at `url`, and says what green runs know about it there.
    pub fn recall(&mut self, id: UseId, url: &str) -> Recollection {
        self.with_use(id, |scope, used| {
            let key = keys::entry_key(&scope.test, &used.ask, url, &scope.redactor);
            let step = scope.logs.get(&key).map(|log| log.next_step(&used.ask.used_at)).unwrap_or_default();
            let entry = scope.known.as_ref().ok().and_then(|known| known.entry(&key));
            // A new `$$` or `all` may be there to find nothing, so it borrows no other call's recording.
            let may_want_none = used.ask.look_up.list && used.ask.look_up.action == Action::Read;
            let entry = entry.filter(|it| !may_want_none || step.site < it.sites.len());
            used.recalled = entry.and_then(|it| it.index_at(step).map(|at| (at, it.found[at].clone())));
            if used.key != key {
                (used.key, used.found, used.decision) = (key, None, None);
            }
            Recollection {
                case_id: scope.case_id(used),
                page: used.key.page.clone(),
                recorded: used.recalled.is_some(),
                bar: scope.bar(used),
            }
        })
    }

    /// Makes `text` the snapshot that node ids refer to. One `name` always comes with the same text.
    pub fn show(&mut self, name: &str, text: &str, png: Option<&[u8]>) -> Result<(), SnapshotError> {
        let redaction = self.redactor.revision();
        if self.view.as_ref().is_none_or(|view| view.name != name || view.redaction != redaction) {
            self.view = None;
            let mut snapshot = Snapshot::parse(text)?;
            self.redactor.snapshot(&mut snapshot);
            // Without its picture, a look-up still has all the other evidence.
            if let Some(screenshot) = png.and_then(|png| Screenshot::decode(png, &snapshot).ok()) {
                screenshot.hash_into(&mut snapshot);
            }
            let (snapshot, screenshot) = (Arc::new(snapshot), png.map(Arc::from));
            self.view = Some(View { name: name.into(), redaction, snapshot, screenshot });
        }
        Ok(())
    }

    /// `text`, with all masked that this test has typed or that the config names.
    pub fn redact(&self, text: &str) -> String {
        self.redactor.text(text).into_owned()
    }

    /// The snapshot shown last, redacted.
    ///
    /// # Panics
    /// If none was shown.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.view.as_ref().expect("a snapshot was shown").snapshot)
    }

    /// Ends a use. Gives its event if that is new, or a refusal.
    pub fn close(&mut self, id: UseId, outcome: Outcome) -> Option<AuditEvent> {
        let used = self.open.remove(&id.0)?;
        if used.key.page.is_empty() {
            return None;
        }
        let seen = match (&outcome, &used.found) {
            (Outcome::Hit { succeeded: true }, Some(found)) => Seen::Found(found.clone()),
            (Outcome::Missed | Outcome::RawMissed, _) => Seen::Nothing,
            _ => Seen::Unknown,
        };
        let is_hit = matches!(outcome, Outcome::Hit { .. });
        self.hits += u32::from(is_hit && !used.ask.container);
        let element = match &outcome {
            Outcome::Healed { element, .. } => Some(element),
            _ => used.glimpse.as_ref().filter(|_| is_hit).map(|glimpse| &glimpse.element),
        };
        if let Some(element) = element {
            self.note_reached(&used, element);
        }
        let log = self.logs.entry(used.key.clone()).or_default();
        log.add(id, &used.ask.used_at, seen, element.cloned());
        self.conclude(used, outcome)
    }

    /// Lends out an open use together with the scope.
    fn with_use<T>(&mut self, id: UseId, work: impl FnOnce(&mut Self, &mut Use) -> T) -> T {
        let mut used = self.open.remove(&id.0).expect("the use is open");
        let result = work(self, &mut used);
        self.open.insert(id.0, used);
        result
    }

    fn case_id(&self, used: &Use) -> CaseId {
        CaseId::of(&self.test.file, &used.key, used.recalled.as_ref().map_or(0, |(index, _)| *index))
    }

    fn relative(&self, place: Option<SourcePlace>) -> Option<SourcePlace> {
        place.map(|place| SourcePlace { file: self.project.relative(place.file.as_ref()), ..place })
    }
}
