//! The client for Anthropic's Messages API: questions in, checked tool calls out, under a cost cap.

mod api;
mod batch;
mod cache;
mod cost;
mod credentials;
mod direct;
mod question;
mod reply;
mod round;
mod strict;
mod tool;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{HashMap, HashSet};

use self_heal_core::store::Project;

use crate::failure::Failure;
use crate::{http, interrupt, terminal};
use api::Api;
use cache::Cache;
use cost::Ledger;
pub use cost::parse_usd;
pub use question::{BYTES_PER_TOKEN, Family, Model, Question, as_data};
pub use reply::{NoAnswer, Reply};
use round::Round;
pub use tool::Tool;

pub const DEFAULT_COST_CAP_USD: f64 = 5.0;
const ANSWER_DAYS: i64 = 7;
/// As long as the API keeps a batch's results.
const BATCH_DAYS: i64 = 29;

/// How questions travel.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    Direct,
    /// Through Message Batches: half the price, and up to a day's wait.
    Batch,
}

/// One run's use of the API.
pub struct Claude {
    project: Project,
    api: Option<Api>,
    ledger: Ledger,
    answers: Cache,
    batches: Cache,
    /// What the API refused, and what the user can do. Nothing is sent after that.
    refusal: OnceCell<(String, &'static str)>,
    failures_in_a_row: Cell<u32>,
}

impl Claude {
    /// Takes the key and the address from the environment. Neither sends nor writes anything.
    pub fn new(project: &Project, cost_cap_usd: f64) -> Result<Self, Failure> {
        let cache_folder = project.store_folder().join("claude");
        Ok(Self {
            project: project.clone(),
            api: Api::from_environment()?,
            ledger: Ledger::new(cost_cap_usd),
            answers: Cache::new(cache_folder.join("answers"), ANSWER_DAYS),
            batches: Cache::new(cache_folder.join("batches"), BATCH_DAYS),
            refusal: OnceCell::new(),
            failures_in_a_row: Cell::new(0),
        })
    }

    pub fn has_key(&self) -> bool {
        self.api.is_some()
    }

    pub fn spent_usd(&self) -> f64 {
        self.ledger.spent()
    }

    /// Set when the API refused the key, the account or the model.
    pub fn failure(&self) -> Option<Failure> {
        self.refusal.get().map(|(problem, fix)| Failure::bad_input(problem, *fix))
    }

    /// The answer that this very question got in the last seven days.
    pub fn cached<T: Tool>(&self, question: &Question<T>) -> Option<T> {
        T::read(&self.answers.get(&question.key)?).ok()
    }

    /// Gives one reply for each question, in order. Fails only on Ctrl-C or a cache that cannot be written.
    pub fn ask<T: Tool + Clone>(
        &self,
        questions: &[&Question<T>],
        delivery: Delivery,
    ) -> Result<Vec<Reply<T>>, Failure> {
        let cached: Vec<Option<T>> = questions.iter().map(|question| self.cached(question)).collect();
        let mut seen = HashSet::new();
        let open: Vec<&Question<T>> = (questions.iter().copied().zip(&cached))
            .filter(|(question, answer)| answer.is_none() && seen.insert(&question.key))
            .map(|(question, _)| question)
            .collect();
        let mut replies = match &self.api {
            Some(api) if !open.is_empty() => self.send(api, &open, delivery)?,
            _ => HashMap::new(),
        };
        let no_key =
            NoAnswer::Deferred(format!("waiting for Claude: {} is not set", credentials::KEY_VARIABLE));
        let reply_to =
            |(question, cached): (&Question<T>, Option<T>)| match (cached, replies.get_mut(&question.key)) {
                (Some(answer), _) => Reply { answer: Ok(answer), cost_usd: 0.0 },
                // Equal questions share a reply, and the first one bears its cost.
                (None, Some(reply)) => {
                    Reply { cost_usd: std::mem::take(&mut reply.cost_usd), ..reply.clone() }
                }
                (None, None) => Reply::none(no_key.clone()),
            };
        Ok(questions.iter().copied().zip(cached).map(reply_to).collect())
    }

    fn send<T: Tool>(
        &self,
        api: &Api,
        questions: &[&Question<T>],
        delivery: Delivery,
    ) -> Result<HashMap<String, Reply<T>>, Failure> {
        self.project.prepare()?;
        interrupt::watch();
        self.answers.sweep();
        self.batches.sweep();
        let progress = terminal::progress("Asking Claude", questions.len());
        let round = Round { claude: self, api, replies: RefCell::default(), progress };
        let outcome = http::block_on(async {
            round.resume_batches(questions, delivery).await?;
            let unanswered = round.unanswered(questions);
            match delivery {
                Delivery::Direct => http::unless_interrupted(round.ask_directly(&unanswered)).await?,
                Delivery::Batch => round.ask_in_batches(&unanswered).await,
            }
        });
        round.progress.finish_and_clear();
        outcome.map(|()| round.replies.into_inner())
    }
}
