//! One test's decisions: what to record, what may heal, and what to log and queue.
//!
//! An adapter opens a *use* for each look-up, reports what the browser shows, and closes it. Nothing is
//! written before the test ends, when its outcome and all its secrets are known.

mod absences;
mod addresses;
mod blind;
mod borrowing;
mod calls;
mod containers;
mod deprecation;
mod effects;
mod events;
mod finish;
mod generated_spec;
mod incidents;
mod judging;
mod keys;
mod learning;
mod messages;
mod overlays;
mod passive;
mod proven;
mod recording;
mod saving;
mod scrub;
mod session;
mod sites;
mod stand_ins;
mod summary;
mod tabs;
#[cfg(test)]
mod tests;
mod waits;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;

use self::absences::Absence;
use self::incidents::Incident;
use self::judging::Decision;
pub use self::keys::locator_key;
pub use self::messages::*;
pub use self::passive::witness_of;
pub use self::recording::identity_of;
pub use self::session::{Session, SessionError};
use self::sites::{Log, Seen};
pub use self::summary::summary;
pub use self::tabs::{TabResult, TabSearch};
use crate::effect::Effect;
use crate::look_up::SourcePlace;
use crate::picture::Screenshot;
use crate::policy::Settings;
use crate::redact::Redactor;
use crate::snapshot::{Snapshot, SnapshotError};
use crate::store::{
    AuditEvent, CaseId, Entry, EntryKey, Project, Recorded, RegistryFile, Rerun, Step, TestRef,
};

/// One use of a locator.
#[derive(Debug, Clone, Default)]
struct Use {
    ask: Ask,
    key: EntryKey,
    step: Step,
    /// What green runs saw this step do.
    effect: Option<Effect>,
    /// What green runs found at this step, and its index in the entry.
    recalled: Option<(usize, Recorded)>,
    /// The key of that entry. It is another for a borrowed recording, or one from another address.
    recalled_from: EntryKey,
    /// Whether the app has left the address of `key` while the call waited.
    is_redirected: bool,
    /// Whether green runs passed without an element at this step.
    is_optional: bool,
    /// Whether it has no recording of its own, and may heal from those of other calls.
    may_borrow: bool,
    /// What its own selector found.
    glimpse: Option<Glimpse>,
    /// The recording that stands for that.
    found: Option<Recorded>,
    decision: Option<Decision>,
    /// The latest decision before that which found the element of a check.
    earlier_find: Option<Decision>,
}

impl Use {
    /// Its recording, unless that is borrowed.
    fn own(&self) -> Option<&Recorded> {
        self.recalled.as_ref().filter(|_| !self.may_borrow).map(|(_, recorded)| recorded)
    }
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

impl View {
    /// The agent names a snapshot `<document>:<serial>`.
    fn document(&self) -> &str {
        self.name.rsplit_once(':').map_or("", |(document, _)| document)
    }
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
    lenders: Arc<borrowing::Lenders>,
    calls: calls::Calls,
    /// The pages in whose address this run has found a generated name.
    patterns: BTreeSet<String>,
    /// For a key without an entry, the key of the one that the test has at another address.
    other_addresses: BTreeMap<EntryKey, EntryKey>,
    captures: learning::Captures,
    deprecated: BTreeMap<String, Date>,
    redactor: Redactor,
    view: Option<View>,
    next_use: u32,
    open: BTreeMap<u32, Use>,
    logs: BTreeMap<EntryKey, Log>,
    /// For each DOM node that the test reached, the identity of the recording that it first stood for.
    identities: BTreeMap<String, recording::Identity>,
    incidents: Vec<Incident>,
    absences: Vec<Absence>,
    tabs: BTreeMap<u32, tabs::FollowedTab>,
    hits: u32,
    replay: Option<ReplayContext>,
    /// The heals with which tests have passed in this run.
    proven: Arc<BTreeSet<proven::ProvenHeal>>,
    heals_in_use: Vec<proven::HealInUse>,
    watched: BTreeMap<u32, effects::WatchedStep>,
    /// By the title that they are filed under: the entries of this test's absence checks and probes.
    passive_entries: BTreeMap<String, Vec<Entry>>,
    passives: BTreeMap<EntryKey, passive::Passive>,
    presence_checks: Vec<waits::PresenceCheck>,
    latest_passive: Option<EntryKey>,
    polls: BTreeMap<EntryKey, passive::Poll>,
    pages: Vec<passive::PageSeen>,
    /// How many steps were made without a snapshot.
    unseen_steps: u32,
    /// Why the test must fail, even if it catches the error.
    failure: Option<String>,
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
            limits: Default::default(),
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

    /// Keeps the text that a key adds out of every store. No key says that the focus may move.
    pub fn note_key(&mut self, key: Option<&str>, secret: bool) {
        match key {
            Some(key) => self.redactor.note_key(key, secret),
            None => self.redactor.end_keys(),
        }
    }

    /// Why the test must fail, if a heal has turned out to hide something.
    pub fn failure(&self) -> Option<String> {
        self.failure.clone().or_else(|| self.blind_read())
    }

    /// Begins one look-up of a locator. `None` means that `ignore` covers the locator.
    pub fn open(&mut self, mut ask: Ask) -> Option<UseId> {
        if self.project.config.ignore.iter().any(|entry| entry.covers(&ask.look_up)) {
            return None;
        }
        ask.used_at = self.relative(ask.used_at);
        let title = ask.filed_as.as_ref().unwrap_or(&self.test.title);
        if !self.passive_entries.contains_key(title) {
            let entries = self.known.iter().flat_map(|known| known.entries_of(title));
            let own = entries.filter(|it| it.key.passive && it.key.project == self.test.project);
            self.passive_entries.insert(title.clone(), own.cloned().collect());
        }
        if ask.look_up.action.acts() {
            self.polls.clear();
        }
        self.next_use += 1;
        self.open.insert(self.next_use, Use { ask, ..Use::default() });
        Some(UseId(self.next_use))
    }

    /// Files the use under the page at `url`, and says what green runs know about it there.
    pub fn recall(&mut self, id: UseId, url: &str) -> Recollection {
        self.with_use(id, |scope, used| {
            let key = scope.key_of(&used.ask, url);
            // An app may redirect under a waiting call, to an address at which green runs never needed it.
            let is_waiting = used.own().is_some() && used.glimpse.is_none();
            used.is_redirected = used.key != key && is_waiting && scope.entry(&key).is_none();
            if used.key != key && !used.is_redirected {
                scope.file_under(used, key);
            }
            let fingerprint = used.recalled.as_ref().and_then(|(_, recorded)| recorded.fingerprint());
            let records = scope.project.config.mode.records() && scope.known.is_ok();
            Recollection {
                case_id: scope.case_id(used),
                page: used.key.page.clone(),
                recorded: used.own().is_some(),
                is_refused: scope.refusal(used).is_some(),
                is_secret: fingerprint.is_some_and(|it| it.secret),
                has_healed: scope.has_healed(used),
                wants_element: records && used.own().is_none(),
                wants_effect: records && used.can_have_effect() && used.effect.is_none(),
                has_effect: used.has_effect(),
                page_wish: scope.page_wish(used),
            }
        })
    }

    fn entry(&self, key: &EntryKey) -> Option<&Entry> {
        self.known.as_ref().ok()?.entry(key)
    }

    fn key_of(&mut self, ask: &Ask, url: &str) -> EntryKey {
        let key = keys::entry_key(&self.test, ask, url, &self.redactor);
        EntryKey { page: self.steady_page(&key), ..key }
    }

    /// The site of `entry` that stands for the use's call.
    fn site_in(&self, entry: &Entry, used: &Use) -> Option<usize> {
        let earlier = self.logs.get(&used.key).into_iter().flat_map(Log::places).take(used.step.site);
        self.calls.sites_in(entry, &Vec::from_iter(earlier.chain([&used.ask.used_at]))).pop()?
    }

    fn file_under(&mut self, used: &mut Use, key: EntryKey) {
        if self.entry(&key).is_none()
            && let Some(other) = self.entry_at_another_address(&key).map(|it| it.key.clone())
        {
            self.other_addresses.entry(key.clone()).or_insert(other);
        }
        used.step = self.logs.get(&key).map(|log| log.next_step(&used.ask.used_at)).unwrap_or_default();
        used.recalled_from = self.other_addresses.get(&key).unwrap_or(&key).clone();
        (used.key, used.found, used.decision) = (key, None, None);
        let own = self.entry(&used.recalled_from).and_then(|entry| {
            // An anchor's name, like a passive entry, stands for one element wherever it is used.
            let is_of_one_element = used.key.anchor.is_some() || used.key.passive;
            let last = entry.sites.iter().rposition(|it| !it.is_empty()).filter(|_| is_of_one_element);
            let site = self.site_in(entry, used).filter(|&site| !entry.sites[site].is_empty()).or(last)?;
            Some((entry, Step { site, ..used.step }))
        });
        used.recalled = own.and_then(|(it, step)| it.index_at(step).map(|at| (at, it.found[at].clone())));
        used.effect = own.and_then(|(it, step)| it.effect_at(step)).cloned();
        used.ask.look_up.precedes_step = own.is_some_and(|(it, step)| it.waits.contains(&step.site));
        used.is_optional = own.is_some() && used.recalled.is_none();
        used.may_borrow = own.is_none() && self.may_borrow(used);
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
    pub fn close(&mut self, id: UseId, closing: Closing) -> Option<AuditEvent> {
        let mut used = self.open.remove(&id.0)?;
        if used.key.page.is_empty() || (used.ask.passive && used.decision.is_none()) {
            return None;
        }
        let has_missed = matches!(closing, Closing::Missed | Closing::RawMissed);
        if has_missed {
            used.propose_if_it_passed_by();
        }
        if has_missed && used.decision.is_none() && (used.may_borrow || used.recalled_from != used.key) {
            (used.recalled, used.may_borrow) = (None, false);
        }
        // An anchor heals by what any of its call sites recorded.
        let may_be_new = used.may_borrow || used.key.anchor.is_some();
        let seen = match (&closing, &used.found) {
            (Closing::Hit { succeeded: true }, Some(found)) => Seen::Found(Box::new(found.clone())),
            _ if has_missed => Seen::Nothing,
            (Closing::Healed { .. } | Closing::Reused { .. }, _) if may_be_new => Seen::Borrowed,
            _ => Seen::Unknown,
        };
        if matches!(closing, Closing::Healed { .. }) {
            self.note_heal(&used);
        }
        let is_hit = matches!(closing, Closing::Hit { .. });
        self.hits += u32::from(is_hit && !used.ask.look_up.passes_through());
        if is_hit {
            self.note_alive(id, &used.key);
        }
        self.unseen_steps += u32::from(used.ask.look_up.action.acts() && !self.has_snapshot_at(id));
        let element = match &closing {
            Closing::Healed { element, .. } => Some(element),
            _ => used.glimpse.as_ref().filter(|_| is_hit).map(|glimpse| &glimpse.element),
        };
        if let Some(element) = element {
            self.note_reached(&used, element);
        }
        let log = self.logs.entry(used.key.clone()).or_default();
        if let (Seen::Found(found), Some(glimpse)) = (&seen, &used.glimpse) {
            log.note_hit(used.step.site, &glimpse.line, found);
        }
        log.add(id, &used.ask.used_at, seen, element.cloned());
        self.note_order(&used);
        self.conclude(used, closing)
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
