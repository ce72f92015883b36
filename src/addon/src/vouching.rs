//! Effects and absence checks: what shows that a heal hides nothing.

use napi::Result;
use napi_derive::napi;
use self_heal_core::scope::UseId;
use self_heal_core::verdict::NodeId;
use serde_json::Value;

use crate::scope::Scope;
use crate::{from_js, to_js};

#[napi]
impl Scope {
    #[napi(catch_unwind)]
    pub fn watch_effect(&mut self, id: u32) -> Result<()> {
        self.running().map(|scope| scope.watch_effect(UseId(id)))
    }

    #[napi(catch_unwind)]
    pub fn record_effect(&mut self, id: u32, aftermath: Value) -> Result<()> {
        self.running()?.record_effect(UseId(id), &from_js(aftermath)?);
        Ok(())
    }

    #[napi(catch_unwind)]
    pub fn judge_effect(&mut self, id: u32, aftermath: Value, is_over: Option<bool>) -> Result<Value> {
        to_js(self.running()?.judge_effect(UseId(id), &from_js(aftermath)?, is_over))
    }

    #[napi(catch_unwind)]
    pub fn note_step_on(&mut self, chain: Value) -> Result<()> {
        self.running()?.note_step_on(&from_js(chain)?);
        Ok(())
    }

    #[napi(catch_unwind)]
    pub fn note_page(&mut self, id: u32, with_snapshot: bool, handle: Option<u32>) -> Result<()> {
        self.running().map(|scope| scope.note_page(UseId(id), with_snapshot, handle.map(NodeId)))
    }

    #[napi(catch_unwind)]
    pub fn is_overdue(&mut self, id: u32, now: u32) -> Result<bool> {
        Ok(self.running()?.is_overdue(UseId(id), now))
    }

    #[napi(catch_unwind)]
    pub fn close_passive(&mut self, id: u32, written_at: Value, has_found: bool) -> Result<Value> {
        to_js(self.running()?.close_passive(UseId(id), from_js(written_at)?, has_found))
    }

    #[napi(catch_unwind)]
    pub fn is_strict_about_absence(&mut self) -> Result<bool> {
        Ok(self.running()?.is_strict_about_absence())
    }

    #[napi(catch_unwind)]
    pub fn note_lingering(&mut self) -> Result<Option<String>> {
        Ok(self.running()?.note_lingering())
    }

    #[napi(catch_unwind)]
    pub fn failure(&mut self) -> Result<Option<String>> {
        Ok(self.running()?.failure())
    }
}
