//! What blocks an action: whether it may be closed, and the config line that would close it.

use std::sync::LazyLock;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::printable::{one_line, printable};
use crate::redact::Redactor;
use crate::snapshot::generated::{is_state_class, looks_generated};

fn words(pattern: &str) -> Regex {
    Regex::new(&format!("(?i){pattern}")).expect("the pattern is valid")
}

/// Consent banners often have the role of an alert and a "Confirm" button, and report nothing about the app.
static CONSENT: LazyLock<Regex> = LazyLock::new(|| {
    words(
        r"\b(we|site|website) (\w+ )?uses? (\w+ )?cookies|cookie (policy|settings|preferences|consent|banner|notice)|accept (all )?cookies",
    )
});
static ERROR: LazyLock<Regex> = LazyLock::new(|| {
    words(
        r"\b(error|failed|failure|went wrong|could ?n[o'’]t|unable to|try again|denied|session (has )?expired)\b",
    )
});
static CONFIRMATION: LazyLock<Regex> = LazyLock::new(|| {
    words(
        r"\b(are you sure|can ?n?[o'’]t be undone|unsaved|will be (lost|deleted|removed)|please confirm)\b|^\W*(confirm\b|(delete|remove|discard|overwrite|replace)\b[^.!]*\?)",
    )
});
static COMMITS: LazyLock<Regex> =
    LazyLock::new(|| words(r"^(confirm|delete|remove|discard|overwrite|replace|pay|buy)\b"));
static CLOSES: LazyLock<Regex> = LazyLock::new(|| {
    words(r"^[x×✕✖]$|\b(close|dismiss|no,? thanks|not now|later|skip|got it|reject|decline|cancel)\b")
});

/// An overlay that may be closed when it blocks an action.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Dismissal {
    /// A selector for the overlay.
    pub overlay: String,
    /// A selector for its close button.
    pub close: String,
}

/// One way to select an element.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct SelectorOption {
    /// The id, class or attribute value that it relies on.
    pub value: String,
    /// The CSS.
    pub selector: String,
}

/// A button of a blocker.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct BlockerButton {
    /// Its label or text.
    pub caption: String,
    /// Most stable first.
    pub selectors: Vec<SelectorOption>,
}

/// What covers an element, as the page reports it.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
pub struct Blocker {
    /// Its role, or else its tag.
    pub kind: String,
    /// Its label or heading.
    pub name: String,
    /// Its label and the start of its text. Never stored.
    pub text: String,
    /// Whether it has, holds or lies in the role `alertdialog` or `alert`.
    pub alerts: bool,
    /// Most stable first.
    pub selectors: Vec<SelectorOption>,
    /// Its buttons or, if it is listed, the one that would be pressed.
    pub buttons: Vec<BlockerButton>,
}

/// What to make of a blocker.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct BlockerJudgement {
    /// A few words that tell a person which element it is.
    pub description: String,
    /// Why it must stay open, even if it is listed.
    pub objection: Option<&'static str>,
    /// An entry for `dismiss`.
    pub suggestion: Dismissal,
}

impl Blocker {
    /// Judges the blocker. The answer's text is redacted.
    pub fn judge(&self, redactor: &Redactor) -> BlockerJudgement {
        let shown = |text: &str| one_line(&printable(&redactor.text(text)));
        let only = self.buttons.first().filter(|_| self.buttons.len() == 1);
        let closer = self.buttons.iter().find(|button| CLOSES.is_match(&button.caption)).or(only);
        let close = closer.and_then(|button| steadiest(&button.selectors));
        BlockerJudgement {
            description: shown(&match self.name.as_str() {
                "" => self.kind.clone(),
                name => format!("{} \"{name}\"", self.kind),
            }),
            objection: self.objection(only),
            suggestion: Dismissal {
                overlay: shown(steadiest(&self.selectors).unwrap_or("<its selector>")),
                close: shown(close.unwrap_or("<its close button>")),
            },
        }
    }

    /// Closing an error would hide a bug, and closing a confirmation would answer for the test.
    fn objection(&self, closer: Option<&BlockerButton>) -> Option<&'static str> {
        let commits = closer.is_some_and(|button| COMMITS.is_match(&button.caption));
        if CONSENT.is_match(&self.text) {
            None
        } else if ERROR.is_match(&self.text) {
            Some("it reports an error")
        } else if CONFIRMATION.is_match(&self.text) || commits {
            Some("it asks for a confirmation")
        } else {
            self.alerts.then_some("its role says that it is a confirmation or an error")
        }
    }
}

fn steadiest(options: &[SelectorOption]) -> Option<&str> {
    let lasts = |option: &&SelectorOption| !looks_generated(&option.value) && !is_state_class(&option.value);
    options.iter().find(lasts).map(|option| option.selector.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(values: &[&str]) -> Vec<SelectorOption> {
        values
            .iter()
            .map(|value| SelectorOption { value: value[1..].into(), selector: (*value).into() })
            .collect()
    }

    fn button(caption: &str, selectors: &[&str]) -> BlockerButton {
        BlockerButton { caption: caption.into(), selectors: options(selectors) }
    }

    #[test]
    fn confirmations_and_errors_stay_open() {
        for (text, alerts, caption, stays) in [
            ("Spring sale. Ten per cent off", false, "No thanks", false),
            ("Want our newsletter? Remove ads for free", false, "Close", false),
            ("We use cookies to find errors", true, "Confirm my choices", false),
            ("Error: your cookies could not be ordered", false, "Close", true),
            ("Something went wrong", false, "OK", true),
            ("We couldn’t save your order", false, "OK", true),
            ("Are you sure?", false, "Cancel", true),
            ("Delete this project?", false, "Cancel", true),
            ("Three drafts", false, "Discard", true),
            ("Ikke på lager", true, "Lukk", true),
        ] {
            let blocker = Blocker {
                text: text.into(),
                alerts,
                buttons: vec![button(caption, &[])],
                ..Default::default()
            };
            assert_eq!(blocker.judge(&Redactor::default()).objection.is_some(), stays, "{text}");
        }
    }

    #[test]
    fn the_suggestion_skips_generated_names_and_buttons_that_do_not_close() {
        let blocker = Blocker {
            selectors: options(&["#radix-:r2a:", ".is-open", ".survey"]),
            buttons: vec![button("Start", &["#start"]), button("Not now", &[".css-1x2y3z", ".later"])],
            ..Default::default()
        };
        let expected = Dismissal { overlay: ".survey".into(), close: ".later".into() };
        assert_eq!(blocker.judge(&Redactor::default()).suggestion, expected);
    }
}
