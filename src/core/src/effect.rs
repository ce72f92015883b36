//! What a step does: where it leads, what it requests, and what it changes on the page.
//!
//! A control with another caption is the recorded one only if it still does this.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};
use std::sync::LazyLock;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::printable::{abridged, one_line};
use crate::redact::{Redactor, page_key, without_ids};

/// How many texts of one kind, and how many requests, a recording keeps.
const MAX_KEPT: usize = 6;
const MAX_TEXT_CHARS: usize = 80;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\d+(?:[.,:/-]\d+)*").expect("it is valid"));
static CLOCK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\W*\d+:\d\d\b.{0,12}$").expect("it is valid"));

/// A request as the runner reported it.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct SeenRequest {
    /// Its HTTP method.
    pub method: String,
    /// Its address.
    pub url: String,
    /// The start of its body, in which an operation may be named.
    pub body: String,
    /// The status of its response, once that has come.
    pub status: Option<u16>,
    /// Whether the page also makes it by itself, as it does a poll.
    pub is_background: bool,
}

/// How the page's texts changed, as the page reported it. A control counts by its kind, not its caption.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PageChanges {
    /// What came and still shows.
    pub appeared: Vec<String>,
    /// What came, and has gone again.
    pub passed: Vec<String>,
    /// What stayed and took another state or style.
    pub changed: Vec<String>,
    /// What went.
    pub went: Vec<String>,
    /// What went from a live region that does not hold the control, as a notice does when its time is up.
    pub faded: Vec<String>,
}

/// All that has followed a step so far.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Aftermath {
    /// The address before the step.
    pub from: String,
    /// The addresses since, the current one last.
    pub to: Vec<String>,
    /// The requests since.
    pub requests: Vec<SeenRequest>,
    /// The requests since the test went on to something else, which may have caused them.
    pub later: Vec<SeenRequest>,
    /// The changes in the step's document.
    pub changes: PageChanges,
}

/// A request, without what varies.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
struct Request {
    /// Its method, its path, and the operation that its body names.
    call: String,
    /// The first digit of its status.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    status: Option<u16>,
    /// Whether it may change something on the server.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    writes: bool,
}

impl Request {
    fn of(seen: &SeenRequest, redactor: &Redactor) -> Self {
        let body: serde_json::Value = serde_json::from_str(&seen.body).unwrap_or_default();
        // GraphQL and JSON-RPC send every operation to one path.
        let operation = ["operationName", "method"].iter().find_map(|key| body[key].as_str());
        let is_query = body["query"].as_str().is_some_and(|it| it.trim_start().starts_with(['q', '{']));
        let operation = operation.map(|name| format!(" {}", redactor.text(name))).unwrap_or_default();
        let path = page_key(&seen.url, redactor);
        Self {
            call: abridged(&format!("{} {path}{operation}", seen.method), 2 * MAX_TEXT_CHARS),
            status: seen.status.map(|status| if status == 304 { 2 } else { status / 100 }),
            writes: !matches!(seen.method.as_str(), "GET" | "HEAD" | "OPTIONS") && !is_query,
        }
    }

    fn is_met_by(&self, other: &Self) -> bool {
        self.call == other.call && self.status.is_none_or(|status| other.status == Some(status))
    }
}

/// What a step did on a green run. All its text is redacted, and its numbers are `#`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Effect {
    /// The other page that it led to.
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<String>,
    /// Its writing requests or, if it did nothing else, its reading ones.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    requests: Vec<Request>,
    /// The writing requests that came later, before the next step. They may follow, and need not.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    later: BTreeSet<String>,
    /// What appeared.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    appeared: Vec<String>,
    /// What took another state or style.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changed: Vec<String>,
    /// What went.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    went: Vec<String>,
}

/// How a step's aftermath compares with its recorded effect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Agreement {
    /// All that was recorded has followed.
    Followed,
    /// Something has not, yet.
    Lacking,
    /// It wrote something that green runs did not.
    Contradicted,
}

fn steady(texts: &[String], redactor: &Redactor) -> Vec<String> {
    let mut seen = BTreeSet::new();
    (texts.iter().filter(|text| !CLOCK.is_match(text)))
        .map(|text| without_ids(&redactor.text(&one_line(text))))
        .map(|text| abridged(&NUMBER.replace_all(&text, "#"), MAX_TEXT_CHARS))
        .filter(|text| seen.insert(text.clone()))
        .collect()
}

/// Two thirds are enough, since one green run cannot tell which texts of a long list are data.
fn is_mostly_among(recorded: &[String], seen: &[&[String]]) -> bool {
    let spelled = |text: &String| text.trim_end_matches(['.', '…', ':']).to_lowercase();
    let seen = BTreeSet::from_iter(seen.iter().copied().flatten().map(spelled));
    let found = recorded.iter().filter(|text| seen.contains(&spelled(text))).count();
    3 * found >= 2 * recorded.len()
}

impl Effect {
    /// All of an aftermath, with nothing left out for being long or passing.
    fn whole(aftermath: &Aftermath, redactor: &Redactor) -> Self {
        let from = page_key(&aftermath.from, redactor);
        let requests = aftermath.requests.iter().filter(|it| !it.is_background);
        let requests: BTreeSet<_> = requests.map(|it| Request::of(it, redactor)).collect();
        let later = aftermath.later.iter().filter(|it| !it.is_background).map(|it| Request::of(it, redactor));
        Self {
            page: aftermath.to.last().map(|url| page_key(url, redactor)).filter(|page| *page != from),
            requests: requests.into_iter().collect(),
            later: later.filter(|it| it.writes).map(|it| it.call).collect(),
            appeared: steady(&aftermath.changes.appeared, redactor),
            changed: steady(&aftermath.changes.changed, redactor),
            went: steady(&[&aftermath.changes.went[..], &aftermath.changes.faded].concat(), redactor),
        }
    }

    /// What a green run keeps of a step's aftermath.
    pub fn of(aftermath: &Aftermath, redactor: &Redactor) -> Self {
        let mut effect = Self::whole(aftermath, redactor);
        let reads: Vec<_> = effect.requests.extract_if(.., |it| !it.writes).collect();
        if !effect.appeared.is_empty() || !effect.requests.is_empty() {
            effect.went = steady(&aftermath.changes.went, redactor);
        }
        for texts in [&mut effect.appeared, &mut effect.changed, &mut effect.went] {
            // Another page says enough, and its content is mostly data.
            texts.truncate(if effect.page.is_some() { 0 } else { MAX_KEPT });
        }
        if effect.is_empty() {
            effect.requests = reads.into_iter().take(MAX_KEPT).collect();
        }
        effect
    }

    /// Whether the step did nothing that could vouch for it.
    pub fn is_empty(&self) -> bool {
        *self == Self { later: self.later.clone(), ..Self::default() }
    }

    /// What this and a later green run agree on. If that is nothing, the step does something else now.
    pub fn confirmed_by(&self, later: &Aftermath, redactor: &Redactor) -> Self {
        let (whole, mut common) = (Self::whole(later, redactor), self.clone());
        let passed = steady(&later.changes.passed, redactor);
        common.page.take_if(|page| Some(&*page) != whole.page.as_ref());
        common.requests.retain(|it| whole.requests.iter().any(|other| other.call == it.call));
        common.appeared.retain(|text| whole.appeared.contains(text) || passed.contains(text));
        common.changed.retain(|text| whole.changed.contains(text));
        common.went.retain(|text| whole.went.contains(text));
        if common.is_empty() { Self::of(later, redactor) } else { common }
    }

    /// Whether the aftermath of a step on trial is this effect.
    pub fn compare(&self, aftermath: &Aftermath, redactor: &Redactor) -> Agreement {
        let seen = Self::whole(aftermath, redactor);
        let is_recorded =
            |call: &String| self.later.contains(call) || self.requests.iter().any(|it| it.call == *call);
        let writes = seen.requests.iter().filter(|it| it.writes).map(|it| &it.call);
        if !writes.chain(&seen.later).all(is_recorded) {
            return Agreement::Contradicted;
        }
        let requests: Vec<_> = aftermath.requests.iter().map(|it| Request::of(it, redactor)).collect();
        let passed = steady(&aftermath.changes.passed, redactor);
        let leads_there = self
            .page
            .as_ref()
            .is_none_or(|page| aftermath.to.iter().any(|url| page_key(url, redactor) == *page));
        let has_followed = leads_there
            && self.requests.iter().all(|it| requests.iter().any(|seen| it.is_met_by(seen)))
            && is_mostly_among(&self.appeared, &[&seen.appeared, &passed, &seen.changed])
            && is_mostly_among(&self.changed, &[&seen.changed, &seen.appeared, &passed])
            && is_mostly_among(&self.went, &[&seen.went]);
        if has_followed { Agreement::Followed } else { Agreement::Lacking }
    }
}

impl Display for Effect {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let request = |Request { call, status, .. }: &Request| {
            format!("sent {call}{}", status.map(|it| format!(" ({it}xx)")).unwrap_or_default())
        };
        let texts = [("showed", &self.appeared), ("changed", &self.changed), ("removed", &self.went)];
        let texts = texts.into_iter().filter(|(_, texts)| !texts.is_empty());
        let parts: Vec<String> = (self.page.iter().map(|page| format!("led to {page}")))
            .chain(self.requests.iter().map(request))
            .chain(self.later.iter().map(|call| format!("then sent {call}")))
            .chain(texts.map(|(verb, texts)| format!("{verb} \"{}\"", texts.join("\", \""))))
            .collect();
        f.write_str(&if parts.is_empty() { "did nothing".into() } else { parts.join(" and ") })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::Agreement::*;
    use super::*;

    fn aftermath(mut parts: Value) -> Aftermath {
        parts["from"] = json!("http://app.test/basket");
        serde_json::from_value(parts).unwrap()
    }

    fn shows(texts: &[&str]) -> Value {
        json!({ "changes": { "appeared": texts } })
    }

    fn sends(method: &str, path: &str, body: &str, status: u16) -> Value {
        let url = format!("http://app.test{path}");
        json!({ "requests": [{ "method": method, "url": url, "body": body, "status": status }] })
    }

    #[test]
    fn a_step_on_trial_must_do_what_it_did() {
        let post = |path, status| sends("POST", path, "", status);
        let operation = |name| sends("POST", "/gql", &json!({ "operationName": name }).to_string(), 200);
        let also = |mut one: Value, other: Value| {
            one["requests"] = other["requests"].clone();
            one
        };
        for (green, later, expected) in [
            (shows(&["Order 17 placed"]), shows(&["Order 204 placed"]), Followed),
            (shows(&["Order placed"]), shows(&["Order failed"]), Lacking),
            (shows(&["Order placed"]), shows(&["Order Placed."]), Followed),
            (shows(&["Order placed"]), json!({}), Lacking),
            (shows(&["Saving"]), json!({ "changes": { "passed": ["Saving"] } }), Followed),
            (shows(&["Guests", "Rooms", "Kim"]), shows(&["Guests", "Rooms", "Ada"]), Followed),
            (shows(&["12:30:01", "Done"]), shows(&["12:30:02"]), Lacking),
            (json!({ "changes": { "appeared": ["Menu"], "faded": ["Saved"] } }), shows(&["Menu"]), Followed),
            (json!({ "changes": { "appeared": ["Menu"], "went": ["Saved"] } }), shows(&["Menu"]), Lacking),
            (json!({ "changes": { "faded": ["Saved"] } }), json!({}), Lacking),
            (post("/orders/17/pay", 200), post("/orders/99/pay", 201), Followed),
            (post("/pay", 200), post("/pay", 500), Lacking),
            (post("/pay", 200), post("/cancel", 200), Contradicted),
            (operation("Pay"), operation("Cancel"), Contradicted),
            (shows(&["Done"]), also(shows(&["Done"]), post("/wipe", 200)), Contradicted),
            (shows(&["Done"]), also(shows(&["Done"]), sends("GET", "/news", "", 200)), Followed),
            (
                json!({ "to": ["http://app.test/pay"] }),
                json!({ "to": ["http://app.test/pay?t=1"] }),
                Followed,
            ),
            (json!({ "to": ["http://app.test/pay"] }), json!({ "to": ["http://app.test/help"] }), Lacking),
        ] {
            let effect = Effect::of(&aftermath(green.clone()), &Redactor::default());
            let agreement = effect.compare(&aftermath(later.clone()), &Redactor::default());
            assert_eq!(agreement, expected, "{green} then {later}");
        }
    }

    #[test]
    fn a_second_green_run_leaves_out_what_varied() {
        let redactor = Redactor::default();
        let first = Effect::of(&aftermath(shows(&["Welcome", "Kim"])), &redactor);
        let second = first.confirmed_by(&aftermath(shows(&["Welcome", "Ada"])), &redactor);
        assert_eq!(second.to_string(), "showed \"Welcome\"");
        assert_eq!(second.confirmed_by(&aftermath(shows(&["Welcome", "Lou"])), &redactor), second);
    }

    #[test]
    fn typed_text_is_masked() {
        let mut redactor = Redactor::default();
        redactor.note_typed("quince jam", false);
        let effect = Effect::of(&aftermath(shows(&["Added quince jam"])), &redactor);
        assert!(!effect.to_string().contains("quince"), "{effect}");
    }
}
