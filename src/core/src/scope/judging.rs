//! Whether a miss may heal: the rules that need the test's history, around the resolver's verdict.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::recording::identity_of;
use super::{Judgement, Miss, Scope, Use, UseId, keys, stand_ins};
use crate::locator::{Link, StandIn};
use crate::look_up::LookUp;
use crate::policy::{self, Question};
use crate::snapshot::{Node, Snapshot};
use crate::store::Review;
use crate::verdict::{Band, NodeId, Reason, Ruling, Verdict};

/// How far up from an element the id of its record is looked for.
const RECORD_LEVELS: usize = 6;

/// A judgement, and what it was made on.
#[derive(Debug, Clone)]
pub(super) struct Decision {
    pub miss: Miss,
    pub verdict: Verdict,
    pub stand_ins: Vec<StandIn>,
    pub snapshot: Arc<Snapshot>,
    pub screenshot: Option<Arc<[u8]>>,
}

impl Decision {
    /// Flags a heal, or refuses a heal or a proposal.
    pub fn demote(&mut self, limit: Band, rule: &str, detail: &str) {
        if !limit.heals() {
            self.verdict.refuse(rule, detail);
            self.stand_ins.clear();
        } else if self.verdict.band.heals() {
            self.verdict.band = self.verdict.band.min(limit);
            self.verdict.rulings.push(Ruling { rule: rule.into(), limit, detail: detail.into() });
        }
    }
}

impl Scope {
    /// A refusal that needs no look at the page.
    pub(super) fn bar(&self, used: &Use) -> Option<Verdict> {
        let refused = |reason, rule, why: String| Some(Verdict::refused(reason, rule, why));
        let entry = match &self.known {
            Ok(known) => known.entry(&used.key),
            Err(problem) => return refused(Reason::RegistryCorrupt, "registry", problem.clone()),
        };
        if used.recalled.is_none() {
            let page = &used.key.page;
            return match entry {
                Some(_) => refused(Reason::NoFingerprint, "optional", "green runs passed without it".into()),
                None => {
                    refused(Reason::NoFingerprint, "unseen", format!("no green run has found it on {page}"))
                }
            };
        }
        let until = self.deprecation_of(&used.key).or(entry.and_then(|entry| entry.until));
        if let Some(until) = until.filter(|&until| until < super::deprecation::today()) {
            return refused(
                Reason::NoFingerprint,
                "expired-anchor",
                format!("the anchor expired on {until}"),
            );
        }
        let budget = self.project.config.heal_budget as usize;
        let tried: BTreeSet<_> =
            self.findings.iter().filter(|it| it.spends_budget()).map(|it| &it.key).collect();
        if tried.len() >= budget && !tried.contains(&used.key) {
            let why = format!("this test has spent its `healBudget` of {budget} locators");
            return refused(Reason::BudgetExhausted, "heal-budget", why);
        }
        None
    }

    /// Decides on a use that missed, from the snapshot shown last. `None` if no element was recorded.
    pub fn judge(&mut self, id: UseId, mut miss: Miss) -> Option<Judgement> {
        miss.written_at = self.relative(miss.written_at);
        self.with_use(id, |scope, used| {
            used.decision = scope.decide(used, miss);
            let decision = used.decision.as_ref()?;
            Some(Judgement { verdict: decision.verdict.clone(), stand_ins: decision.stand_ins.clone() })
        })
    }

    /// Turns the use's last judgement into a refusal, for something that only the browser could show.
    pub fn overrule(&mut self, id: UseId, rule: &str, detail: &str) {
        if let Some(decision) = self.open.get_mut(&id.0).and_then(|used| used.decision.as_mut()) {
            decision.demote(Band::Fail, rule, detail);
        }
    }

    /// Whether `node`, which an earlier heal found, has the text and state that this use selects by.
    pub fn meets_demands(&mut self, id: UseId, node: NodeId) -> bool {
        let snapshot = self.snapshot();
        self.with_use(id, |scope, used| {
            let Some(fingerprint) = used.recalled.as_ref().and_then(|(_, it)| it.fingerprint()) else {
                return false;
            };
            let look_up = scope.redacted(used);
            policy::unmet_demand(&Question::new(fingerprint, &snapshot, &look_up, &scope.settings), node)
                .is_none()
        })
    }

    /// The use's look-up as the resolver and the stores get it.
    pub(super) fn redacted(&self, used: &Use) -> LookUp {
        let look_up = &used.ask.look_up;
        let fingerprint = used.recalled.as_ref().and_then(|(_, recorded)| recorded.fingerprint());
        LookUp {
            // A container that matched several elements heals as that list.
            list: fingerprint.map_or(look_up.list, |fingerprint| fingerprint.list.is_some()),
            chain: self.redactor.chain(&look_up.chain),
            expected: look_up.expected.iter().map(|text| self.redactor.text_match(text)).collect(),
            ..look_up.clone()
        }
    }

    pub(super) fn decide(&self, used: &Use, miss: Miss) -> Option<Decision> {
        let (_, recorded) = used.recalled.as_ref()?;
        let (snapshot, look_up) = (self.snapshot(), self.redacted(used));
        let identity = identity_of(&used.key, recorded);
        let is_another = |element: &String| {
            self.identities.get(element).is_some_and(|it| it.is_stored && it.name != identity)
        };
        let reached = miss.reached.iter().filter(|it| used.claims_its_element() && is_another(&it.element));
        let verdict = policy::decide(&Question {
            fingerprint: recorded.fingerprint()?,
            snapshot: &snapshot,
            look_up: &look_up,
            settings: &self.settings,
            within: miss.within,
            several: &miss.several,
            taken: &reached.map(|it| it.node).collect::<Vec<_>>(),
        });
        let stand_ins = stand_ins::write(&snapshot, &verdict.chosen, &look_up, &miss);
        let screenshot = self.view.as_ref().and_then(|view| view.screenshot.clone());
        let mut decision = Decision { miss, verdict, stand_ins, snapshot, screenshot };
        self.apply_history(used, &mut decision);
        Some(decision)
    }

    fn apply_history(&self, used: &Use, decision: &mut Decision) {
        let (look_up, snapshot) = (&used.ask.look_up, Arc::clone(&decision.snapshot));
        let Some(winner) = decision.verdict.chosen.first().map(|&node| snapshot.node(node)) else { return };
        if decision.miss.narrowed && !look_up.action.acts() {
            let detail = "the selector still matches, and its filter or position is what the test expects";
            decision.demote(Band::Fail, "filter-is-expectation", detail);
        }
        let later_links = look_up.chain.0.iter().skip(decision.miss.broken_link + 1);
        if later_links.clone().any(Link::selects) {
            decision.demote(
                Band::Mid,
                "container-gone",
                "the container that the locator went through is gone",
            );
        }
        if decision.verdict.question.is_some() {
            decision.verdict.propose("no-effect", "no green run has recorded what this step does", "");
        }
        let ids = keys::ids_of(&used.ask, &self.redactor);
        let recorded_ids = used.recalled.as_ref().and_then(|(_, recorded)| recorded.ids.clone());
        if keys::ids_digest(&ids) != recorded_ids && !ids.iter().all(|id| carries(winner, id)) {
            let detail =
                "the locator names an id that green runs did not, and the candidate does not carry it";
            decision.demote(Band::Fail, "another-record", detail);
        }
        if self.is_rejected(used, &decision.stand_ins) {
            decision.demote(Band::Fail, "rejected", "a person rejected this candidate");
        }
        if decision.stand_ins.is_empty() {
            decision.demote(Band::Fail, "no-selector", "no selector singles out the candidate");
        }
    }

    /// A verdict on a locator holds for every test of the file that uses it on that page.
    fn is_rejected(&self, used: &Use, stand_ins: &[StandIn]) -> bool {
        let key = &used.key;
        (self.known.iter().flat_map(|known| &known.marks))
            .filter(|mark| mark.review == Review::Rejected && mark.key.page == key.page)
            .filter(|mark| mark.key.locator == key.locator && mark.key.anchor == key.anchor)
            .any(|mark| stand_ins.iter().any(|stand_in| mark.selectors.contains(&stand_in.link)))
    }
}

/// Whether `id` is on the element or its record, and on no list of records.
fn carries(element: Node, id: &str) -> bool {
    let is_alone = |node: &Node| node.children().filter(|it| it.tag() == element.tag()).nth(1).is_none();
    let in_attributes = |node: Node| node.attributes().any(|(_, value)| value.contains(id));
    let row = element.lineage().take(RECORD_LEVELS).find(|it| matches!(it.role(), "row" | "listitem"));
    element.lineage().take(RECORD_LEVELS).any(in_attributes)
        || row.or(element.parent().filter(is_alone)).unwrap_or(element).text().contains(id)
}
