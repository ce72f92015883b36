//! Asks questions through Message Batches. A batch is noted on disk until its results are in.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::api::{ApiError, ErrorKind};
use super::cost::Price;
use super::{Delivery, NoAnswer, Question, Round, Tool, reply};
use crate::failure::Failure;
use crate::terminal::remark;
use crate::{http, interrupt};

const PATH: &str = "/v1/messages/batches";
/// Under the API's limits of 100,000 requests and 256 MB.
const MOST_REQUESTS: usize = 100_000;
const MOST_TOKENS: usize = 60_000_000;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

#[derive(Serialize, Deserialize)]
struct Batch {
    id: String,
    /// By the key of the question.
    requests: BTreeMap<String, Request>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Request {
    price: Price,
    max_usd: f64,
}

impl Request {
    fn of<T: Tool>(question: &Question<T>) -> Self {
        let price = question.model.price.by(Delivery::Batch);
        Self { price, max_usd: question.max_cost(price) }
    }
}

impl<T: Tool> Round<'_, T> {
    /// Collects what earlier runs paid for. Only a run with `--batch` waits for it.
    pub async fn resume_batches(
        &self,
        questions: &[&Question<T>],
        delivery: Delivery,
    ) -> Result<(), Failure> {
        for batch in self.claude.batches.all::<Batch>() {
            if questions.iter().any(|question| batch.requests.contains_key(&question.key)) {
                self.collect(&batch, delivery).await?;
            }
        }
        Ok(())
    }

    /// Sends as many questions as fit under the cap, and more once their real cost is known.
    pub async fn ask_in_batches(&self, mut questions: &[&Question<T>]) -> Result<(), Failure> {
        while let [first, rest @ ..] = questions {
            interrupt::check()?;
            let (mut usd, mut tokens) = (0.0, 0);
            let fits = |question: &&&Question<T>| {
                usd += Request::of(question).max_usd;
                tokens += question.input_tokens();
                usd <= self.claude.ledger.free() && tokens <= MOST_TOKENS
            };
            let count = questions.iter().take(MOST_REQUESTS).take_while(fits).count();
            if count == 0 {
                self.finish(&first.key, Err(self.over_the_cap()), 0.0);
                questions = rest;
                continue;
            }
            if let Some(batch) = self.submit(&questions[..count]).await? {
                self.collect(&batch, Delivery::Batch).await?;
            }
            questions = &questions[count..];
        }
        Ok(())
    }

    /// Ctrl-C does not cut this short: a batch whose id we never learn is paid for and lost.
    async fn submit(&self, questions: &[&Question<T>]) -> Result<Option<Batch>, Failure> {
        let entry = |question: &&Question<T>| json!({ "custom_id": question.key, "params": question.body });
        let body = json!({ "requests": questions.iter().map(entry).collect::<Vec<_>>() });
        let max_usd = questions.iter().map(|question| Request::of(question).max_usd).sum();
        let cost_of = |created: &Value| if id_of(created).is_some() { 0.0 } else { max_usd };
        let (created, charged) = self.post(PATH, &body, max_usd, cost_of).await;
        let no_id = || NoAnswer::Transient("the Anthropic API gave the batch no id".into());
        match created.and_then(|created| id_of(&created).ok_or_else(no_id)) {
            Ok(id) => {
                let requests = questions.iter().map(|question| (question.key.clone(), Request::of(question)));
                let batch = Batch { id, requests: requests.collect() };
                self.claude.batches.put(&batch.id, &batch)?;
                remark(format!(
                    "Sent batch {}. It can take a day; after Ctrl-C the next run resumes it.",
                    batch.id
                ));
                Ok(Some(batch))
            }
            Err(why) => {
                for question in questions {
                    self.finish(&question.key, Err(why.clone()), charged / questions.len() as f64);
                }
                Ok(None)
            }
        }
    }

    async fn collect(&self, batch: &Batch, delivery: Delivery) -> Result<(), Failure> {
        let why = match http::unless_interrupted(self.results(&batch.id, delivery)).await? {
            Ok(Some(results)) => return self.receive_results(batch, &results),
            Ok(None) => NoAnswer::Deferred(format!("batch {} is still running: run again later", batch.id)),
            Err(error) if error.kind == ErrorKind::NotFound => {
                self.claude.batches.remove(&batch.id)?;
                NoAnswer::Transient(format!(
                    "the API no longer has batch {}: the next run asks again",
                    batch.id
                ))
            }
            Err(error) => self.give_up(error),
        };
        for (key, request) in &batch.requests {
            self.claude.ledger.set_aside(request.max_usd);
            self.finish(key, Err(why.clone()), 0.0);
        }
        Ok(())
    }

    /// The batch's results as JSON lines, or `None` if it is still running and we do not wait.
    async fn results(&self, id: &str, delivery: Delivery) -> Result<Option<String>, ApiError> {
        let mut pause = FIRST_PAUSE;
        loop {
            let state = self.api.get(&format!("{PATH}/{id}")).await?;
            let state: Value = serde_json::from_str(&state).unwrap_or_default();
            match state["processing_status"].as_str() {
                Some("ended") => {
                    let usual = format!("{PATH}/{id}/results");
                    let named = state["results_url"].as_str().and_then(|url| self.api.path_of(url));
                    return self.api.get(named.unwrap_or(&usual)).await.map(Some);
                }
                Some(_) if delivery == Delivery::Batch => tokio::time::sleep(pause).await,
                _ => return Ok(None),
            }
            self.progress.set_message(format!("waiting for batch {id}"));
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    }

    fn receive_results(&self, batch: &Batch, results: &str) -> Result<(), Failure> {
        let lines = results.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let results: BTreeMap<String, Value> = lines
            .filter_map(|mut line| Some((line["custom_id"].as_str()?.into(), line["result"].take())))
            .collect();
        for (key, request) in &batch.requests {
            let result = results.get(key).unwrap_or(&Value::Null);
            if result["type"] == "succeeded" {
                let usage = reply::usage(&result["message"]);
                let cost_usd = usage.map_or(request.max_usd, |usage| request.price.of(usage));
                self.claude.ledger.charge(cost_usd);
                self.receive(key, &result["message"], cost_usd)?;
            } else {
                let error = self.api.error_in_batch(&batch.id, result);
                let why = match error.kind {
                    ErrorKind::Refused(_) | ErrorKind::NotFound => self.give_up(error),
                    // The batch got through, so this is no sign of an outage.
                    _ => NoAnswer::Transient(error.problem),
                };
                self.finish(key, Err(why), 0.0);
            }
        }
        self.claude.batches.remove(&batch.id)
    }
}

/// The id of a new batch, which goes into a path and a file name.
fn id_of(created: &Value) -> Option<String> {
    let is_plain =
        |id: &&str| !id.is_empty() && id.bytes().all(|c| c.is_ascii_alphanumeric() || b"_-".contains(&c));
    created["id"].as_str().filter(is_plain).map(str::to_owned)
}
