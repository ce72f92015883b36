//! Small pages for tests.

use proptest::test_runner::{Config, RngSeed};

use crate::snapshot::{Node, Snapshot};

/// Property tests try the same inputs on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub struct Page(pub Snapshot);

impl Page {
    pub fn new(html: &str) -> Self {
        Self(Snapshot::from_html(html).unwrap())
    }

    pub fn node(&self, id: &str) -> Node<'_> {
        self.0.nodes().find(|node| node.attribute("id") == Some(id)).unwrap()
    }
}
