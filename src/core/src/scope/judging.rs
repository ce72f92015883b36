//! Whether a miss may heal: the rules that need the test's history, around the resolver's verdict.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::recording::identity_of;
use super::{Judgement, Miss, Scope, Use, UseId, keys, stand_ins};
use crate::config::Relabels;
use crate::locator::{Link, StandIn};
use crate::look_up::LookUp;
use crate::policy::{self, Question};
use crate::snapshot::{Node, Snapshot};
use crate::store::Review;
use crate::verdict::{Band, NodeId, Outcome, Reason, Ruling, Verdict};
use crate::wait::Assurance;
use crate::wording;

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
    /// Turns a heal into a proposal, where the recording may be of another element.
    pub fn ask_if_meant(&mut self, rule: &str, doubt: &str) {
        let element = self.verdict.candidates.first().map_or("element", |it| &it.description);
        let question = format!("Is the {element} the one that this test means?");
        self.verdict.propose(rule, doubt, &question);
    }

    /// Whether the element is there as it was recorded, with at most another name in its markup.
    fn has_found_it(&self) -> bool {
        let mut doubts = self.verdict.rulings.iter().filter(|it| !it.limit.heals());
        !self.stand_ins.is_empty()
            && doubts.all(|it| it.rule == "token-lost")
            && self.verdict.reason != Some(Reason::LowConfidence)
    }

    /// Leaves the stand-ins that keep all of a check's conditions. Without any, a heal is only a proposal.
    fn keep_conditions(&mut self, look_up: &LookUp) {
        let dropped = |it: &StandIn| policy::dropped_condition(look_up, self.miss.broken_link, it);
        let all_drop: Option<Vec<_>> = self.stand_ins.iter().map(dropped).collect();
        match all_drop.as_deref() {
            Some([condition, ..]) => self.verdict.propose(
                "selected-state",
                &format!("the locator selects by `{condition}`, which may no longer hold"),
                &format!(
                    "The check of {} no longer passes with `{condition}`. Was that meant?",
                    look_up.chain
                ),
            ),
            _ => self.stand_ins.retain(|it| dropped(it).is_none()),
        }
    }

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

impl Use {
    /// Whether its element is the one that comes first among the link's matches, as on green runs.
    fn counts_on_order(&self, miss: &Miss) -> bool {
        let led = self.recalled.as_ref().and_then(|(_, it)| it.fingerprint()).is_some_and(|it| it.leads);
        led && self.takes_first() && miss.several.is_empty()
    }

    /// Proposes the element that came and went while its check waited, as a notice does.
    pub(super) fn propose_if_it_passed_by(&mut self) {
        let is_gone = self.decision.as_ref().is_none_or(|it| it.verdict.outcome() == Outcome::Refuse);
        if let Some(mut found) = self.earlier_find.take().filter(|_| is_gone && self.recalled.is_some()) {
            found.ask_if_meant("passing", "it went before the check's time was over");
            self.decision = Some(found);
        }
    }
}

impl Scope {
    /// A refusal that needs no look at the page.
    pub(super) fn refusal(&self, used: &Use) -> Option<Verdict> {
        let refused = |reason, rule, why: String| Some(Verdict::refused(reason, rule, why));
        let entry = match &self.known {
            Ok(known) => known.entry(&used.key),
            Err(problem) => return refused(Reason::RegistryCorrupt, "registry", problem.clone()),
        };
        if used.recalled.is_none() && !used.may_borrow {
            let page = &used.key.page;
            return match used.is_optional {
                true => refused(Reason::NoFingerprint, "optional", "green runs passed without it".into()),
                false => {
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
        if let Some(why) = self.lingering() {
            return refused(Reason::AllTiersMissed, "stale-check", why);
        }
        let budget = self.project.config.heal_budget as usize;
        let tried: BTreeSet<_> =
            self.incidents.iter().filter(|it| it.spends_budget()).map(|it| &it.key).collect();
        if self.replay.is_none() && tried.len() >= budget && !tried.contains(&used.key) {
            let why = format!("this test has spent its `healBudget` of {budget} locators");
            return refused(Reason::BudgetExhausted, "heal-budget", why);
        }
        None
    }

    /// Decides on a use that missed, from the snapshot shown last. `None` if no element was recorded.
    pub fn judge(&mut self, id: UseId, mut miss: Miss) -> Option<Judgement> {
        miss.written_at = self.relative(miss.written_at);
        miss.next_written_at = self.relative(miss.next_written_at);
        self.with_use(id, |scope, used| {
            let snapshot = scope.snapshot();
            scope.keep_page(id, &used.key, Some(Arc::clone(&snapshot)));
            let earlier = used.decision.take().filter(|it| used.ask.look_up.is_check() && it.has_found_it());
            used.earlier_find = earlier.or(used.earlier_find.take());
            used.decision = scope.decide_miss(used, miss, snapshot);
            let Decision { verdict, stand_ins, miss, .. } = used.decision.clone()?;
            let is_proven = |it: &StandIn| scope.is_proven(used, miss.broken_link, it);
            let assurance = match verdict.band {
                _ if !scope.may_go_on(&verdict) => None,
                _ if stand_ins.iter().any(is_proven) => Some(Assurance::Proven),
                Band::High => Some(Assurance::Sure),
                _ => Some(Assurance::Doubtful),
            };
            let takes_first = used.counts_on_order(&miss);
            let is_held = verdict.needs_its_effect() && used.has_effect();
            let stand_ins = stand_ins.into_iter().map(|it| scope.unmasked(used, it)).collect();
            // A question, or another spelling of its name, is no doubt about which element it is.
            let is_only_respelled = verdict.rulings.iter().all(|it| it.rule == "selected-text");
            let is_sure = (verdict.outcome() == Outcome::Propose || is_only_respelled)
                && verdict.score.0 >= scope.settings.thresholds.high;
            let must_hold_the_rest = verdict.band < Band::High && !is_sure && verdict.chosen.len() == 1;
            Some(Judgement { verdict, stand_ins, assurance, is_held, must_hold_the_rest, takes_first })
        })
    }

    /// A stand-in may keep typed text of the old link, which only the browser gets to see.
    pub(super) fn unmasked(&self, used: &Use, stand_in: StandIn) -> StandIn {
        let (plain, masked) = (&used.ask.look_up.chain.0, self.redacted(used).chain.0);
        let Some(at) = plain.iter().rposition(Link::selects) else { return stand_in };
        StandIn { link: stand_in.link.unmasked(&masked[at], &plain[at]), ..stand_in }
    }

    /// A replay goes on past a proposal, so that one run finds every broken locator of a test.
    fn may_go_on(&self, verdict: &Verdict) -> bool {
        let is_destructive =
            || verdict.candidates.first().is_none_or(|it| wording::is_destructive(&it.description));
        match verdict.outcome() {
            Outcome::Heal | Outcome::Trial => true,
            Outcome::Propose => {
                self.replay.as_ref().is_some_and(|replay| replay.may_destroy || !is_destructive())
            }
            Outcome::Refuse => false,
        }
    }

    /// Drops the first stand-ins of the use's last judgement, which did not work in the browser.
    pub fn drop_stand_ins(&mut self, id: UseId, count: usize) {
        if let Some(decision) = self.open.get_mut(&id.0).and_then(|used| used.decision.as_mut()) {
            decision.stand_ins.drain(..count);
        }
    }

    /// Turns the use's last judgement into a refusal, for something that only the browser could show.
    pub fn overrule(&mut self, id: UseId, rule: &str, detail: &str) {
        if let Some(decision) = self.open.get_mut(&id.0).and_then(|used| used.decision.as_mut()) {
            decision.demote(Band::Fail, rule, detail);
        }
    }

    /// Whether a check may use `node`, which an earlier heal found and which is called `element` in the page.
    /// That heal vouched for the element, and not for the state that it is in now.
    pub fn may_reuse(&mut self, id: UseId, node: NodeId, element: &str) -> bool {
        let snapshot = self.snapshot();
        self.with_use(id, |scope, used| {
            let Some(fingerprint) = used.recalled.as_ref().and_then(|(_, it)| it.fingerprint()) else {
                return false;
            };
            let look_up = scope.redacted(used);
            let question = Question::new(fingerprint, &snapshot, &look_up, &scope.settings);
            // A loop that reads one changing element has only its first state recorded.
            let is_read_again =
                scope.logs.get(&used.key).is_some_and(|log| log.was_at(&used.ask.used_at, element));
            match is_read_again || !look_up.is_check() {
                true => policy::unmet_demand(&question, node).is_none(),
                false => policy::unmet_check(&question, &[node]).is_none(),
            }
        })
    }

    /// The use's look-up as the resolver and the stores get it.
    pub(super) fn redacted(&self, used: &Use) -> LookUp {
        let look_up = &used.ask.look_up;
        let fingerprint = used.recalled.as_ref().and_then(|(_, recorded)| recorded.fingerprint());
        LookUp {
            // A container that matched several elements heals as that list.
            list: fingerprint
                .map_or(look_up.list, |it| it.list.is_some() || (used.ask.passive && look_up.list)),
            chain: self.redactor.chain(&look_up.chain),
            expected: look_up.expected.iter().map(|text| self.redactor.text_match(text)).collect(),
            ..look_up.clone()
        }
    }

    pub(super) fn decide(&self, used: &Use, miss: Miss, snapshot: Arc<Snapshot>) -> Option<Decision> {
        let (_, recorded) = used.recalled.as_ref()?;
        let look_up = self.redacted(used);
        let identity = identity_of(&used.recalled_from, recorded);
        let is_another = |element: &String| {
            self.identities.get(element).is_some_and(|it| it.is_stored && it.name != identity)
        };
        let reached = miss.reached.iter().filter(|it| used.claims_its_element() && is_another(&it.element));
        let verdict = policy::decide(&Question {
            fingerprint: recorded.fingerprint()?,
            snapshot: &snapshot,
            look_up: &look_up,
            settings: &self.settings,
            within: miss.within.map(|found| policy::Prefix { links: miss.broken_link, found }),
            several: &miss.several,
            taken: &reached.map(|it| it.node).collect::<Vec<_>>(),
        });
        let takes_first = used.counts_on_order(&miss);
        let stand_ins = stand_ins::for_miss(
            &snapshot,
            &verdict.chosen,
            &look_up,
            &miss,
            recorded.fingerprint()?,
            takes_first,
        );
        let view = self.view.as_ref().filter(|view| Arc::ptr_eq(&view.snapshot, &snapshot));
        let screenshot = view.and_then(|view| view.screenshot.clone());
        let mut decision = Decision { miss, verdict, stand_ins, snapshot, screenshot };
        decision.keep_conditions(&look_up);
        self.apply_history(used, &mut decision);
        Some(decision)
    }

    fn apply_history(&self, used: &Use, decision: &mut Decision) {
        let (look_up, snapshot) = (&used.ask.look_up, Arc::clone(&decision.snapshot));
        let Some(winner) = decision.verdict.chosen.first().map(|&node| snapshot.node(node)) else { return };
        if decision.miss.narrowed && !look_up.action.acts() {
            let detail = "the selector still matches, and its filter or position is what the test expects";
            // On the way to a step, the selector inside a `has` may be renamed like any other.
            let filter = look_up.chain.0.get(decision.miss.broken_link + 1);
            let may_be_renamed = !look_up.is_check() && matches!(filter, Some(Link::Has { .. }));
            decision.demote(
                if may_be_renamed { Band::Mid } else { Band::Fail },
                "filter-is-expectation",
                detail,
            );
        }
        let later_links = look_up.chain.0.iter().skip(decision.miss.broken_link + 1);
        if later_links.clone().any(Link::selects) {
            decision.demote(
                Band::Mid,
                "container-gone",
                "the container that the locator went through is gone",
            );
        }
        if decision.verdict.outcome() == Outcome::Trial {
            if self.project.config.relabels == Relabels::Propose {
                decision.verdict.propose(
                    "relabels",
                    "`relabels` is \"propose\", so no relabelled control is tried",
                    "",
                );
            } else if !used.has_effect() {
                decision.verdict.propose(
                    "no-effect",
                    "green runs saw no effect that could vouch for this step",
                    "",
                );
            }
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
