//! The state machine of one look-up, and the turns of a simple wait.

use napi::Result;
use napi_derive::napi;
use self_heal_core::wait::{self, Deadline};
use serde_json::Value;

use crate::{from_js, to_js};

#[napi]
pub struct Wait(wait::Wait);

#[napi]
impl Wait {
    #[napi(constructor, catch_unwind)]
    pub fn new(facts: Value) -> Result<Self> {
        Ok(Self(wait::Wait::new(from_js(facts)?)))
    }

    #[napi(catch_unwind)]
    pub fn handle(&mut self, event: Value, now: Value) -> Result<Value> {
        to_js(self.0.handle(from_js(event)?, from_js(now)?))
    }

    #[napi(catch_unwind)]
    pub fn turn_after(deadline: Value, now: u32) -> Result<Value> {
        to_js(from_js::<Deadline>(deadline)?.turn_after(now))
    }
}
