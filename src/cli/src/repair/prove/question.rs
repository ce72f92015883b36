//! Puts to a model the groups that the resolver could not help, and asks its opinion of proposals.

use std::collections::HashSet;

use self_heal_core::locator::Chain;
use self_heal_core::look_up::Purpose;
use self_heal_core::snapshot::Snapshot;
use self_heal_core::store::{Case, CaseId, CaseState, Project};

use crate::failure::Failure;
use crate::model_pick::{Prompt, Proposed, Proposer};
use crate::repair::plan::agree::spelled;
use crate::repair::plan::attempt::{Attempt, Stage};
use crate::repair::plan::group::is_unrecorded;
use crate::repair::record::Need;
use crate::terminal::warn;

impl Attempt<'_> {
    /// The prompt for one of its cases, or `None` if the snapshot is gone.
    pub fn prompt(
        &self,
        case: Option<&Case>,
        project: &Project,
        proposer: &Proposer,
    ) -> Result<Option<Prompt>, Failure> {
        let Some(case) = case else { return Ok(None) };
        let snapshot = project.queue().snapshot(&case.snapshot)?.and_then(|text| Snapshot::parse(&text).ok());
        let tried = [self.rejected.as_slice(), &self.tried].concat();
        Ok(snapshot.map(|snapshot| proposer.prompt(case, &snapshot, &tried)))
    }

    /// The case about which a model's opinion would help a reviewer, if the resolver made a proposal.
    pub fn case_for_an_opinion(&self) -> Option<&Case> {
        let is_fit = |case: &&Case| case.look_up.purpose != Purpose::Auth && !is_unrecorded(case);
        self.live_cases().find(is_fit).filter(|_| self.model.is_none() && self.change().is_some())
    }

    fn has_focus(&self, focus: Option<&CaseId>) -> bool {
        focus.is_none_or(|id| self.group.cases.iter().any(|case| case.id == *id))
    }

    /// The model is not told what the resolver proposes, so its agreement is a second opinion.
    fn opinion_from(&self, Proposed { model, picks, .. }: Proposed) -> Result<String, String> {
        let picks = match picks {
            Ok(picks) => picks,
            Err(none) if none.state == CaseState::NoValidCandidate => return Ok(none.detail),
            Err(none) => return Err(format!("Claude gave no opinion: {}", none.detail)),
        };
        let ours: Vec<String> = self.group.stand_ins().iter().map(|it| spelled(&it.link)).collect();
        let (pick, choice) = match picks.iter().find(|pick| ours.contains(&spelled(&pick.link))) {
            Some(pick) => (pick, "the same element".into()),
            None => (&picks[0], Chain::from(picks[0].link.clone()).to_string()),
        };
        let caution = pick.risk_notes.iter().map(|risk| format!(" Caution: {risk}"));
        Ok(format!("{model} picks {choice}: {}{}", pick.rationale, caution.collect::<String>()))
    }

    fn take(&mut self, proposed: Proposed) {
        self.asks += 1;
        self.cost_usd += proposed.cost_usd;
        let mut picks = match proposed.picks {
            Ok(picks) => picks,
            Err(unanswered) if unanswered.state == CaseState::Deferred => {
                return self.defer(Need::Model, unanswered.detail);
            }
            Err(unanswered) => return self.end(unanswered.state, unanswered.detail),
        };
        picks.retain(|pick| !self.rejected.contains(&pick.link) && !self.tried.contains(&pick.link));
        self.candidates = self.standing_in(&Vec::from_iter(picks.iter().map(|pick| pick.link.clone())));
        self.met.clear();
        (self.model, self.picks, self.stage) = (Some(proposed.model), picks, Stage::Replay);
        if self.candidates.is_empty() {
            self.end(
                CaseState::NoValidCandidate,
                "the model named only selectors that have failed, were rejected or would drop a check",
            );
        }
    }
}

/// Asks about every attempt that waits for a model, or only about the one that holds `focus`.
pub fn ask(
    project: &Project,
    proposer: Option<&Proposer>,
    focus: Option<&CaseId>,
    attempts: &mut [Attempt],
) -> Result<(), Failure> {
    let (mut asking, mut prompts) = (Vec::new(), Vec::new());
    for attempt in attempts.iter_mut().filter(|attempt| attempt.stage == Stage::Question) {
        if !proposer.is_some_and(Proposer::has_key) && attempt.guess(project)? {
            continue;
        }
        match proposer
            .filter(|_| attempt.has_focus(focus))
            .map(|proposer| attempt.prompt(attempt.case_for_a_model(), project, proposer))
            .transpose()?
        {
            None => attempt.defer(Need::Model, "it needs a model, which `self-heal run` asks"),
            Some(None) => {
                attempt.end(CaseState::Expired, "its snapshot is gone; run the test to queue it again")
            }
            Some(Some(prompt)) => {
                asking.push(attempt);
                prompts.push(prompt);
            }
        }
    }
    if let Some(proposer) = proposer.filter(|_| !prompts.is_empty()) {
        asking
            .into_iter()
            .zip(proposer.ask(&prompts)?)
            .for_each(|(attempt, proposed)| attempt.take(proposed));
    }
    Ok(())
}

/// Asks once about each question that a person will get. The answer is only shown.
pub fn ask_for_opinions(
    project: &Project,
    proposer: &Proposer,
    focus: Option<&CaseId>,
    attempts: &mut [Attempt],
) -> Result<(), Failure> {
    let with_opinion = attempts.iter().filter(|attempt| attempt.opinion.is_some());
    let mut covered: HashSet<String> = with_opinion.filter_map(|it| Some(it.change()?.question)).collect();
    let (mut asking, mut prompts) = (Vec::new(), Vec::new());
    for attempt in attempts.iter_mut().filter(|it| it.stage == Stage::Proven && it.has_focus(focus)) {
        let Some(change) = attempt.change().filter(|it| !covered.contains(&it.question)) else { continue };
        if let Some(prompt) = attempt.prompt(attempt.case_for_an_opinion(), project, proposer)? {
            covered.insert(change.question);
            asking.push(attempt);
            prompts.push(prompt);
        }
    }
    for (attempt, proposed) in asking.into_iter().zip(proposer.ask(&prompts)?) {
        attempt.cost_usd += proposed.cost_usd;
        match attempt.opinion_from(proposed) {
            Ok(opinion) => attempt.opinion = Some(opinion),
            Err(why) => warn(why),
        }
    }
    Ok(())
}
