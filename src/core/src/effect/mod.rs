//! What a step does: where it leads, what it requests, and what it changes on the page.
//!
//! A control with another caption is the recorded one only if it still does this.

mod request;

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};
use std::sync::LazyLock;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::request::Request;
pub use self::request::SeenRequest;
use crate::printable::{abridged, one_line};
use crate::redact::{Redactor, page_key, without_ids};
use crate::wording::{standing, words};

/// How many texts of one kind, and how many requests, a recording keeps.
const MAX_KEPT: usize = 6;
const MAX_TEXT_CHARS: usize = 80;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\d+(?:[.,:/-]\d+)*").expect("it is valid"));
static CLOCK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\W*\d+:\d\d\b.{0,12}$").expect("it is valid"));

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
    /// The addresses of the tabs that have opened.
    pub tabs: Vec<String>,
    /// The names of the files that have been downloaded.
    pub downloads: Vec<String>,
    /// The changes in the step's document.
    pub changes: PageChanges,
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

/// The tabs and downloads, as texts that appeared. A file's name is data, and its type is not.
fn opened(aftermath: &Aftermath, redactor: &Redactor) -> Vec<String> {
    let tabs = aftermath.tabs.iter().map(|url| format!("a new tab at {}", page_key(url, redactor)));
    let kind =
        |name: &String| name.rsplit_once('.').map(|(_, kind)| format!(" of type {kind}")).unwrap_or_default();
    tabs.chain(aftermath.downloads.iter().map(|name| format!("a download{}", kind(name)))).collect()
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
            appeared: steady(
                &[opened(aftermath, redactor), aftermath.changes.appeared.clone()].concat(),
                redactor,
            ),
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
        common.requests.retain_mut(|it| it.confirm_by(&whole.requests));
        common.appeared.retain(|text| whole.appeared.contains(text) || passed.contains(text));
        common.changed.retain(|text| whole.changed.contains(text));
        common.went.retain(|text| whole.went.contains(text));
        if common.is_empty() { Self::of(later, redactor) } else { common }
    }

    /// Whether a failure shows beside what was recorded. That is known only where a recording has all that appeared.
    fn is_followed_by_a_failure(&self, seen: &Self) -> bool {
        let tell_of_one =
            |texts: &[String]| texts.iter().flat_map(|it| words(it)).any(|it| standing::says_failure(&it));
        let is_complete = self.page.is_none() && self.appeared.len() < MAX_KEPT;
        is_complete
            && tell_of_one(&seen.appeared)
            && !tell_of_one(&self.appeared)
            && !tell_of_one(&self.changed)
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
            && !self.is_followed_by_a_failure(&seen)
            && self.requests.iter().all(|it| requests.iter().any(|seen| it.is_met_by(seen)))
            && is_mostly_among(&self.appeared, &[&seen.appeared, &passed, &seen.changed])
            && is_mostly_among(&self.changed, &[&seen.changed, &seen.appeared, &passed])
            && is_mostly_among(&self.went, &[&seen.went]);
        if has_followed { Agreement::Followed } else { Agreement::Lacking }
    }
}

impl Display for Effect {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let texts = [("showed", &self.appeared), ("changed", &self.changed), ("removed", &self.went)];
        let texts = texts.into_iter().filter(|(_, texts)| !texts.is_empty());
        let parts: Vec<String> = (self.page.iter().map(|page| format!("led to {page}")))
            .chain(self.requests.iter().map(Request::to_string))
            .chain(self.later.iter().map(|call| format!("then sent {call}")))
            .chain(texts.map(|(verb, texts)| format!("{verb} \"{}\"", texts.join("\", \""))))
            .collect();
        f.write_str(&if parts.is_empty() { "did nothing".into() } else { parts.join(" and ") })
    }
}

#[cfg(test)]
mod tests;
