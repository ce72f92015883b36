//! What both ways of delivery share: paying for a request, retrying it and keeping its answer.

use std::cell::RefCell;
use std::collections::HashMap;

use indicatif::ProgressBar;
use serde_json::Value;

use super::api::{Api, ApiError, ErrorKind};
use super::{Claude, NoAnswer, Question, Reply, Tool, reply};
use crate::failure::Failure;
use crate::{http, terminal};

/// After this many questions in a row have run out of retries, the API counts as down for this run.
const OUTAGE_LENGTH: u32 = 8;

/// The state of one call to `Claude::ask`.
pub struct Round<'a, T> {
    pub claude: &'a Claude,
    pub api: &'a Api,
    pub replies: RefCell<HashMap<String, Reply<T>>>,
    pub progress: ProgressBar,
}

impl<T: Tool> Round<'_, T> {
    pub fn unanswered<'q>(&self, questions: &[&'q Question<T>]) -> Vec<&'q Question<T>> {
        questions
            .iter()
            .copied()
            .filter(|question| !self.replies.borrow().contains_key(&question.key))
            .collect()
    }

    pub fn finish(&self, key: &str, answer: Result<T, NoAnswer>, cost_usd: f64) {
        self.replies.borrow_mut().insert(key.to_owned(), Reply { answer, cost_usd });
        self.progress.inc(1);
    }

    /// Takes the answer out of a message, and caches it if it is sound.
    pub fn receive(&self, key: &str, message: &Value, cost_usd: f64) -> Result<(), Failure> {
        let answer = reply::tool_input(message, T::NAME).and_then(|input| {
            let answer =
                T::read(input).map_err(|why| format!("Claude's answer breaks the schema: {why:.300}"))?;
            Ok((answer, input))
        });
        if let Ok((_, input)) = answer {
            self.claude.answers.put(key, &input)?;
        }
        self.finish(key, answer.map(|(answer, _)| answer).map_err(NoAnswer::Unusable), cost_usd);
        Ok(())
    }

    /// Posts a request that may cost up to `max_usd`, with retries, each under the cap.
    ///
    /// `cost_of` prices the response. Also gives what was charged: a lost reply counts as `max_usd`.
    pub async fn post(
        &self,
        path: &str,
        body: &Value,
        max_usd: f64,
        cost_of: impl Fn(&Value) -> f64,
    ) -> (Result<Value, NoAnswer>, f64) {
        let Claude { ledger, failures_in_a_row, .. } = self.claude;
        let (mut tries, mut charged) = (0, 0.0);
        loop {
            tries += 1;
            let Some(hold) = ledger.hold(max_usd).await else { return (Err(self.over_the_cap()), charged) };
            if let Some(why) = self.reason_to_stop() {
                return (Err(why), charged);
            }
            let response = self.api.post(path, body).await;
            let cost = match &response {
                Ok(response) => cost_of(response),
                Err(error) if error.kind == ErrorKind::Lost => max_usd,
                Err(_) => 0.0,
            };
            ledger.charge(cost);
            charged += cost;
            drop(hold);
            match response.map_err(|error| (error.wait_after(tries), error)) {
                Ok(response) => {
                    failures_in_a_row.set(0);
                    return (Ok(response), charged);
                }
                Err((Some(wait), error)) => {
                    self.progress.set_message(terminal::printable(&error.problem));
                    if http::unless_interrupted(tokio::time::sleep(wait)).await.is_err() {
                        return (Err(self.give_up(error)), charged);
                    }
                }
                Err((None, error)) => return (Err(self.give_up(error)), charged),
            }
        }
    }

    pub fn over_the_cap(&self) -> NoAnswer {
        let cap = self.claude.ledger.cap();
        NoAnswer::Deferred(format!(
            "asking could pass the cost cap of ${cap}: run again, or raise --cost-cap-usd"
        ))
    }

    fn reason_to_stop(&self) -> Option<NoAnswer> {
        let refused = self.claude.refusal.get().map(|(problem, _)| NoAnswer::Deferred(problem.clone()));
        let is_down = self.claude.failures_in_a_row.get() >= OUTAGE_LENGTH;
        refused.or(is_down.then(|| NoAnswer::Transient("not asked: the Anthropic API keeps failing".into())))
    }

    pub fn give_up(&self, ApiError { problem, kind }: ApiError) -> NoAnswer {
        let fix = match kind {
            ErrorKind::Refused(fix) => fix,
            ErrorKind::NotFound => "Check ANTHROPIC_BASE_URL and the model ids in the config.",
            ErrorKind::Busy(_) | ErrorKind::Lost | ErrorKind::Declined => {
                self.claude.failures_in_a_row.update(|count| count + 1);
                return NoAnswer::Transient(problem);
            }
        };
        self.claude.refusal.get_or_init(|| (problem.clone(), fix));
        NoAnswer::Deferred(problem)
    }
}
