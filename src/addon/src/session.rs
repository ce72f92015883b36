//! The process's session.

use napi::Result;
use napi_derive::napi;
use self_heal_core::scope::{self, summary};
use self_heal_core::store::CaseId;
use serde_json::Value;

use crate::scope::Scope;
use crate::{failure, from_js, to_js};

#[napi]
pub struct Session(scope::Session);

#[napi]
impl Session {
    #[napi(constructor, catch_unwind)]
    pub fn new(cwd: String, run_id: String) -> Self {
        // The adapter gives the one warning; the default hook would print a second.
        std::panic::set_hook(Box::new(|_| {}));
        Self(scope::Session::new(cwd.as_ref(), run_id))
    }

    #[napi(catch_unwind)]
    pub fn configure(&mut self, options: Value) -> Result<()> {
        self.0.configure(options).map_err(failure)
    }

    #[napi(catch_unwind)]
    pub fn begin(&mut self, start: Value) -> Result<Scope> {
        self.0.begin(from_js(start)?).map(Scope::of).map_err(failure)
    }

    #[napi(catch_unwind)]
    pub fn finish(&mut self, scope: &mut Scope, passed: bool) -> Result<()> {
        self.0.finish(scope.take()?, passed).map_err(failure)
    }

    #[napi(catch_unwind)]
    pub fn counts(&self) -> Result<Value> {
        to_js(self.0.counts())
    }

    #[napi(catch_unwind)]
    pub fn events(&self, since: Value) -> Result<Value> {
        to_js(self.0.events(from_js(since)?).map_err(failure)?)
    }

    #[napi(catch_unwind)]
    pub fn summary(&self, run_id: String, since: Value) -> Result<String> {
        let mut events = self.0.events(from_js(since)?).map_err(failure)?;
        events.retain(|event| event.run_id == run_id);
        Ok(summary(&events))
    }

    #[napi(catch_unwind)]
    pub fn mark(&mut self, id: String, review: Value, running: Option<&mut Scope>) -> Result<()> {
        let id = CaseId(id);
        let pending = running.and_then(|scope| scope.running().ok()?.case(&id));
        self.0.mark(&id, from_js(review)?, pending).map_err(failure)
    }

    #[napi(catch_unwind)]
    pub fn deprecate_anchor(
        &mut self,
        name: String,
        until: Value,
        running: Option<&mut Scope>,
    ) -> Result<()> {
        let until = from_js(until)?;
        if let Some(scope) = running {
            scope.running()?.deprecate_anchor(&name, until);
        }
        self.0.deprecate_anchor(&name, until).map_err(failure)
    }
}
