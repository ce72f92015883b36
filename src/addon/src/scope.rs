//! One test's scope.

use napi::Result;
use napi_derive::napi;
use self_heal_core::locator::Link;
use self_heal_core::scope::{self, UseId};
use self_heal_core::verdict::NodeId;
use serde_json::Value;

use crate::{failure, from_js, to_js};

const ENDED: &str = "the test has ended";

#[napi]
pub struct Scope(Option<scope::Scope>);

impl Scope {
    pub fn of(scope: scope::Scope) -> Self {
        Self(Some(scope))
    }

    pub fn running(&mut self) -> Result<&mut scope::Scope> {
        self.0.as_mut().ok_or_else(|| failure(ENDED))
    }

    pub fn take(&mut self) -> Result<scope::Scope> {
        self.0.take().ok_or_else(|| failure(ENDED))
    }
}

#[napi]
impl Scope {
    #[napi(catch_unwind)]
    pub fn options(&mut self) -> Result<Value> {
        to_js(self.running()?.options())
    }

    #[napi(catch_unwind)]
    pub fn registry_problem(&mut self) -> Result<Option<String>> {
        Ok(self.running()?.registry_problem().map(str::to_owned))
    }

    #[napi(catch_unwind)]
    pub fn note_typed(&mut self, value: String, secret: bool) -> Result<()> {
        self.running().map(|scope| scope.note_typed(&value, secret))
    }

    #[napi(catch_unwind)]
    pub fn note_absence(&mut self, ask: Value, written_at: Value, url: String) -> Result<String> {
        Ok(self.running()?.note_absence(from_js(ask)?, from_js(written_at)?, &url))
    }

    #[napi(catch_unwind)]
    pub fn open(&mut self, ask: Value) -> Result<Option<u32>> {
        Ok(self.running()?.open(from_js(ask)?).map(|id| id.0))
    }

    #[napi(catch_unwind)]
    pub fn recall(&mut self, id: u32, url: String) -> Result<Value> {
        to_js(self.running()?.recall(UseId(id), &url))
    }

    #[napi(catch_unwind)]
    pub fn show(&mut self, name: String, text: String, screenshot: Option<&[u8]>) -> Result<()> {
        self.running()?.show(&name, &text, screenshot).map_err(failure)
    }

    #[napi(catch_unwind)]
    pub fn redact(&mut self, text: String) -> Result<String> {
        Ok(self.running()?.redact(&text))
    }

    #[napi(catch_unwind)]
    pub fn unmask(&self, link: Value, masked: Value, plain: Value) -> Result<Value> {
        to_js(from_js::<Link>(link)?.unmasked(&from_js(masked)?, &from_js(plain)?))
    }

    #[napi(catch_unwind)]
    pub fn shown_text(&mut self) -> Result<String> {
        Ok(self.running()?.snapshot().to_text())
    }

    #[napi(catch_unwind)]
    pub fn known_entries(&mut self, title: Option<String>) -> Result<Value> {
        to_js(self.running()?.known_entries(title.as_deref()))
    }

    #[napi(catch_unwind)]
    pub fn latest_use(&mut self) -> Result<u32> {
        Ok(self.running()?.latest_use().0)
    }

    #[napi(catch_unwind)]
    pub fn disown_after(&mut self, latest: u32) -> Result<()> {
        self.running().map(|scope| scope.disown_after(UseId(latest)))
    }

    #[napi(catch_unwind)]
    pub fn note_hit(&mut self, id: u32, glimpse: Value) -> Result<bool> {
        Ok(self.running()?.note_hit(UseId(id), from_js(glimpse)?))
    }

    #[napi(catch_unwind)]
    pub fn record(&mut self, id: u32, hit: Value) -> Result<bool> {
        Ok(self.running()?.record(UseId(id), from_js(hit)?))
    }

    #[napi(catch_unwind)]
    pub fn record_container(&mut self, id: u32, element: u32, written_at: Value) -> Result<bool> {
        Ok(self.running()?.record_container(UseId(id), NodeId(element), from_js(written_at)?))
    }

    #[napi(catch_unwind)]
    pub fn judge(&mut self, id: u32, miss: Value) -> Result<Value> {
        to_js(self.running()?.judge(UseId(id), from_js(miss)?))
    }

    #[napi(catch_unwind)]
    pub fn overrule(&mut self, id: u32, rule: String, detail: String) -> Result<()> {
        self.running().map(|scope| scope.overrule(UseId(id), &rule, &detail))
    }

    #[napi(catch_unwind)]
    pub fn drop_stand_ins(&mut self, id: u32, count: u32) -> Result<()> {
        self.running().map(|scope| scope.drop_stand_ins(UseId(id), count as usize))
    }

    #[napi(catch_unwind)]
    pub fn may_reuse(&mut self, id: u32, node: u32, element: String) -> Result<bool> {
        Ok(self.running()?.may_reuse(UseId(id), NodeId(node), &element))
    }

    #[napi(catch_unwind)]
    pub fn note_key(&mut self, key: Option<String>, secret: bool) -> Result<()> {
        self.running().map(|scope| scope.note_key(key.as_deref(), secret))
    }

    #[napi(catch_unwind)]
    pub fn close(&mut self, id: u32, closing: Value) -> Result<Value> {
        to_js(self.running()?.close(UseId(id), from_js(closing)?))
    }

    #[napi(catch_unwind)]
    pub fn events(&mut self) -> Result<Value> {
        to_js(self.running()?.events().collect::<Vec<_>>())
    }

    #[napi(catch_unwind)]
    pub fn counts(&mut self) -> Result<Value> {
        to_js(self.running()?.counts())
    }
}
