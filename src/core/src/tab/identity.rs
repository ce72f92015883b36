//! What tells one tab from another, with nothing in it that is secret or differs from run to run.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::redact::{Redactor, is_id_segment, page_key, without_ids};
use crate::secret_names::names_a_secret_parameter;

const TRACKING_PREFIXES: [&str; 6] = ["utm_", "mc_", "pk_", "mtm_", "hsa_", "_"];
const TRACKING_NAMES: &str = "gclid gclsrc gbraid wbraid gad_source dclid fbclid msclkid yclid twclid ttclid \
    igshid li_fat_id mkt_tok srsltid ref ref_src referrer";
/// Stands for the value of a parameter that carries a secret.
pub(super) const SECRET: &str = "‹secret›";
const MAX_TEXT_CHARS: usize = 120;

/// A tab as the browser reports it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct TabSighting {
    /// Its address.
    pub url: String,
    /// Its title, or nothing while it has none or does not answer.
    pub title: String,
    /// Its `window.name`.
    pub window_name: String,
    /// The address of the tab that opened it.
    pub opener_url: Option<String>,
    /// Its `history.length`, which a redirect leaves as it is.
    pub history_length: u32,
}

/// A tab, redacted.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct TabIdentity {
    /// Its host, if its opener is on another. The app's own host differs between environments.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub site: String,
    /// Its path and hash route.
    pub path: String,
    /// Its query, without tracking parameters, secrets and ids.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub query: BTreeMap<String, String>,
    /// Its fragment, unless that is a route or carries data.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub fragment: String,
    /// Its title.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// The name that its opener gave it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub window_name: String,
    /// The path of the tab that opened it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opener: Option<String>,
}

impl TabIdentity {
    /// Redacts a sighting.
    pub fn of(sighting: &TabSighting, redactor: &Redactor) -> Self {
        let (address, fragment) = sighting.url.split_once('#').unwrap_or((&sighting.url, ""));
        let (fragment, route_query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let has_query = host(address).is_some();
        let query = address.split_once('?').filter(|_| has_query).map_or("", |(_, query)| query);
        let is_anchor = has_query && !fragment.starts_with(['/', '!']) && !fragment.contains('=');
        let opener = sighting.opener_url.as_deref();
        let site = host(address).filter(|site| opener.and_then(host).is_some_and(|home| home != *site));
        Self {
            site: site.map(|site| steady_text(site, redactor)).unwrap_or_default(),
            path: page_key(&sighting.url, redactor),
            query: parameters(query, redactor).chain(parameters(route_query, redactor)).collect(),
            fragment: if is_anchor { steady_value(fragment, redactor) } else { String::new() },
            title: steady_text(&sighting.title, redactor),
            window_name: steady_value(&sighting.window_name, redactor),
            opener: opener.map(|url| page_key(url, redactor)),
        }
    }

    /// A few words that tell a person which tab it is.
    pub fn description(&self) -> String {
        match self.title.as_str() {
            "" => format!("tab {}{}", self.site, self.path),
            title => format!("tab {}{} \"{title}\"", self.site, self.path),
        }
    }
}

fn host(url: &str) -> Option<&str> {
    let (_, rest) = url.split_once("://").filter(|(scheme, _)| !scheme.contains(':'))?;
    let host_and_port = rest.split(['/', '?', '#']).next()?.rsplit('@').next()?;
    Some(host_and_port.trim_end_matches(|c: char| c.is_ascii_digit()))
        .and_then(|host| host.strip_suffix(':'))
        .or(Some(host_and_port))
}

fn parameters(query: &str, redactor: &Redactor) -> impl Iterator<Item = (String, String)> {
    form_urlencoded::parse(query.as_bytes()).filter_map(|(name, value)| {
        let lowered = name.to_lowercase();
        let tracks = TRACKING_PREFIXES.iter().any(|prefix| lowered.starts_with(prefix))
            || TRACKING_NAMES.split(' ').any(|known| known == lowered);
        let value =
            if names_a_secret_parameter(&name) { SECRET.into() } else { steady_value(&value, redactor) };
        (!tracks).then(|| (steady_value(&name, redactor), value))
    })
}

fn steady_text(text: &str, redactor: &Redactor) -> String {
    without_ids(&redactor.text(text.trim())).chars().take(MAX_TEXT_CHARS).collect()
}

/// Keeps words and small numbers. An address or a structure can hold secrets of its own.
fn steady_value(value: &str, redactor: &Redactor) -> String {
    let is_small_number = value.len() < 4 && value.bytes().all(|byte| byte.is_ascii_digit());
    let is_opaque = value.contains(['=', '?', '/', '{']) || is_id_segment(value);
    if is_opaque && !is_small_number { "‹id›".into() } else { steady_text(value, redactor) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(url: &str) -> TabIdentity {
        let opener_url = Some("http://localhost:3000/cart".into());
        TabIdentity::of(
            &TabSighting { url: url.into(), opener_url, ..Default::default() },
            &Redactor::default(),
        )
    }

    #[test]
    fn what_differs_between_runs_is_no_part_of_an_identity() {
        for (first, second) in [
            ("http://localhost:1/pay?a=1&b=2", "http://localhost:2/pay/?b=2&a=1"),
            ("http://localhost/pay", "http://localhost/pay?UTM_Source=mail&gclid=abc&_ga=x"),
            ("http://localhost/orders/8841?n=20261225", "http://localhost/orders/7?n=20270101"),
            (
                "http://localhost/pay?token=abc#access_token=x",
                "http://localhost/pay?token=def#access_token=y",
            ),
            ("http://localhost/pay?q=a+b", "http://localhost/pay?q=a%20b"),
            ("blob:http://localhost/1f0e?a", "blob:http://localhost/77ab?b"),
        ] {
            assert_eq!(at(first), at(second));
        }
    }

    #[test]
    fn what_names_the_content_is_part_of_an_identity() {
        for (first, second) in [
            ("http://localhost/doc?page=1", "http://localhost/doc?page=2"),
            ("http://localhost/#/doc?kind=invoice", "http://localhost/#/doc?kind=receipt"),
            ("http://localhost/pay?shipping=express", "http://localhost/pay?shipping=post"),
            ("http://localhost/doc#terms", "http://localhost/doc#prices"),
            ("https://bank.example/", "https://advert.example/"),
        ] {
            assert_ne!(at(first), at(second));
        }
    }

    #[test]
    fn no_secret_in_a_url_is_kept() {
        for url in [
            "https://me:hunter@bank.example/pay",
            "http://localhost/pay?apiKey=hunter",
            "http://localhost/pay?next=%2Fcb%3Ftoken%3Dhunter",
            "http://localhost/pay?to=hunter%40example.com",
            "http://localhost/pay?t=hunterQmFzZTYtdGhpbmdzLWhlcmU",
            "http://localhost/pay#id_token=hunter",
            "data:text/html,hunter?hunter#hunter",
        ] {
            assert!(!format!("{:?}", at(url)).contains("hunter"), "{url}");
        }
    }
}
