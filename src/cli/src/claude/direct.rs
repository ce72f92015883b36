//! Asks questions one request each, a few at a time.

use std::cell::RefCell;
use std::collections::HashSet;

use serde_json::Value;

use super::{Question, Round, Tool, reply};
use crate::failure::Failure;

impl<T: Tool> Round<'_, T> {
    pub async fn ask_directly(&self, questions: &[&Question<T>]) -> Result<(), Failure> {
        // A model's first question goes alone: it fills the prompt cache that the others then read.
        let mut models = HashSet::new();
        let (first, rest): (Vec<&Question<T>>, _) =
            questions.iter().partition(|question| models.insert(&question.model.id));
        for question in first {
            self.ask_one(question).await?;
        }
        let queue = RefCell::new(rest.into_iter());
        let next = || queue.borrow_mut().next();
        let worker = async || -> Result<(), Failure> {
            while let Some(question) = next() {
                self.ask_one(question).await?;
            }
            Ok(())
        };
        tokio::try_join!(worker(), worker(), worker(), worker()).map(drop)
    }

    async fn ask_one(&self, question: &Question<T>) -> Result<(), Failure> {
        let price = question.model.price;
        let max_usd = question.max_cost(price);
        let cost_of = |message: &Value| reply::usage(message).map_or(max_usd, |usage| price.of(usage));
        match self.post("/v1/messages", &question.body, max_usd, cost_of).await {
            (Ok(message), cost_usd) => return self.receive(&question.key, &message, cost_usd),
            (Err(why), cost_usd) => self.finish(&question.key, Err(why), cost_usd),
        }
        Ok(())
    }
}
