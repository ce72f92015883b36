//! `healing.tab` within a test: a use like any other, filed as an anchor on a page of its own.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::incidents::Incident;
use super::sites::Seen;
use super::{Ask, Scope, Use, UseId};
use crate::config::Mode;
use crate::digest::digest;
use crate::locator::Link;
use crate::look_up::Action;
use crate::store::{AuditEvent, EventKind, Recorded, Step, Subject};
use crate::tab::{RecordedTab, TabIdentity, TabQuestion, TabSighting};
use crate::verdict::{Band, Candidate, Verdict};

/// The page that tabs are filed under. They belong to none.
const NO_PAGE: &str = "tab:";
/// A tab that reloads without end must not grow its recording.
const MAX_LOADS: usize = 10;

/// The open tabs at one moment.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct TabSearch {
    /// The tabs, in order.
    pub open: Vec<TabSighting>,
    /// The place that the test names.
    pub index: usize,
    /// The tabs that the test uses under another name.
    pub taken: Vec<usize>,
    /// The tabs whose document is still loading.
    pub loading: Vec<usize>,
}

/// What the open tabs say about the recorded one.
struct TabJudgement {
    /// How well the tab at the index matches, if it needs no healing.
    in_place: Option<Band>,
    /// Which tab would stand in otherwise.
    verdict: Verdict,
}

/// How a search for a tab ended.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct TabResult {
    /// The tab that the test gets.
    pub chosen: Option<usize>,
    /// The heal or the refusal.
    pub event: Option<AuditEvent>,
    /// The best few tabs.
    pub candidates: Vec<Candidate>,
}

/// A tab that was where the test said, and whose recording follows its redirects.
#[derive(Debug)]
pub(super) struct FollowedTab {
    used: Use,
    step: Step,
    search: TabSearch,
    loads: Vec<TabSighting>,
}

fn tab_at(index: usize) -> String {
    format!("tab {index}")
}

impl Scope {
    /// Starts a search. `None` means that `ignore` covers the name.
    pub fn open_tab(&mut self, mut ask: Ask, name: String, index: usize) -> Option<UseId> {
        let look_up = &mut ask.look_up;
        (look_up.chain, look_up.anchor_name) = (Link::selector(tab_at(index)).into(), Some(name));
        (look_up.method, look_up.action) = ("tab".into(), Action::Read);
        let id = self.open(ask)?;
        self.recall(id, NO_PAGE);
        Some(id)
    }

    /// `None` if no green run recorded the tab.
    fn judge_tabs(&self, id: UseId, search: &TabSearch) -> Option<TabJudgement> {
        let used = self.open.get(&id.0)?;
        let recorded = used.recalled.as_ref()?.1.tab()?;
        let open: Vec<_> = search.open.iter().map(|tab| TabIdentity::of(tab, &self.redactor)).collect();
        let question =
            TabQuestion { recorded, open: &open, taken: &search.taken, thresholds: self.settings.thresholds };
        let verdict = self.refusal(used).unwrap_or_else(|| question.decide());
        Some(TabJudgement { in_place: question.band_in_place(search.index), verdict })
    }

    /// Whether more waiting cannot bring a better answer, `elapsed` ms after the search began.
    pub fn is_tab_decided(&self, id: UseId, search: &TabSearch, elapsed: u32) -> bool {
        let has_waited = elapsed >= self.project.config.primary_selector_timeout_ms;
        // A new tab is blank at first, and may yet turn out to be the recorded one or its twin.
        let is_ready = |at: usize| {
            let tab = search.open.get(at).filter(|_| !search.loading.contains(&at));
            tab.is_some_and(|tab| tab.url != "about:blank" || has_waited)
        };
        let keeps_index = self.project.config.mode == Mode::Capture && search.index < search.open.len();
        match self.judge_tabs(id, search) {
            None | Some(TabJudgement { in_place: Some(Band::High), .. }) => is_ready(search.index),
            Some(TabJudgement { in_place, verdict }) => {
                let is_settled = has_waited && (0..search.open.len()).all(is_ready);
                is_settled && (in_place.is_some() || verdict.band == Band::High || keeps_index)
            }
        }
    }

    /// Ends a search with what is open now.
    pub fn close_tab(&mut self, id: UseId, search: TabSearch) -> TabResult {
        let judgement = self.judge_tabs(id, &search);
        let used = self.open.remove(&id.0).expect("the use is open");
        let own = (search.index < search.open.len()).then_some(search.index);
        let captures = self.project.config.mode == Mode::Capture;
        let was_judged = self.refusal(&used).is_none();
        let miss = match judgement {
            Some(judgement) => judgement.in_place.is_none().then_some(judgement.verdict),
            None => self.refusal(&used).filter(|_| own.is_none()),
        };
        let stand_in = miss.as_ref().and_then(|verdict| verdict.chosen.first()).map(|node| node.0 as usize);
        let kind = match stand_in {
            Some(_) if captures => EventKind::WouldHeal,
            Some(_) => EventKind::Healed,
            None => EventKind::Refused,
        };
        let keeps_own = own.is_some() && (miss.is_none() || captures);
        let event = miss.as_ref().filter(|_| stand_in.is_some() || !keeps_own).map(|verdict| {
            let mut event = self.event(self.case_id(&used), kind, &used.key, &used.ask.look_up, verdict);
            (event.resolved_selector, event.written_at) = (stand_in.map(tab_at), used.ask.used_at.clone());
            let (key, used_at) = (used.key.clone(), used.ask.used_at.clone());
            if !self.events().any(|known| known.case_id == event.case_id && known.kind == kind) {
                self.incidents.push(Incident { key, used_at, event: event.clone(), case: None, was_judged });
            }
            event
        });

        let log = self.logs.entry(used.key.clone()).or_default();
        let step = log.next_step(&used.ask.used_at);
        let seen = if keeps_own || stand_in.is_some() { Seen::Unknown } else { Seen::Nothing };
        log.add(id, &used.ask.used_at, seen, None);
        // A stand-in that was passed over stays the recorded tab.
        if keeps_own && stand_in.is_none() {
            self.hits += 1;
            self.tabs.insert(id.0, FollowedTab { used, step, search, loads: Vec::new() });
            self.record_tab(id);
        }
        let chosen = if keeps_own { own } else { stand_in.filter(|_| !captures) };
        TabResult { chosen, event, candidates: miss.map(|verdict| verdict.candidates).unwrap_or_default() }
    }

    /// Notes that a found tab has loaded a page.
    pub fn tab_loaded(&mut self, id: UseId, sighting: TabSighting) {
        if let Some(tab) = self.tabs.get_mut(&id.0).filter(|tab| tab.loads.len() < MAX_LOADS) {
            tab.loads.push(sighting);
            self.record_tab(id);
        }
    }

    fn record_tab(&mut self, id: UseId) {
        let FollowedTab { used, step, search, loads } = &self.tabs[&id.0];
        let Some(now) = RecordedTab::capture(&search.open, search.index, loads, &self.redactor) else {
            return;
        };
        let stored = used.recalled.as_ref().map(|(_, stored)| stored);
        let kept = stored
            .filter(|it| it.tab().is_some_and(|was| was.still_stands_for(&now, self.settings.thresholds)));
        let found = kept.cloned().unwrap_or_else(|| {
            Recorded::of(digest(&[&format!("{:?}", now.identity)], 10), Subject::Tab(Box::new(now)))
        });
        if let Some(log) = self.logs.get_mut(&used.key) {
            log.revise(*step, Seen::Found(Box::new(found)));
        }
    }
}
