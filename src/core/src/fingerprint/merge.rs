//! Learns from a later green run which of an element's clues vary.

use super::clue::Clue;
use super::key::{Key, Sketch};
use super::{Facet, Fingerprint};
use crate::wording::is_time_span;

const MAX_VARIED: usize = 16;

impl Fingerprint {
    /// What to keep after a green run that captured `later` for the same locator.
    ///
    /// That is `self`, unless something that identifies the element changed for the first time. Then it is
    /// `later`, in which the new values are marked: they count for a candidate that has them, never against
    /// one, and change no file again.
    #[must_use]
    pub fn merged_with(&self, later: &Self) -> Self {
        let nature = |it: &Self| {
            (
                it.kind,
                it.role.clone(),
                it.list.is_some(),
                it.neighbours.is_empty(),
                it.page.platform_version.clone(),
            )
        };
        if nature(self) != nature(later) || (later.leads && !self.leads) {
            return later.clone();
        }
        let (old, new): (Vec<_>, Vec<_>) = (self.keys().collect(), later.keys().collect());
        let is_lost = |key: Key| !new.contains(&key) && !self.varied.holds(key);
        let has_lost = |clue: &Clue| is_lost(clue.key) && !clue.is_passing() && !is_time_span(&clue.value);
        let identifies = |clue: &&Clue| match clue.facet {
            Facet::Class | Facet::Icon => self.caption().is_none(),
            Facet::Hint | Facet::Text => false,
            facet => facet.is_own() || matches!(facet, Facet::Row | Facet::Column | Facet::Section),
        };
        let has_moved = [Facet::Before, Facet::After].into_iter().all(|side| self.all(side).any(has_lost));
        if !(self.clues.0.iter().filter(identifies).any(has_lost)
            || has_moved
            || self.dialog_key().is_some_and(is_lost))
        {
            return self.clone();
        }
        let varied = new.iter().copied().filter(|key| !old.contains(key) || self.varied.holds(*key));
        let varied = Sketch::of(varied, MAX_VARIED);
        Self { varied, perceived: self.perceived.clone(), leads: self.leads, ..later.clone() }
    }

    fn dialog_key(&self) -> Option<Key> {
        self.dialog().map(|title| Key::of(Facet::Section, title))
    }

    fn keys(&self) -> impl Iterator<Item = Key> {
        let clues = self.clues.0.iter().filter(|clue| clue.facet < Facet::Home && clue.facet != Facet::Hint);
        self.dialog_key().into_iter().chain(clues.map(|clue| clue.key))
    }
}

#[cfg(test)]
mod tests {
    use crate::fingerprint::Fingerprint;
    use crate::fixture::{Case, Page};
    use crate::policy::{self, Question, Settings};

    fn recorded(html: &str) -> Fingerprint {
        Case::new("", html, html).fingerprint()
    }

    fn boards(names: [&str; 2], class: &str) -> String {
        let row = |name, owner, mark| {
            format!("<tr><td>{name}<td>{owner}<td><button {mark} class={class}>Open</button>")
        };
        format!("<table>{}{}</table>", row(names[0], "Riga", ""), row(names[1], "Quito", "it"))
    }

    #[test]
    fn a_third_run_with_random_data_changes_nothing() {
        let [first, second, third] = [["calm", "bold"], ["wise", "keen"], ["glad", "neat"]]
            .map(|names| recorded(&boards(names, "open")));
        let merged = first.merged_with(&second);
        assert_ne!(merged, first);
        for later in [&first, &second, &third] {
            assert_eq!(merged.merged_with(later), merged);
        }
    }

    #[test]
    fn a_row_whose_name_varied_is_known_by_its_other_cells() {
        let [first, second] =
            [["calm", "bold"], ["wise", "keen"]].map(|names| recorded(&boards(names, "open")));
        let chosen = |fingerprint: &Fingerprint, later: &Page| {
            let (look_up, settings) = (Case::new("", "", "").by(".open").look_up, Settings::default());
            policy::decide(&Question::new(fingerprint, &later.0, &look_up, &settings)).chosen
        };
        let (merged, later) = (first.merged_with(&second), Page::new(&boards(["glad", "neat"], "go")));
        assert_eq!(chosen(&first, &later), []);
        assert_eq!(chosen(&merged, &later), later.marked("it"));
        // The row beside it kept its name, so this time the names did not vary.
        assert_eq!(chosen(&merged, &Page::new(&boards(["wise", "neat"], "go"))), []);
    }

    #[test]
    fn only_what_identifies_the_element_rewrites_it() {
        let first = recorded("<p>Draft</p><button it id=a class=x>Save</button>");
        assert_eq!(
            first.merged_with(&recorded("<div><p>Note</p><button it id=a class=y>Save</button></div>")),
            first
        );
        let reworded = first.merged_with(&recorded("<p>Draft</p><button it id=a class=x>Store</button>"));
        assert_eq!(reworded.caption(), Some("Store"));
        let field = recorded("<p>Draft</p><input it id=a>");
        assert_eq!(first.merged_with(&field), field);
    }
}
