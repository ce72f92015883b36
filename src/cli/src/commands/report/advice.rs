//! What happened to a locator in a sentence, and what to do about it.

use self_heal_core::store::{AuditEvent, CaseState};
use self_heal_core::verdict::{Band, Reason};
use serde::Serialize;

use super::breakage::Breakage;
use super::status::Status;

const RUN: &str = "npx self-heal run";

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Advice {
    pub headline: String,
    pub next_step: String,
    pub commands: Vec<String>,
}

/// The text with a capital and a full stop.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let first = String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase));
    format!("{first}{}{}", letters.as_str(), if text.ends_with(['.', '?']) { "" } else { "." })
}

/// The sentence of the rule that decided, or else the matcher's.
fn deciding_sentence(event: &AuditEvent) -> String {
    let ruling = event.demoted_by.iter().filter(|it| it.limit == event.band).min_by_key(|it| it.limit);
    sentence(ruling.map_or(&event.explanation, |it| &it.detail))
}

fn after_a_refusal(event: &AuditEvent, place: &str) -> (String, Option<String>) {
    let by_hand = format!("edit the locator at {place} by hand");
    let is_by_rule = event.demoted_by.iter().any(|it| it.limit == Band::Fail);
    let text = match event.reason {
        Some(Reason::NoFingerprint) => {
            format!("Run the test against the last good build so that the element is recorded, or {by_hand}.")
        }
        Some(Reason::RegistryCorrupt) => {
            "Restore the test's registry file from git, and run the test again.".into()
        }
        Some(Reason::BudgetExhausted) => {
            return ("Repair the test's other locators first, or raise healBudget.".into(), Some(RUN.into()));
        }
        Some(Reason::AmbiguousCandidates | Reason::LowConfidence) if !is_by_rule && event.queued_offline => {
            let text = format!("Let Claude pick the element, which takes an API key, or {by_hand}.");
            return (text, Some(format!("{RUN} --case {}", event.case_id)));
        }
        Some(Reason::UnhealableAuth) => {
            format!("Credentials heal only through an anchor. Add one, or {by_hand}.")
        }
        _ if is_by_rule => {
            format!("Check the app first: this may be a real bug. If the change was meant, {by_hand}.")
        }
        _ => format!(
            "Check whether the element should still be there. If not, update the test; if so, {by_hand}."
        ),
    };
    (text, None)
}

impl Breakage {
    fn headline(&self) -> String {
        let event = &self.event;
        let why = deciding_sentence(event);
        let likeliest = event.candidate.as_ref().map(|it| format!(" The recorded element may now be {it}."));
        match (self.status, self.question()) {
            (Status::Proposed, Some(question)) => question.into(),
            (Status::Misdirected, _) => format!(
                "Nothing was healed: the selector found another element than the recorded one, and the test failed.{}",
                likeliest.unwrap_or_default()
            ),
            (Status::RawMiss, _) => format!(
                "Nothing was healed: a look-up inside the page found nothing, and the test failed.{}",
                likeliest.unwrap_or_default()
            ),
            (Status::FailedAfterHeal, _) => "The locator healed, and the test failed all the same.".into(),
            (Status::StaleCheck, _) => {
                "This check passes whatever the app does: its locator no longer finds the element.".into()
            }
            (Status::WouldHeal, _) => format!("Nothing was healed, since the mode is capture. {why}"),
            _ => why,
        }
    }

    pub fn advise(&self) -> Advice {
        let (id, place) = (&self.event.case_id, self.place());
        let repair = self.repair.as_ref().filter(|it| it.decided_at >= self.event.timestamp);
        let prove = || vec![format!("{RUN} --case {id}")];
        let (next_step, commands) = match (self.status, repair.map(|it| it.state)) {
            (Status::Closed, _) => (String::new(), Vec::new()),
            (Status::Dismissed, _) => ("Nothing, unless the overlay should not have been there.".into(), Vec::new()),
            (Status::Rejected, _) => (format!("Fix the app, or edit the locator at {place} by hand."), Vec::new()),
            (Status::Proposed, Some(CaseState::Proposed)) => (
                "The edit is proven. Accept it if the change was meant, and reject it if it is a bug.".into(),
                ["accept", "reject"].map(|verdict| format!("npx self-heal review --{verdict} {id}")).into(),
            ),
            (Status::Repaired, _) if repair.is_some_and(|it| it.written_at.is_some()) => {
                ("The edit is written. Commit it.".into(), Vec::new())
            }
            (Status::Repaired, _) => ("Write the proven edit.".into(), vec![format!("{RUN} --write")]),
            (Status::Flagged, _) => {
                ("Check that the new element is the one that the test means, then accept or reject it below.".into(), Vec::new())
            }
            (_, Some(CaseState::RewriteFailed)) => (format!("Edit the locator at {place} by hand."), Vec::new()),
            (_, Some(CaseState::ReplayFailed)) => {
                ("The test fails with the new locator too. Check the app: this may be a real bug.".into(), Vec::new())
            }
            (Status::Refused, _) => {
                let (text, command) = after_a_refusal(&self.event, &place);
                (text, Vec::from_iter(command))
            }
            (Status::Proposed, _) => {
                ("Prove the edit, then answer the question.".into(), vec![RUN.into(), "npx self-heal review".into()])
            }
            (Status::FailedAfterHeal, _) => (
                "Read the test's own error first: it may be a real bug, or the heal may be wrong. A replay shows whether the test can pass with the new locator.".into(),
                prove(),
            ),
            _ => ("Prove a new locator, and see the edit.".into(), prove()),
        };
        Advice { headline: self.headline(), next_step, commands }
    }
}
