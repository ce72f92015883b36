//! Tabs and overlays.

use napi::Result;
use napi_derive::napi;
use self_heal_core::redact::Redactor;
use self_heal_core::scope::UseId;
use self_heal_core::tab::{RecordedTab, TabIdentity, TabQuestion, TabSighting};
use serde_json::Value;

use crate::scope::Scope;
use crate::{from_js, to_js};

#[napi]
impl Scope {
    #[napi(catch_unwind)]
    pub fn open_tab(&mut self, ask: Value, name: String, index: u32) -> Result<Option<u32>> {
        Ok(self.running()?.open_tab(from_js(ask)?, name, index as usize).map(|id| id.0))
    }

    #[napi(catch_unwind)]
    pub fn is_tab_decided(&mut self, id: u32, search: Value, elapsed: u32) -> Result<bool> {
        Ok(self.running()?.is_tab_decided(UseId(id), &from_js(search)?, elapsed))
    }

    #[napi(catch_unwind)]
    pub fn close_tab(&mut self, id: u32, search: Value) -> Result<Value> {
        to_js(self.running()?.close_tab(UseId(id), from_js(search)?))
    }

    #[napi(catch_unwind)]
    pub fn tab_loaded(&mut self, id: u32, sighting: Value) -> Result<()> {
        self.running()?.tab_loaded(UseId(id), from_js(sighting)?);
        Ok(())
    }

    #[napi(catch_unwind)]
    pub fn judge_blocker(&mut self, blocker: Value) -> Result<Value> {
        to_js(self.running()?.judge_blocker(&from_js(blocker)?))
    }

    #[napi(catch_unwind)]
    pub fn note_dismissed(
        &mut self,
        ask: Value,
        url: String,
        listed: Value,
        blocker: Value,
    ) -> Result<Value> {
        to_js(self.running()?.note_dismissed(from_js(ask)?, &url, &from_js(listed)?, &from_js(blocker)?))
    }
}

/// The scorer's verdict with the default settings, outside any test. The playground's lab shows it.
#[napi(catch_unwind)]
#[cfg_attr(test, allow(dead_code, reason = "only Node calls it"))]
pub fn compare_tabs(recorded: Value, open: Value) -> Result<Value> {
    let identify = |tab: TabSighting| TabIdentity::of(&tab, &Redactor::default());
    let recorded = RecordedTab { identity: identify(from_js(recorded)?), ..Default::default() };
    let open: Vec<_> = from_js::<Vec<_>>(open)?.into_iter().map(identify).collect();
    to_js(
        TabQuestion { recorded: &recorded, open: &open, taken: &[], thresholds: Default::default() }.decide(),
    )
}
