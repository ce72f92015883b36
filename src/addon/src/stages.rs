//! Single stages of the pipeline, so that benchmarks and browser tests can run one without a test.

use napi::Result;
use napi_derive::napi;
use self_heal_core::fingerprint::Fingerprint;
use self_heal_core::look_up::LookUp;
use self_heal_core::policy::{self, Question, Settings};
use self_heal_core::selector;
use self_heal_core::snapshot::Snapshot;
use self_heal_core::verdict::NodeId;
use serde_json::Value;

use crate::{failure, from_js, to_js};

/// A snapshot, read and ready for any stage.
#[napi]
pub struct Stages(Snapshot);

#[napi]
impl Stages {
    #[napi(constructor, catch_unwind)]
    pub fn new(snapshot: String) -> Result<Self> {
        Snapshot::parse(&snapshot).map(Self).map_err(failure)
    }

    /// The snapshot as one text, even if it came as a patch.
    #[napi(catch_unwind)]
    pub fn text(&self) -> String {
        self.0.to_text()
    }

    /// An element's fingerprint, as JSON.
    #[napi(catch_unwind)]
    pub fn capture(&self, node: u32) -> Result<String> {
        serde_json::to_string(&Fingerprint::capture(&self.0, NodeId(node))).map_err(failure)
    }

    /// The element that a click would heal to, with the default settings.
    #[napi(catch_unwind)]
    pub fn find(&self, fingerprint: String) -> Result<Option<u32>> {
        let fingerprint = serde_json::from_str(&fingerprint).map_err(failure)?;
        let look_up = LookUp { needs_visible: true, ..LookUp::default() };
        let verdict = policy::decide(&Question::new(&fingerprint, &self.0, &look_up, &Settings::default()));
        Ok(verdict.chosen.first().map(|node| node.0))
    }

    #[napi(catch_unwind)]
    pub fn write_selectors(&self, nodes: Value, within: Option<u32>, dialect: Value) -> Result<Value> {
        to_js(selector::write(&self.0, &from_js::<Vec<_>>(nodes)?, within.map(NodeId), from_js(dialect)?))
    }
}
