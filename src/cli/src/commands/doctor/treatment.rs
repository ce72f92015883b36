//! The loop of choosing a fix, checking it, applying it and running the command again.

use self_heal_core::store::Project;

use super::command::TestCommand;
use super::diagnosis::{Class, Diagnosis};
use super::fix::Fix;
use super::record::{Attempt, AttemptResult, RULE};
use super::run::Run;
use super::secrets::Secrets;
use super::{Options, apply, consult, report, rules};
use crate::claude::{Claude, Delivery, NoAnswer};
use crate::failure::Failure;
use crate::interrupt;
use crate::terminal::remark;

const MOST_ATTEMPTS: usize = 3;

pub struct Treatment<'a> {
    pub options: &'a Options,
    pub project: &'a Project,
    pub command: &'a TestCommand,
    pub secrets: &'a Secrets,
    /// `None` if its settings cannot be used.
    pub claude: Option<Claude>,
    pub last_run: Run,
    /// The gravest kind of failure so far.
    pub classification: Class,
    pub attempts: Vec<Attempt>,
    pub notes: Vec<String>,
}

impl Treatment<'_> {
    pub fn carry_out(&mut self, log: &report::Files) -> Result<(), Failure> {
        while self.attempts.len() < MOST_ATTEMPTS && !interrupt::requested() {
            let Some(mut attempt) = self.next_attempt()? else { break };
            if let Some(fix) =
                attempt.fix.clone().filter(|_| self.options.apply && attempt.result == AttemptResult::Planned)
            {
                remark(format!("self-heal doctor: trying to {}", attempt.summary));
                self.try_out(&fix, &mut attempt)?;
            }
            let logged = log.append(&attempt);
            self.attempts.push(attempt);
            logged?;
            if !self.options.apply {
                break;
            }
        }
        let lacks = self.last_run.lacking().into_iter().filter_map(|failure| failure.lack.as_ref());
        let reasons = lacks.filter_map(|lack| {
            rules::beyond_repair(lack, self.command)
                .or_else(|| rules::doubt(lack, &self.options.allow, self.command))
        });
        self.notes.extend(reasons.map(|reason| self.secrets.remove(&reason)));
        Ok(())
    }

    fn try_out(&mut self, fix: &Fix, attempt: &mut Attempt) -> Result<(), Failure> {
        let advice = match apply::apply(fix, self.command) {
            Ok(advice) => advice,
            Err(problem) => {
                (attempt.result, attempt.detail) = (AttemptResult::NotApplied, self.secrets.remove(&problem));
                return Ok(());
            }
        };
        let run = Run::of(self.command, self.options.timeout(), self.options.echo(), self.secrets)?;
        let is_gone = |before: &&Diagnosis| run.failures.iter().all(|after| after.lack != before.lack);
        let helped = !matches!(run.status, 124 | 130) && self.last_run.lacking().iter().any(is_gone);
        attempt.result = if helped { AttemptResult::Helped } else { AttemptResult::NoEffect };
        attempt.make_permanent = helped.then_some(advice);
        attempt.detail = match run.failures.first() {
            None => "the command then passed".into(),
            Some(failure) => format!("the command then failed with {}", failure.headline()),
        };
        self.classification = self.classification.max(run.classification());
        self.last_run = run;
        Ok(())
    }

    fn check(&self, fix: &Fix) -> Result<(), String> {
        if self.attempts.iter().filter_map(|attempt| attempt.fix.as_ref()).any(|tried| tried.repeats(fix)) {
            return Err("it was proposed before".into());
        }
        fix.check(&self.last_run.failures, self.command)
    }

    /// A planned or a refused attempt, unless there is nothing more to try.
    fn next_attempt(&mut self) -> Result<Option<Attempt>, Failure> {
        let mut errors = self.last_run.lacking();
        errors.retain(|failure| {
            failure.lack.iter().all(|lack| rules::beyond_repair(lack, self.command).is_none())
        });
        let lacks = errors.iter().filter_map(|failure| failure.lack.as_ref());
        if let Some(fix) = lacks
            .flat_map(|lack| rules::fixes(lack, &self.options.allow, self.command))
            .find(|it| self.check(it).is_ok())
        {
            return Ok(Some(self.attempt(Some(fix), RULE, Ok(()))));
        }
        let Some(claude) = self.claude.as_ref().filter(|_| !errors.is_empty()) else { return Ok(None) };
        let question = consult::question(&errors, &self.attempts, self.command, &self.project.config);
        let model = question.model.id.clone();
        let answer = match claude.ask(&[&question], Delivery::Direct) {
            Err(Failure::Interrupted) => return Ok(None),
            replies => replies?.remove(0).answer,
        };
        let note = match answer.map(|proposal| (proposal.fix(&errors, self.command), proposal.rationale)) {
            Ok((Some(fix), rationale)) => {
                let verdict = self
                    .check(&fix)
                    .and_then(|()| consult::check_trust(&fix, &self.options.allow, self.command));
                return Ok(Some(Attempt {
                    rationale: Some(rationale),
                    ..self.attempt(Some(fix), &model, verdict)
                }));
            }
            Err(NoAnswer::Unusable(why)) => return Ok(Some(self.attempt(None, &model, Err(why)))),
            Ok((None, rationale)) => format!("Claude knows no fix: {rationale}"),
            Err(why) => format!("No rule has a further fix; {why}."),
        };
        self.notes.push(note);
        Ok(None)
    }

    fn attempt(&self, fix: Option<Fix>, proposed_by: &str, verdict: Result<(), String>) -> Attempt {
        let summary =
            fix.as_ref().map_or("something that is not on the list of fixes".into(), Fix::to_string);
        let (result, detail) = match verdict {
            Ok(()) => (AttemptResult::Planned, "pass --apply to try it".into()),
            Err(reason) => (AttemptResult::Refused, reason),
        };
        let (summary, proposed_by) = (self.secrets.remove(&summary), proposed_by.into());
        Attempt { fix, summary, proposed_by, rationale: None, result, detail, make_permanent: None }
    }
}
