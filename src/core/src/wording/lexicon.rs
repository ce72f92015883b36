//! What the words of user interfaces mean. Unknown words only ever equal themselves.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{is_number, words};

/// Each group is one meaning. A hyphen joins the words of a phrase.
const SYNONYMS: &str = "login log-in sign-in signin log-on, logout log-out sign-out signout log-off, \
    register sign-up signup create-account create-an-account join, save store, submit send, \
    ok okay confirm, delete remove erase trash, edit modify change, add new create, search find look-up, \
    next continue proceed forward, previous prev back go-back, close dismiss, finish done complete, \
    buy purchase, checkout check-out, cart basket bag, settings preferences options, email e-mail, \
    phone telephone tel, postcode zip postal-code zip-code post-code, username user-name, \
    surname last-name family-name, forename first-name given-name, refresh reload, retry try-again, \
    start begin, show view display, quantity qty, info information, picture image photo, color colour, \
    accept agree, decline reject";

/// Words that a caption can gain or lose and still say the same.
const FILLER: &str = "a an the your my our this to of for please now here and s";

/// Words that turn a caption into another command when it gains or loses them.
const DECISIVE: &str = "not no don t never without un non all every everything permanently forever only as \
    undo cancel stop off next previous anyway later failed failure error unable cannot invalid denied \
    nicht kein keine alle pas tout tous todo todos не все 不 未 非 全 取 لا";

/// Wording that cannot be undone, in several languages.
const DESTRUCTIVE: &str = "delete destroy drop purge wipe revoke discard terminate deactivate uninstall \
    unsubscribe truncate overwrite loschen entfernen supprimer effacer eliminar borrar excluir remover \
    elimina verwijderen usun удалить видалити حذف 삭제";
const DESTRUCTIVE_PHRASES: &str = "cancel order, cancel subscription, cancel account, cancel plan, \
    cancel booking, close account, clear all, clear data, clear history, factory reset, reset all, \
    empty cart, 删 除, 刪 除, 削 除, 移 除";

/// What the buttons of any row begin with, as terms.
const COMMANDS: &str = "add delete edit copy duplicate move show open save cancel close expand collapse";

const TIME_UNITS: &str = "ms s sec second m min minute h hr hour d day week month year yesterday today now";
const TIME_QUALIFIERS: &str = "ago in about almost over less than just a an few";

/// The first word of each group, by its words and hyphenated phrases.
static SENSES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let group = |group: &'static str| {
        let sense = group.split_whitespace().next().unwrap_or_default();
        group.split_whitespace().map(move |word| (word, sense))
    };
    SYNONYMS.split(',').flat_map(group).collect()
});

/// Whether a list of words, separated by spaces, has this one.
pub fn listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|other| other == word)
}

/// Joins phrases, names each known meaning by one word, and drops filler.
pub(super) fn terms(words: Vec<String>) -> Vec<String> {
    let mut terms = Vec::with_capacity(words.len());
    let mut rest = words.as_slice();
    while let Some(word) = rest.first() {
        let phrase = |length: usize| Some((*SENSES.get(rest.get(..length)?.join("-").as_str())?, length));
        let (term, length) = (1..=3).rev().find_map(phrase).unwrap_or((word, 1));
        // A last `A` is a name, as in `Plan A`.
        if !listed(FILLER, term) || (term == "a" && rest.len() == 1) {
            terms.push(term.to_owned());
        }
        rest = &rest[length..];
    }
    if terms.is_empty() { words } else { terms }
}

/// The word that a lone symbol stands for, or else `text`.
pub(super) fn spoken(text: &str) -> &str {
    match text {
        "×" | "✕" | "✖" | "✗" => "close",
        "›" | "→" | ">" | "❯" => "next",
        "‹" | "←" | "<" | "❮" => "previous",
        "−" | "–" => "-",
        _ => text,
    }
}

/// Whether two terms are equal, or the singular and plural of one word.
pub fn same_sense(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    match long.strip_prefix(short) {
        Some("") => true,
        Some("s" | "es") => short.len() > 2 && !is_number(short),
        _ => short.strip_suffix('y').is_some_and(|stem| long.strip_prefix(stem) == Some("ies")),
    }
}

/// Whether gaining or losing this term changes what a caption means.
pub(super) fn is_decisive(term: &str) -> bool {
    listed(DECISIVE, term) || listed(DESTRUCTIVE, term)
}

/// Whether a caption names an action that cannot be undone.
pub fn is_destructive(caption: &str) -> bool {
    let terms = terms(words(caption));
    let sentence = format!(" {} ", terms.join(" "));
    let is_listed = |term: &String| DESTRUCTIVE.split_whitespace().any(|word| words(word) == [term.as_str()]);
    let is_drop_down = sentence.contains(" drop down ") || sentence.contains(" drop file");
    (terms.iter().any(is_listed) && !is_drop_down)
        || DESTRUCTIVE_PHRASES.split(',').any(|phrase| sentence.contains(&format!(" {} ", phrase.trim())))
}

/// Whether a caption is a short command, such as `Move down`.
pub fn is_command(caption: &str) -> bool {
    matches!(&terms(words(caption))[..], [verb] | [verb, _] if listed(COMMANDS, verb))
}

/// Whether a text says only how long something took or how long ago it was.
pub fn is_time_span(text: &str) -> bool {
    let words = words(text);
    let is_unit = |word: &String| {
        let word = word.trim_start_matches(char::is_numeric);
        TIME_UNITS.split(' ').any(|unit| same_sense(unit, word))
    };
    words.iter().any(is_unit)
        && words
            .iter()
            .all(|word| is_unit(word) || word.chars().all(char::is_numeric) || listed(TIME_QUALIFIERS, word))
}

#[cfg(test)]
mod tests {
    use super::{is_destructive, is_time_span};

    #[test]
    fn a_time_span_is_told_from_a_name_with_a_time_in_it() {
        for text in ["5 minutes ago", "less than 5 seconds", "2h 30m", "Just now", "157ms", "in a day"] {
            assert!(is_time_span(text), "{text}");
        }
        for text in ["Day pass", "Order 5", "A few", "Second floor", "12"] {
            assert!(!is_time_span(text), "{text}");
        }
    }

    #[test]
    fn destructive_wording_is_known_in_several_languages() {
        for caption in ["Delete account", "Remove", "Cancel my subscription", "Löschen", "删除订单", "حذف"]
        {
            assert!(is_destructive(caption), "{caption}");
        }
        for caption in ["Cancel", "Save", "Deleted items", "Open drop-down", "Close"] {
            assert!(!is_destructive(caption), "{caption}");
        }
    }
}
