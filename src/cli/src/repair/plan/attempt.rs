//! One group on its way to an end state.

use std::collections::BTreeMap;

use self_heal_core::locator::{Chain, Link, StandIn};
use self_heal_core::replay::{ElementChange, Swap, SwapCase, Trust};
use self_heal_core::store::{Case, CaseId, CaseState, Project, StoreError};

use super::group::{Group, following, is_of_a_hook, is_unrecorded};
use crate::model_pick::{self, Pick};
use crate::repair::marks::Marks;
use crate::repair::record::{Need, Proof, Repair};
use crate::rewrite::{Obstacle, Sources};

/// A model gets one more try after its first picks have failed.
const MOST_ASKS: u8 = 2;

/// What a group needs next.
#[derive(Debug, Clone, PartialEq)]
pub enum Stage {
    /// A replay of its tests.
    Replay,
    /// Another replay, with all the tests of these files.
    CutOff(Vec<String>),
    /// A look for further broken locators, since a test failed after this one was in order.
    Discovery(String),
    /// The repair of another locator, at which its tests stop.
    Blocked,
    /// A model's picks.
    Question,
    /// A replay that shows that the picked element matters to the test.
    Skipping,
    /// A replay of the other tests that go through the same code.
    Sparing,
    /// Nothing: its candidate is proven.
    Proven,
    /// Nothing: it ended in this state, for this reason.
    Ended(CaseState, String),
}

pub struct Attempt<'s> {
    pub group: Group<'s>,
    pub stage: Stage,
    /// Those not yet ruled out, best first.
    pub candidates: Vec<StandIn>,
    /// What people have rejected.
    pub rejected: Vec<Link>,
    /// What replays have ruled out.
    pub tried: Vec<Link>,
    pub model: Option<String>,
    pub picks: Vec<Pick>,
    pub asks: u8,
    /// Whether a candidate that scored too low has been taken up.
    pub has_guessed: bool,
    pub has_left_its_step_out: bool,
    pub cost_usd: f64,
    /// The cases that ended otherwise than the group.
    pub apart: BTreeMap<CaseId, CaseState>,
    pub evidence: Vec<String>,
    pub notes: Vec<String>,
    /// Set once a test has passed with the first candidate.
    pub proof: Option<Proof>,
    /// The questions that replays met, for each case.
    pub met: BTreeMap<CaseId, ElementChange>,
    /// The cases whose tests fail further on, if the edit is past doubt all the same.
    pub failing_later: Vec<CaseId>,
    pub waits_for: Option<Need>,
    pub opinion: Option<String>,
    /// Whether an earlier run decided it.
    pub is_resumed: bool,
}

impl<'s> Attempt<'s> {
    /// Starts with the resolver's stand-ins, or ends at once what no replay could help.
    pub fn new(
        group: Group<'s>,
        project: &Project,
        sources: &Sources,
        marks: &mut Marks,
    ) -> Result<Self, StoreError> {
        let (mut rejected, mut apart) = (Vec::new(), BTreeMap::new());
        for case in &group.cases {
            rejected.extend(marks.rejected(&case.test_ref.file, &case.key)?);
            if !project.root.join(&case.test_ref.file).exists() {
                apart.insert(case.id.clone(), CaseState::Expired);
            }
        }
        let mut stand_ins = group.stand_ins();
        stand_ins.retain(|stand_in| !rejected.contains(&stand_in.link));
        // One file that does not parse keeps a runner from running any.
        let broken_test = group.cases.iter().find_map(|case| sources.syntax_error(&case.test_ref.file));
        let stage = match (broken_test.as_ref(), &group.sites) {
            _ if apart.len() == group.cases.len() => {
                Stage::Ended(CaseState::Expired, "its test file is gone".into())
            }
            (Some(obstacle), _)
            | (_, Err(obstacle @ (Obstacle::Unparsable { .. } | Obstacle::NoSelector { .. }))) => {
                Stage::Ended(CaseState::RewriteFailed, obstacle.to_string())
            }
            _ => Stage::Replay,
        };
        Ok(Self {
            candidates: group.candidates(stand_ins),
            tried: Vec::new(),
            model: None,
            picks: Vec::new(),
            asks: 0,
            has_guessed: false,
            has_left_its_step_out: false,
            cost_usd: 0.0,
            evidence: Vec::new(),
            notes: Vec::new(),
            proof: None,
            met: BTreeMap::new(),
            failing_later: Vec::new(),
            waits_for: None,
            opinion: None,
            is_resumed: false,
            group,
            stage,
            rejected,
            apart,
        })
    }

    /// Takes up the candidate of an earlier run, if it had one. Refuses one that a person has rejected.
    pub fn adopt(&mut self, earlier: &Repair) -> bool {
        if earlier.selectors.iter().any(|link| self.rejected.contains(link)) {
            return false;
        }
        let proven = earlier.proof.as_ref().map(|proof| proof.stand_in.clone());
        let suggested = earlier.selectors.first().map(|link| StandIn { link: link.clone(), replaces: 1 });
        (self.candidates, self.model) = (Vec::from_iter(proven.or(suggested)), earlier.model.clone());
        true
    }

    /// Takes over what an earlier run decided.
    pub fn resume(&mut self, earlier: &Repair) {
        if !self.adopt(earlier) {
            return;
        }
        self.stage = match earlier.proof {
            Some(_) => Stage::Proven,
            None => Stage::Ended(earlier.state, earlier.detail.clone()),
        };
        (self.proof, self.evidence, self.notes) =
            (earlier.proof.clone(), earlier.evidence.clone(), earlier.notes.clone());
        let apart = earlier.cases.iter().filter(|member| member.state != earlier.state);
        self.apart = apart.map(|member| (member.id.clone(), member.state)).collect();
        let ids = self.group.cases.iter().map(|case| case.id.clone());
        self.met = ids.filter_map(|id| Some((id, earlier.change.clone()?))).collect();
        (self.waits_for, self.opinion, self.is_resumed) = (earlier.waits_for, earlier.opinion.clone(), true);
    }

    /// What a person must accept before the edit is written: a question of any case, queued or met in a replay.
    pub fn change(&self) -> Option<ElementChange> {
        let queued = |case: &Case| {
            Some(ElementChange {
                question: case.verdict.question.clone()?,
                before: case.fingerprint.description(),
                after: case.verdict.candidates.first().map(|it| it.description.clone()).unwrap_or_default(),
                ..ElementChange::default()
            })
        };
        let changes = self
            .group
            .cases
            .iter()
            .filter_map(|case| self.met.get(&case.id).cloned().or_else(|| queued(case)));
        changes.reduce(|mut all, next| {
            if !all.question.contains(&next.question) {
                all.question = format!("{} {}", all.question, next.question);
            }
            all
        })
    }

    pub fn id(&self) -> &CaseId {
        self.group.id()
    }

    /// The cases whose tests can run.
    pub fn live_cases(&self) -> impl Iterator<Item = &Case> {
        self.group.cases.iter().filter(|case| self.apart.get(&case.id) != Some(&CaseState::Expired))
    }

    /// The case to put to a model, if every case of the group allows that.
    pub fn case_for_a_model(&self) -> Option<&Case> {
        let is_allowed = self.asks < MOST_ASKS && self.live_cases().all(model_pick::is_worth_asking);
        self.live_cases().next().filter(|_| is_allowed)
    }

    /// Drops the candidates, and asks a model for others where that is allowed.
    pub fn give_up(&mut self, state: CaseState, why: String) {
        self.tried.extend(self.candidates.drain(..).map(|stand_in| stand_in.link));
        self.proof = None;
        self.stage =
            if self.case_for_a_model().is_some() { Stage::Question } else { Stage::Ended(state, why) };
    }

    /// Ends the attempt. Its first candidate, if any, stays as a suggestion.
    pub fn end(&mut self, state: CaseState, why: impl Into<String>) {
        (self.stage, self.proof) = (Stage::Ended(state, why.into()), None);
    }

    /// Ends the attempt until a later run has what it needs.
    pub fn defer(&mut self, need: Need, why: impl Into<String>) {
        self.waits_for = Some(need);
        self.end(CaseState::Deferred, why);
    }

    /// Whether its candidate is a model's pick or a guess, for which no score speaks.
    pub fn is_a_pick(&self) -> bool {
        self.model.is_some() || self.has_guessed
    }

    /// The candidates that links for a picked element give. One may stand for the links after the broken one too.
    pub fn standing_in(&self, links: &[Link]) -> Vec<StandIn> {
        let case = &self.group.cases[0];
        let rest = case.look_up.chain.0.len() - case.broken_link;
        // For an assertion or a read, filters and positions are part of what the test checks.
        let mut lengths = vec![1, if case.look_up.action.acts() { rest } else { 1 }];
        lengths.dedup();
        let stand_ins = lengths
            .iter()
            .flat_map(|&replaces| links.iter().map(move |link| StandIn { link: link.clone(), replaces }));
        self.group.candidates(stand_ins.collect())
    }

    /// The links that a stand-in replaces.
    pub fn replaced_by(&self, stand_in: &StandIn) -> Chain {
        let case = &self.group.cases[0];
        Chain(case.look_up.chain.0.iter().skip(case.broken_link).take(stand_in.replaces).cloned().collect())
    }

    /// What a replay does with this group's link.
    pub fn swap(&self, allow_destructive: bool) -> Option<Swap> {
        let asks = self.change().is_some();
        let case = |case: &Case| SwapCase {
            id: case.id.clone(),
            test: case.test_ref.clone(),
            span: case.look_up.chain.0.len().saturating_sub(case.broken_link),
            shared: is_of_a_hook(case),
            held: case.has_effect && (case.verdict.needs_its_effect() || self.is_a_pick() || asks),
            absent: case.key.passive.then(|| case.look_up.chain.clone()),
        };
        let has_ended = matches!(self.stage, Stage::Ended(..));
        Some(Swap {
            id: self.id().clone(),
            old: self.group.old()?.clone(),
            following: following(&self.group.cases[0]).to_vec(),
            places: self.group.places(),
            candidates: if has_ended { Vec::new() } else { self.candidates.clone() },
            rejected: self.rejected.clone(),
            cases: self.live_cases().filter(|case| !is_unrecorded(case)).map(case).collect(),
            trust: match (self.is_a_pick(), allow_destructive) {
                (false, false) => Trust::Resolver,
                (false, true) => Trust::ResolverAllowedToDestroy,
                (true, false) => Trust::Model,
                (true, true) => Trust::ModelAllowedToDestroy,
            },
            skip_in: Vec::new(),
            is_waited_out: has_ended || self.stage == Stage::Question,
        })
    }
}
