//! What a look-up changes about the weighing of evidence.

use crate::fingerprint::clue::Clue;
use crate::fingerprint::kind::unit;
use crate::fingerprint::own::shown_texts;
use crate::fingerprint::portrait::Portrait;
use crate::fingerprint::shortlist::Wanted;
use crate::fingerprint::surroundings::{dialog, dialog_title, widget};
use crate::fingerprint::{Facet, Fingerprint, Kind, picture};
use crate::locator::TextMatch;
use crate::look_up::LookUp;
use crate::snapshot::Node;
use crate::verdict::Bounds;
use crate::wording::{terms, words};

/// One search for a recorded element.
pub(crate) struct Search<'s> {
    pub recorded: &'s Fingerprint,
    /// The test only looks at the element, so its text may be a value.
    pub may_change_text: bool,
    /// Its text is what an assertion expects, and so no reason to pick an element.
    pub text_is_expected: bool,
    pub visual: bool,
    /// The recorded box, if boxes count.
    pub bounds: Option<Bounds>,
    /// The terms of the recorded caption and aliases.
    pub names: Vec<Vec<String>>,
    /// Each token that only the recorded element had, with its stem.
    pub stems: Vec<(&'s Clue<'static>, Vec<String>)>,
    /// The recorded texts that say which row it is, its name first. The ranking fills them in.
    pub row_keys: Vec<&'s Clue<'static>>,
    locator: String,
}

impl<'s> Search<'s> {
    pub fn new(recorded: &'s Fingerprint, look_up: &LookUp, visual: bool) -> Self {
        let is_expected = |caption: &str| {
            look_up.expected.iter().any(|expected| match expected {
                // The caption may have been cut short, or joined from pieces.
                TextMatch::Literal { text, .. } => {
                    let (expected, caption) = (words(text).concat(), words(caption).concat());
                    !expected.is_empty() && (caption.contains(&expected) || expected.starts_with(&caption))
                }
                pattern => pattern.matcher()(caption),
            })
        };
        let shows_value = !recorded.kind.is_field() && !recorded.unwritten && !look_up.action.acts();
        let text_is_expected = shows_value && recorded.caption().is_some_and(is_expected);
        let own_tokens = recorded.clues.0.iter().filter(|it| it.is_token() && it.holders == 1);
        Self {
            recorded,
            may_change_text: text_is_expected || (!look_up.action.acts() && recorded.kind == Kind::Plain),
            text_is_expected,
            visual,
            bounds: recorded.bounds().filter(|_| visual),
            names: recorded.values(Facet::Caption).chain(recorded.values(Facet::Alias)).map(terms).collect(),
            stems: own_tokens.map(|it| (it, it.stem())).collect(),
            row_keys: Vec::new(),
            locator: look_up.chain.to_string().to_lowercase(),
        }
    }

    pub fn wanted(&self) -> Wanted<'s> {
        Wanted { clues: &self.recorded.clues.0, kind: self.recorded.kind, bounds: self.bounds }
    }

    /// The outermost element that serves the look-up just as `candidate` does, and so is no rival of it.
    pub fn whole_of<'a>(&self, candidate: &Portrait<'a>) -> Node<'a> {
        let node = candidate.node;
        if self.may_change_text || self.recorded.kind == Kind::Plain {
            // Hidden text is read too, and is not clicked.
            let count =
                |it: Node| if self.may_change_text { it.texts().len() } else { shown_texts(it).count() };
            let own = count(node);
            let reads_the_same = |it: &Node| own > 0 && count(*it) == own;
            return candidate.unit.ancestors().take_while(reads_the_same).last().unwrap_or(candidate.unit);
        }
        // A click on a part of a button is a click on the button.
        let is_part = self.recorded.kind == Kind::Button && candidate.kind == Kind::Plain;
        let control = node.ancestors().take(3).find(|it| is_part && Kind::of(*it) == Kind::Button);
        control.map_or(candidate.unit, unit)
    }

    /// From 1 if `node` shows the recorded picture to -1 if it shows another.
    pub fn picture_likeness(&self, node: Node) -> Option<f64> {
        picture::likeness(self.recorded.picture.as_deref(), node.picture()).filter(|_| self.visual)
    }

    /// Whether `node` shows a picture that only the recorded element showed.
    pub fn shows_its_picture(&self, node: Node) -> bool {
        !self.recorded.picture_is_shared && self.picture_likeness(node) > Some(0.5)
    }

    /// Whether, of as many twins as before, only `candidate` is in the recorded widget or dialog.
    pub fn is_in_its_widget(&self, candidate: &Portrait) -> bool {
        let Fingerprint { twins, widget: its_widget, dialog: its_dialog, .. } = self.recorded;
        let is_there = |node: Node| {
            widget(node) == its_widget.as_deref() && dialog(node).map(dialog_title) == its_dialog.as_deref()
        };
        (its_widget.is_some() || its_dialog.is_some())
            && (1..=candidate.twins.len()).contains(twins)
            && is_there(candidate.node)
            && !candidate.twins.iter().any(|twin| is_there(*twin))
    }

    /// Whether the locator names this value, as a whole word.
    pub fn selects_by(&self, value: &str) -> bool {
        let continues = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        !self.locator.is_empty()
            && self.locator.match_indices(&value.to_lowercase()).any(|(at, found)| {
                !self.locator[..at].ends_with(continues)
                    && !self.locator[at + found.len()..].starts_with(continues)
            })
    }
}
