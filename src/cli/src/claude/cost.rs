//! What requests cost, and the cap that they cannot pass.

use std::cell::Cell;

use serde::{Deserialize, Serialize};
use tokio::sync::Notify;

use super::Delivery;

/// Five-minute cache writes and cache reads, against the input price.
const CACHE_WRITE_RATE: f64 = 1.25;
const CACHE_READ_RATE: f64 = 0.1;

/// Tokens, as the API bills them.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
pub struct Usage {
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub cache_creation_input_tokens: Option<u64>,
    pub cache_read_input_tokens: Option<u64>,
}

/// US dollars for a million tokens.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Price {
    pub input: f64,
    pub output: f64,
}

impl Price {
    pub fn of(self, usage: Usage) -> f64 {
        let input = usage.input_tokens as f64
            + CACHE_WRITE_RATE * usage.cache_creation_input_tokens.unwrap_or(0) as f64
            + CACHE_READ_RATE * usage.cache_read_input_tokens.unwrap_or(0) as f64;
        (input * self.input + usage.output_tokens as f64 * self.output) / 1e6
    }

    pub fn by(self, delivery: Delivery) -> Self {
        match delivery {
            Delivery::Direct => self,
            Delivery::Batch => Self { input: self.input / 2.0, output: self.output / 2.0 },
        }
    }
}

/// Parses `--cost-cap-usd`.
pub fn parse_usd(text: &str) -> Result<f64, String> {
    let amount = text.parse().ok().filter(|usd: &f64| usd.is_finite() && *usd >= 0.0);
    amount.ok_or_else(|| "give an amount of US dollars from 0 up, such as 2.50".into())
}

/// A run's spending. Each request holds the most that it can cost until its real cost is known.
pub struct Ledger {
    cap: f64,
    spent: Cell<f64>,
    held: Cell<f64>,
    holds: Cell<usize>,
    released: Notify,
}

/// Money set aside for a request in flight. It is given back when dropped.
pub struct Hold<'a> {
    ledger: &'a Ledger,
    usd: f64,
}

impl Ledger {
    pub fn new(cap: f64) -> Self {
        Self { cap, spent: 0.0.into(), held: 0.0.into(), holds: 0.into(), released: Notify::new() }
    }

    pub fn cap(&self) -> f64 {
        self.cap
    }

    pub fn spent(&self) -> f64 {
        self.spent.get()
    }

    /// What is neither spent nor held.
    pub fn free(&self) -> f64 {
        self.cap - self.spent.get() - self.held.get()
    }

    pub fn charge(&self, usd: f64) {
        self.spent.set(self.spent.get() + usd);
    }

    /// Holds `usd` for the rest of the run, for work whose cost only a later run will learn.
    pub fn set_aside(&self, usd: f64) {
        self.held.set(self.held.get() + usd);
    }

    /// Sets `usd` aside, waiting while requests in flight may give enough back. `None` is the cap.
    pub async fn hold(&self, usd: f64) -> Option<Hold<'_>> {
        while usd > self.free() {
            if self.holds.get() == 0 {
                return None;
            }
            self.released.notified().await;
        }
        self.set_aside(usd);
        self.holds.set(self.holds.get() + 1);
        Some(Hold { ledger: self, usd })
    }
}

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        self.ledger.held.set(self.ledger.held.get() - self.usd);
        self.ledger.holds.set(self.ledger.holds.get() - 1);
        self.ledger.released.notify_waiters();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::http::block_on;

    #[test]
    fn cached_tokens_and_batches_have_their_own_rates() {
        let usage = Usage {
            input_tokens: 1_000_000,
            output_tokens: 100_000,
            cache_creation_input_tokens: Some(1_000_000),
            cache_read_input_tokens: Some(5_000_000),
        };
        let price = Price { input: 2.0, output: 10.0 };
        assert_eq!(price.of(usage), 2.0 + 1.0 + 2.5 + 1.0);
        assert_eq!(price.by(Delivery::Batch).of(usage), 3.25);
    }

    /// Two requests that may cost 0.75 each, under a cap of 1. Tells whether the second is sent.
    fn second_is_sent_after_the_first_costs(usd: f64) -> bool {
        let ledger = Ledger::new(1.0);
        let first = async {
            let _hold = ledger.hold(0.75).await.expect("the first fits");
            tokio::task::yield_now().await;
            ledger.charge(usd);
        };
        block_on(async { tokio::join!(first, async { ledger.hold(0.75).await.is_some() }).1 })
    }

    #[test]
    fn a_request_waits_for_the_real_cost_of_those_in_flight() {
        assert!(second_is_sent_after_the_first_costs(0.25));
        assert!(!second_is_sent_after_the_first_costs(0.5));
    }

    #[test]
    fn a_cap_must_be_an_amount() {
        assert_eq!(parse_usd("0"), Ok(0.0));
        assert!(["-1", "NaN", "inf", "5,50", ""].iter().all(|text| parse_usd(text).is_err()));
    }
}
