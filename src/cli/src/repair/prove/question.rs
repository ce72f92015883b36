//! Puts to a model the groups that the resolver could not help.

use self_heal_core::locator::StandIn;
use self_heal_core::snapshot::Snapshot;
use self_heal_core::store::{CaseId, CaseState, Project};

use crate::failure::Failure;
use crate::model_pick::{Prompt, Proposed, Proposer};
use crate::repair::plan::attempt::{Attempt, Stage};

impl Attempt<'_> {
    /// The prompt for this group, or `None` if its snapshot is gone.
    pub fn prompt(&self, project: &Project, proposer: &Proposer) -> Result<Option<Prompt>, Failure> {
        let Some(case) = self.question() else { return Ok(None) };
        let snapshot = project.queue().snapshot(&case.snapshot)?.and_then(|text| Snapshot::parse(&text).ok());
        let tried = [self.rejected.as_slice(), &self.tried].concat();
        Ok(snapshot.map(|snapshot| proposer.prompt(case, &snapshot, &tried)))
    }

    fn take(&mut self, proposed: Proposed) {
        self.asks += 1;
        self.cost_usd += proposed.cost_usd;
        let mut picks = match proposed.picks {
            Ok(picks) => picks,
            Err(unanswered) => return self.end(unanswered.state, unanswered.detail),
        };
        picks.retain(|pick| !self.rejected.contains(&pick.link) && !self.tried.contains(&pick.link));
        // A pick may stand for the broken link, or for the links after it too.
        let case = &self.group.cases[0];
        let rest = case.look_up.chain.0.len() - case.broken_link;
        // For an assertion or a read, filters and positions are part of what the test checks.
        let mut lengths = vec![1, if case.look_up.action.acts() { rest } else { 1 }];
        lengths.dedup();
        let stand_ins = lengths.iter().flat_map(|&replaces| {
            picks.iter().map(move |pick| StandIn { link: pick.link.clone(), replaces })
        });
        self.candidates = self.group.candidates(stand_ins.collect());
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
        let is_in_focus = focus.is_none_or(|id| attempt.group.cases.iter().any(|case| case.id == *id));
        match proposer
            .filter(|_| is_in_focus)
            .map(|proposer| attempt.prompt(project, proposer))
            .transpose()?
        {
            None => attempt.end(CaseState::Deferred, "it needs a model, which `self-heal run` asks"),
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
