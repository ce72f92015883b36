//! Values that a build tool, a framework or a server made up, and that differ on the next run.

use std::sync::LazyLock;

use regex::{Captures, regex};

/// Prefixes that frameworks put before a hash.
const HASH_PREFIXES: [&str; 8] = ["css-", "sc-", "jsx-", "svelte-", "astro-", "emotion-", "ng-tns-", "_ng"];

/// Prefixes that frameworks put before a counter.
const COUNTER_PREFIXES: &str = "ember mui- jss ext- gwt-uid- ui-id- mat- cdk- react- rc_ rc- headlessui- radix- \
    downshift- el-id- yui_ j_id pv_id_ pr_id_ v- input-v- makeStyles- __BVID__ mce_ mceu_ uid- uid_ tippy-";

/// Words that, as a class or the end of one, say what state an element is in.
const STATES: &str = "active inactive selected unselected current checked unchecked open opened closed expanded \
    collapsed disabled enabled focus focused focusing hover hovered pressed visible invisible hidden show shown \
    showing loading loaded busy dirty pristine touched untouched valid invalid highlighted dragging animating";

/// Whether an id, a class or a URL segment looks made by a program.
pub fn looks_generated(token: &str) -> bool {
    let has_digit = token.bytes().any(|byte| byte.is_ascii_digit());
    let is_react_id = |open: &str, close: char| token.contains(open) && token.ends_with(close);
    if is_react_id(":r", ':') || is_react_id(":R", ':') || is_react_id("«", '»') || is_react_id("_r_", '_')
    {
        return true;
    }
    if let Some(rest) = HASH_PREFIXES.iter().find_map(|prefix| token.strip_prefix(prefix)) {
        let capitals = rest.bytes().any(|byte| byte.is_ascii_uppercase());
        if has_digit || capitals || rest.bytes().filter(|byte| is_vowel(*byte)).count() * 4 < rest.len() {
            return true;
        }
    }
    (has_digit && COUNTER_PREFIXES.split(' ').any(|prefix| token.starts_with(prefix)))
        || (has_digit && token.bytes().all(|byte| !byte.is_ascii_alphabetic()) && token.is_ascii())
        || token.split(|c: char| !c.is_ascii_alphanumeric()).any(is_random)
}

/// A name without the hashes that a build puts into it: `Toast_ok` of `Toast_ok__3xK9a`.
pub fn without_hash(name: &str) -> String {
    // The hashes of CSS modules are too short to look random, and are known by their place.
    let name = regex!(r"^(_.+)_[a-z\d]{5}_\d+$|^([^_]+_[^_]+)__[\w-][A-Z\d_-].{3}$").replace(name, "$1$2");
    let kept = |found: &Captures| {
        let (joint, part) = (&found[1], &found[2]);
        let is_short =
            joint.ends_with('_') && part.len() == 5 && regex!(r"\d|[a-z][A-Z].*[A-Z]").is_match(part);
        if part.is_ascii() && (is_short || is_hash(part)) { String::new() } else { found[0].to_owned() }
    };
    regex!(r"(-sc-|[_-]+)([^_-]+)(?:-\d+$)?").replace_all(&name, kept).into()
}

/// Whether a tool made up the whole of a token, so that it says nothing. `order-8841` says which order.
pub fn is_made_up(token: &str) -> bool {
    let is_counter = COUNTER_PREFIXES.split(' ').chain(HASH_PREFIXES).any(|prefix| token.starts_with(prefix));
    let is_word = |part: &str| {
        !part.is_ascii() || (part.len() > 2 && !is_hash(part) && part.contains(char::is_alphabetic))
    };
    looks_generated(token)
        && token.contains(char::is_alphabetic)
        && (is_counter || !token.split(|c: char| !c.is_alphanumeric()).any(is_word))
}

/// Whether letters and digits say nothing, where `order8841` says which order.
fn is_hash(part: &str) -> bool {
    let is_numbered_word = regex!(r"^[A-Za-z][a-z]{2,}\d+$").is_match(part) && regex!("[g-z]").is_match(part);
    is_random(part) && part.contains(char::is_alphabetic) && !is_numbered_word
}

fn is_vowel(byte: u8) -> bool {
    matches!(byte.to_ascii_lowercase(), b'a' | b'e' | b'i' | b'o' | b'u' | b'y')
}

/// Whether a run of ASCII letters and digits reads as a hash or a serial number, and not as words.
fn is_random(part: &str) -> bool {
    let bytes = part.as_bytes();
    if bytes.len() < 4 {
        return false;
    }
    let count = |test: fn(&u8) -> bool| bytes.iter().filter(|byte| test(byte)).count();
    let switches = |test: fn(&u8) -> bool| bytes.windows(2).filter(|w| test(&w[0]) != test(&w[1])).count();
    let digits = count(u8::is_ascii_digit);
    if digits == 0 {
        // Such as `kQzXbF`: no camelCase name changes case this often with so few vowels.
        let is_choppy = switches(u8::is_ascii_uppercase) * 2 >= bytes.len() && bytes.len() >= 5;
        return is_choppy && count(u8::is_ascii_uppercase) >= 2 && count(|b| is_vowel(*b)) * 4 <= bytes.len();
    }
    let is_hex = bytes.len() >= 6 && count(u8::is_ascii_hexdigit) + 1 >= bytes.len() && digits >= 2;
    let is_mixed = match switches(u8::is_ascii_digit) {
        0 | 1 => false,
        2 => bytes.len() >= 5 && count(|b| is_vowel(*b)) * 4 < bytes.len() - digits,
        _ => true,
    };
    digits >= 4 || is_hex || is_mixed
}

/// Whether a word of a text is a time, a date, a serial number or a token.
fn is_passing(word: &str) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let is_time = word
        .as_bytes()
        .windows(3)
        .any(|it| it[0].is_ascii_digit() && it[1] == b':' && it[2].is_ascii_digit());
    let is_token = |part: &str| {
        part.len() >= 6 && part.bytes().any(|byte| byte.is_ascii_alphabetic()) && is_random(part)
    };
    digits >= 7
        || is_time
        || (digits >= 4 && word.matches('/').count() == 2)
        || (digits > 0 && word.split(|c: char| !c.is_ascii_alphanumeric()).any(is_token))
}

/// `text` with `0` for each word that will differ on the next run. `None` if it has no such word.
pub fn steadied(text: &str) -> Option<String> {
    let steady = || {
        text.split(' ').map(|word| if is_passing(word) { "0" } else { word }).collect::<Vec<_>>().join(" ")
    };
    (text.bytes().any(|byte| byte.is_ascii_digit()) && text.split(' ').any(is_passing)).then(steady)
}

/// Whether a class says what state an element is in, and not what it is.
pub fn is_state_class(class: &str) -> bool {
    let last = class.rsplit(['-', '_']).next().unwrap_or(class);
    static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| STATES.split(' ').collect());
    class.starts_with("is-")
        || class.starts_with("has-")
        || WORDS.iter().any(|state| state.eq_ignore_ascii_case(last))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_counters_and_serial_numbers_are_generated() {
        let tokens = "css-1x2y3z sc-bdVaJa kQzXbF Button_root__3xK9a :r1: radix-:r2a: «r3» _r_1f_ ember412 \
            mui-7 mat-input-0 8841 42 order-20261225 550e8400-e29b-41d4-a716-446655440000 a3f9c2e1 2026-12-25";
        for token in tokens.split(' ') {
            assert!(looks_generated(token), "{token}");
        }
    }

    #[test]
    fn names_that_people_chose_are_not_generated() {
        let tokens = "save tab-1 tab-12 f1a next2 col-md-6 h1 btn-primary firstName exampleInputEmail1 d4-dialog \
            button-OK input-host-Gap-Open oauth2login address2 css-editor bg-gray-500 MuiButton-root 订单 facade";
        for token in tokens.split(' ') {
            assert!(!looks_generated(token), "{token}");
        }
    }

    #[test]
    fn a_hash_is_taken_out_and_the_words_around_it_stay() {
        for (name, plain) in [
            ("Toast_ok__3xK9a", "Toast_ok"),
            ("Toast_ok__aBcde", "Toast_ok"),
            ("_ok_qwert_12", "_ok"),
            ("page-module__E0k7J2__failed", "page-module__failed"),
            ("Toast__Title-sc-1x2y3z-0", "Toast__Title"),
            ("card__title", "card__title"),
            ("order-8841", "order-8841"),
        ] {
            assert_eq!(without_hash(name), plain);
        }
    }

    #[test]
    fn times_and_tokens_in_text_are_steadied_but_amounts_are_not() {
        assert_eq!(steadied("Run 1798208398611 at 9:41 on 1/5/2026, a3f9c2e1").unwrap(), "Run 0 at 0 on 0 0");
        assert_eq!(steadied("Order 1001: 3 items, $1,250.00"), None);
    }

    #[test]
    fn state_classes_are_told_from_kinds() {
        assert!(
            ["active", "tab-handle-selected", "is-open", "btn--disabled"].into_iter().all(is_state_class)
        );
        assert!(!["tab-handle", "open-file", "selector"].into_iter().any(is_state_class));
    }
}
