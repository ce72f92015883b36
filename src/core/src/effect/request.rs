//! A request that followed a step, and what of it says which thing the step did.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use regex::regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::printable::abridged;
use crate::redact::{Redactor, page_key};
use crate::wording::listed;

const MAX_CALL_CHARS: usize = 160;
/// The arguments by which one path does different things. Any other may be data.
const SWITCHES: &str = "action _action op operation cmd command do intent _method format status";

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

/// A request, without what varies.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub(super) struct Request {
    /// Its method, its path, and the operation that its body names.
    pub call: String,
    /// The words in its query or body that say what to do, as in `action=publish`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    switches: BTreeMap<String, String>,
    /// The first digit of its status.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    status: Option<u16>,
    /// Whether it may change something on the server.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub writes: bool,
}

fn switches(seen: &SeenRequest, body: &Value, redactor: &Redactor) -> BTreeMap<String, String> {
    let query = seen.url.split_once('?').map_or("", |(_, query)| query);
    let encoded =
        [query, &seen.body].into_iter().flat_map(|it| form_urlencoded::parse(it.as_bytes()).into_owned());
    let fields = body.as_object().into_iter().flatten();
    let fields = fields.filter_map(|(name, value)| Some((name.clone(), value.as_str()?.to_owned())));
    let is_word =
        |value: &str| regex!(r"^[A-Za-z_.-]{1,30}$").is_match(value) && redactor.text(value) == value;
    encoded.chain(fields).filter(|(name, value)| listed(SWITCHES, name) && is_word(value)).collect()
}

impl Request {
    pub fn of(seen: &SeenRequest, redactor: &Redactor) -> Self {
        let body: Value = serde_json::from_str(&seen.body).unwrap_or_default();
        // GraphQL and JSON-RPC send every operation to one path.
        let operation = ["operationName", "method"].iter().find_map(|key| body[key].as_str());
        let is_query = body["query"].as_str().is_some_and(|it| it.trim_start().starts_with(['q', '{']));
        let operation = operation.map(|name| format!(" {}", redactor.text(name))).unwrap_or_default();
        let path = page_key(&seen.url, redactor);
        Self {
            call: abridged(&format!("{} {path}{operation}", seen.method), MAX_CALL_CHARS),
            switches: switches(seen, &body, redactor),
            status: seen.status.map(|status| if status == 304 { 2 } else { status / 100 }),
            writes: !matches!(seen.method.as_str(), "GET" | "HEAD" | "OPTIONS") && !is_query,
        }
    }

    /// A release may add or drop a switch, but one that both have must agree.
    pub fn is_met_by(&self, other: &Self) -> bool {
        let agrees = |(name, value): (&String, &String)| {
            other.switches.get(name).is_none_or(|it| it.eq_ignore_ascii_case(value))
        };
        self.call == other.call
            && self.status.is_none_or(|status| other.status == Some(status))
            && self.switches.iter().all(agrees)
    }

    /// Drops the switches that a later green run set otherwise. Answers whether that run made the call at all.
    pub fn confirm_by(&mut self, later: &[Self]) -> bool {
        let mut same = later.iter().filter(|it| it.call == self.call);
        self.switches.retain(|name, value| same.clone().any(|it| it.switches.get(name) == Some(value)));
        same.next().is_some()
    }
}

impl Display for Request {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "sent {}", self.call)?;
        self.switches.iter().try_for_each(|(name, value)| write!(f, " {name}={value}"))?;
        self.status.iter().try_for_each(|status| write!(f, " ({status}xx)"))
    }
}
