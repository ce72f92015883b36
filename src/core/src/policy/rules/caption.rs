//! A changed caption is judged by what the control does, unless it is one that must never be tried.

use super::expectation::says;
use super::{Objection, Pairing};
use crate::fingerprint::perceived::Aspect;
use crate::fingerprint::{Facet, Kind};
use crate::locator::TextMatch;
use crate::policy::demands::{Demand, demands};
use crate::policy::markup::Fate;
use crate::policy::usage::Usage;
use crate::snapshot::Node;
use crate::snapshot::generated::steadied;
use crate::wording::{
    Change, became_broken, became_destructive, identifier_words, is_destructive, is_number, is_opposite,
    listed, lost_a_symbol, template, words,
};

/// What an element was called, and what it is called now.
pub(super) struct Wording<'p> {
    old: &'p str,
    new: &'p str,
}

impl Wording<'_> {
    pub fn change(&self, pairing: &Pairing) -> String {
        format!("the {} \"{}\" is now \"{}\"", pairing.noun(), self.old, self.new)
    }

    /// Whether it was the text that a locator wants, and only its letter case or punctuation changed.
    /// In content, unlike a caption, the accents and the joints inside a word are part of what it says.
    pub fn is_respelling_of(&self, wanted: &TextMatch, is_content: bool) -> bool {
        let spelling = |text: &str| {
            let words = text.split(' ').map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
            let words = words.filter(|word| !word.is_empty());
            Vec::from_iter(words.map(|word| word.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-")))
        };
        wanted.matcher()(self.old)
            && template::fits(self.old, self.new)
            && (!is_content || spelling(self.old) == spelling(self.new))
    }
}

fn selected_texts(pairing: &Pairing) -> impl Iterator<Item = TextMatch> {
    demands(&pairing.look_up().chain).filter(Demand::is_own).filter_map(|it| it.text())
}

/// The name that the locator went by and its successor, if it no longer holds.
pub(super) fn selected_wording<'p>(pairing: &'p Pairing) -> Option<Wording<'p>> {
    let (recorded, candidate) = (pairing.recorded(), pairing.candidate());
    let mut unmet = selected_texts(pairing).filter(|it| recorded.list.is_none() && !says(candidate.node, it));
    unmet.find_map(|wanted| {
        let old = recorded.names().find(|name| wanted.matcher()(name))?;
        let new = candidate.names().filter(|new| recorded.names().all(|name| name != *new));
        Some(Wording { old, new: new.min_by_key(|new| (!template::fits(old, new), !new.contains(old)))? })
    })
}

/// The two captions if they differ, and else the name that the locator went by.
pub(super) fn new_wording<'p>(pairing: &'p Pairing) -> Option<Wording<'p>> {
    let (recorded, candidate) = (pairing.recorded(), pairing.candidate());
    // A sign such as `×` that is now drawn as an icon was only a picture of the name.
    let is_compared = |name: &&str| candidate.is_written || name.contains(char::is_alphanumeric);
    let old = recorded.names().find(is_compared).or(recorded.caption())?;
    let captions = Wording { old, new: candidate.caption()? };
    // A caption such as a user's name differs from run to run.
    let varies = recorded.perceived.as_ref().is_some_and(|perceived| {
        let aspect = if candidate.is_written { Aspect::Text } else { Aspect::Name };
        template::has_gap(perceived.recorded(aspect))
            && perceived.holds(aspect, &[candidate.node])
            && selected_texts(pairing).all(|wanted| says(candidate.node, &wanted))
            && !became_broken(captions.old, captions.new)
            // A time on a control is a gap from the start, yet booking 10:30 is not booking 11:30.
            && (steadied(captions.old).is_none() || perceived.recorded(aspect).contains(template::ANY))
    });
    Some(captions)
        .filter(|it| it.old != it.new && !varies && recorded.list.is_none())
        .or_else(|| selected_wording(pairing))
}

fn numbers(text: &str) -> Vec<String> {
    words(text).into_iter().filter(|word| is_number(word)).collect()
}

/// A number in the text that the locator selects by, which the element no longer shows.
fn lost_number(pairing: &Pairing) -> Option<String> {
    let node = pairing.contender.node;
    let shown = || numbers(&format!("{} {} {}", node.name(), node.label(), node.text()));
    let is_own = |wanted: &str| {
        let first_word = words(wanted).into_iter().find(|word| !is_number(word));
        pairing.recorded().names().any(|name| {
            first_word.as_ref().map_or_else(|| name.contains(wanted), |word| words(name).contains(word))
        })
    };
    selected_texts(pairing).filter(|wanted| !says(node, wanted)).find_map(|wanted| {
        let text = match wanted {
            TextMatch::Literal { text, .. } => text,
            // Digits in a class or a repetition are syntax.
            TextMatch::Pattern { source, .. } => {
                source.split(['[', ']', '{', '}']).step_by(2).collect::<Vec<_>>().join(" ").replace('\\', "")
            }
        };
        let unmasked = text.split(['‹', '›']).step_by(2).collect::<Vec<_>>().join(" ");
        numbers(&unmasked).into_iter().find(|number| is_own(&text) && !shown().contains(number))
    })
}

/// Whether only numbers that count something differ, as in `Show 12 results`.
fn is_recounted(old: &str, new: &str) -> bool {
    let (old, new): (Vec<_>, Vec<_>) = (old.split(' ').collect(), new.split(' ').collect());
    let is_count = |words: &[&str], at: usize| {
        words[at].bytes().all(|byte| byte.is_ascii_digit())
            && words.get(at + 1).is_some_and(|noun| noun.chars().filter(|c| c.is_lowercase()).count() > 3)
    };
    let keeps_numbers = |at: usize| numbers(old[at]) == numbers(new[at]);
    old.len() == new.len()
        && (0..old.len()).all(|at| keeps_numbers(at) || (is_count(&old, at) && is_count(&new, at)))
}

/// Whether the text is a value that the test looks at, and not a caption.
fn is_value(pairing: &Pairing) -> bool {
    let (recorded, usage) = (pairing.recorded(), pairing.usage());
    let is_content = recorded.kind == Kind::Plain && (usage.is_check() || pairing.look_up().passes_through());
    is_content || (usage == Usage::WholeText && !recorded.kind.is_field())
}

/// No effect can vouch for a caption that is broken, opposite, destructive or about another number.
pub fn never_tried(pairing: &Pairing) -> Option<Objection> {
    if let Some(number) = lost_number(pairing) {
        let candidate = pairing.candidate().description();
        let detail = format!("the locator names the number {number}, which {candidate} does not show");
        return Some(Objection::refuse("selected-value", detail));
    }
    if let (None, Some(new)) = (pairing.recorded().caption(), pairing.candidate().caption())
        && is_destructive(new)
        && !is_value(pairing)
        && !pairing.is_backed_by(&["icon", "class", "hint"], 0.1)
    {
        return Some(Objection::refuse(
            "meaning-changed",
            format!("it had no words, and now says \"{new}\""),
        ));
    }
    let Wording { old, new } = new_wording(pairing).filter(|_| !is_value(pairing))?;
    let refuse = |rule, what| Some(Objection::refuse(rule, format!("{what}: \"{old}\" became \"{new}\"")));
    let (old_numbers, new_numbers) = (numbers(old), numbers(new));
    let is_record_link =
        pairing.is_backed_by(&["link"], 0.9) && pairing.recorded().all(Facet::Text).count() > 1;
    let has_other_number = old_numbers.iter().any(|it| !new_numbers.contains(it))
        && new_numbers.iter().any(|it| !old_numbers.contains(it))
        && steadied(new).is_none_or(|steady| steady != old)
        && !is_recounted(old, new)
        && !is_record_link;
    match () {
        () if became_broken(old, new) => refuse("broken-text", "its caption is broken"),
        () if is_opposite(old, new) || has_other_number => refuse("meaning-changed", "its meaning changed"),
        () if became_destructive(old, new) => refuse("meaning-changed", "it has become destructive"),
        () => None,
    }
}

/// Whether the words may name another record or notice, which would have much the same effect.
fn may_be_data(pairing: &Pairing) -> bool {
    let node = pairing.contender.node;
    let row = node.lineage().take(5).find(|it| it.role() == "row");
    let has_other_rows = row.and_then(Node::parent).is_some_and(|it| it.children().nth(2).is_some());
    let is_control = node.lineage().take(3).any(|it| Kind::of(it) == Kind::Button);
    (has_other_rows && pairing.recorded().twins == 0)
        || (!is_control && pairing.losses().iter().any(|(_, it)| it.fate != Fate::Renamed))
}

/// A caption may be in any language, and the markup mostly says in English that a control destroys.
fn is_marked_as_a_threat(pairing: &Pairing) -> bool {
    const FACETS: [Facet; 4] = [Facet::Id, Facet::TestId, Facet::Class, Facet::Icon];
    let warns = |name: &str| {
        let words = identifier_words(name);
        is_destructive(&words.join(" "))
            || words.iter().any(|word| listed("danger destructive clear reset", word))
    };
    FACETS.into_iter().flat_map(|facet| pairing.candidate().all(facet)).any(|it| warns(&it.value))
        && !FACETS.into_iter().flat_map(|facet| pairing.recorded().values(facet)).any(warns)
}

/// Other words on the control in the old one's place: a step is tried, and a check or a field is proposed.
pub fn relabelled(pairing: &Pairing) -> Option<Objection> {
    let (recorded, candidate, contender) = (pairing.recorded(), pairing.candidate(), pairing.contender);
    if pairing.is_version_1() || recorded.list.is_some() || is_value(pairing) {
        return None;
    }
    if let (Some(old), None) = (recorded.caption(), candidate.caption()) {
        let change = format!("the {} \"{old}\" has no name any more", pairing.noun());
        return Some(Objection::ask("name-lost", &change, false));
    }
    let wording = new_wording(pairing)?;
    let Wording { old, new } = wording;
    let is_caption = Some(old) == recorded.caption();
    // A caption may move into a tooltip, and a tooltip into the caption.
    let change = super::meaning::change(pairing).filter(|_| is_caption).unwrap_or(Change::between(old, new));
    let is_steadied = steadied(new).is_some_and(|steady| steady == old);
    let has_lost_symbol = lost_a_symbol(old, new) && Change::between(old, new) == Change::None;
    if is_steadied || (change == Change::None && !has_lost_symbol) {
        return None;
    }
    // A link with other words and another address is the next one, wherever it stands.
    let is_in_its_place = contender.stands_in_its_place() && contender.reading("link").against < 1.0;
    let is_itself = change <= Change::Reworded
        || is_in_its_place
        || contender.kept_identifier()
        || pairing.is_backed_by(&["respelling"], 1.0);
    if !is_itself && !pairing.is_pick {
        return Some(Objection::refuse(
            "meaning-changed",
            format!("its meaning changed: \"{old}\" became \"{new}\""),
        ));
    }
    // An effect does not show the amount in `Send 10 credits`, and one that went may have failed to show.
    let is_count = |text: &str| text.starts_with(char::is_numeric);
    let keeps_numbers =
        numbers(old).iter().all(|it| numbers(new).contains(it)) || (is_count(old) && is_count(new));
    // Without the classes that its fellows still have, it may be another kind of thing.
    let is_tried = is_itself
        && contender.reading("class").against < 1.0
        && keeps_numbers
        && !pairing.usage().is_check()
        && !recorded.kind.is_field()
        && !is_marked_as_a_threat(pairing)
        && (change <= Change::Reworded || !may_be_data(pairing));
    Some(Objection::ask("reworded", &wording.change(pairing), is_tried))
}

#[cfg(test)]
mod tests {
    use crate::fixture::{Case, text, verdicts};
    use crate::locator::Link;

    fn bar(marks: &str, caption: &str) -> String {
        format!(
            "<h1>Trip</h1><div><button>Map</button><button {marks} data-testid=main>{caption}</button><button>Help</button></div>"
        )
    }

    fn relabel(title: &'static str, old: &str, new: &str) -> Case {
        Case::new(title, bar("it id=it", old), bar("it", new))
    }

    fn spoil(title: &'static str, old: &str, new: &str) -> Case {
        Case::new(title, bar("it id=it", old), bar("", new))
    }

    fn named(name: &str) -> Link {
        Link::Role { role: "button".into(), name: Some(text(name)), states: Default::default() }
    }

    #[test]
    fn a_relabelled_step_is_tried_and_a_check_or_field_is_proposed() {
        let field = |label| format!("<h1>Trip</h1><label>{label} <input it name=to></label>");
        let crew = |marks, name| {
            format!(
                "<table><tr><td>Cook<td><a href=/crew/1>Tom</a><tr><td>Mate<td><a {marks} href=/crew/2>{name}</a><tr><td>Pilot<td><a href=/crew/3>Li</a></table>"
            )
        };
        let notice =
            |id, words| format!("<h1>Trip</h1><p it id={id} class=notice>{words}</p><p>Two legs</p>");
        let icon = |title| format!("<h1>Trip</h1><button it class=more title='{title}'>⋯</button>");
        let cases = [
            relabel("other words", "Answer", "Write back").tried_by("reworded"),
            relabel("a synonym", "Sign in", "Log in").tried_by("reworded"),
            relabel("words added", "Save", "Save changes").tried_by("reworded"),
            relabel("in Japanese", "送信", "提出する").tried_by("reworded"),
            relabel("a count of things", "12 trains", "9 trains").tried_by("reworded"),
            relabel("a count that may be an amount", "Book 2 seats", "Book 20 seats").proposed_by("reworded"),
            relabel("an arrow went", "Move ↑", "Move").tried_by("reworded"),
            relabel("letter case and punctuation", "Save as", "SAVE AS…").heals_without_a_flag(),
            relabel("a count that is not named", "Seats (2)", "Seats (3)")
                .by_link(named("Seats"))
                .heals_unasked(),
            relabel("checked", "Answer", "Write back").asserting_visible().proposed_by("reworded"),
            relabel("checked by name", "Answer", "Write back")
                .by_link(named("Answer"))
                .asserting_visible()
                .proposed_by("reworded"),
            relabel("an amount went", "Pay £12", "Pay").proposed_by("reworded"),
            Case::new(
                "unknown words with a warning",
                bar("it id=it", "Maagizo"),
                bar("it id=drop", "Futa maagizo"),
            )
            .proposed_by("reworded"),
            Case::new("a record's name", crew("it id=it", "Ida"), crew("it", "Noor"))
                .by("text=Ida")
                .proposed_by("reworded"),
            Case::new(
                "a notice for another",
                notice("tip", "Seats are free"),
                notice("offer", "Voucher applied"),
            )
            .by("#tip")
            .proposed_by("reworded"),
            relabel("letter case, in a check", "Save as", "Save As")
                .by("text='Save as'")
                .asserting_visible()
                .flagged_by("selected-text"),
            Case::new(
                "a sign is now drawn",
                bar("it id=it aria-label=Close", "×"),
                bar("it aria-label=Close", "<svg></svg>"),
            )
            .heals_unasked(),
            relabel("its name went", "Answer", "<i class=reply></i>").proposed_by("name-lost"),
            Case::new("a field", field("Town"), field("Destination")).filling().proposed_by("reworded"),
            Case::new("a tooltip", icon("More"), icon("Extras")).by("[title=More]").tried_by("reworded"),
            Case::new("a tooltip that is not named", icon("More"), icon("Extras")).heals_unasked(),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }

    #[test]
    fn some_captions_are_never_tried() {
        let cases = [
            spoil("a failed value", "Pay £12", "Pay £NaN").fails_by("broken-text"),
            spoil("a message key", "Find trains", "search.submit").fails_by("broken-text"),
            spoil("another amount", "Pay £12", "Pay £0").fails_by("meaning-changed"),
            spoil("another sign", "Add 12", "Add -12").fails_by("meaning-changed"),
            spoil("a named count", "Seats (2)", "Seats (3)")
                .by_link(named("Seats (2)"))
                .fails_by("selected-value"),
            spoil("a count in a pattern", "Seats (2)", "Seats (0)")
                .by(r"text=/Seats \(2\)/")
                .fails_by("selected-value"),
            spoil("a flipped symbol", "Earlier ◀", "Earlier ▶").fails_by("meaning-changed"),
            spoil("a flipped order", "Bern – Graz", "Graz – Bern").fails_by("meaning-changed"),
            spoil("an opposite", "Einchecken", "Auschecken").fails_by("meaning-changed"),
            spoil("a noun that gained an end", "Alerts", "Mute alerts").fails_by("meaning-changed"),
            spoil("a threat", "Billets", "Supprimer les billets").fails_by("meaning-changed"),
            Case::of_version_1(
                "a flipped symbol, in version 1",
                bar("it id=it", "Sort ↑"),
                bar("", "Sort ↓"),
            )
            .fails_by("meaning-changed"),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }
}
