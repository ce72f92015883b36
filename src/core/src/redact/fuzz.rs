//! Seeded random text: no secret gets through, and nothing else is touched.

use proptest::prelude::*;

use super::*;

/// Few letters, so that values overlap; among them some that change length with their case.
const LETTERS: &str = "[abAİß1é😀 ]";

fn text(lengths: &str) -> impl Strategy<Value = String> + use<> {
    prop::string::string_regex(&format!("{LETTERS}{lengths}")).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_password_is_masked_whatever_surrounds_it_and_whatever_else_was_typed(
        password in "[ab1é]{7,30}",
        others in prop::collection::vec(prop_oneof!["[ab1]{3,4}".boxed(), text("{1,30}").boxed()], 0..4),
        (before, after) in (text("{0,4}"), text("{0,4}")),
    ) {
        let mut redactor = Redactor::default();
        others.iter().for_each(|value| redactor.note_typed(value, false));
        redactor.note_typed(&password, true);
        let shown = format!("{before}{password}{after}");
        let selector = redactor.chain(&Link::selector(format!("[title={shown}]")).into()).to_string();
        for masked in [&*redactor.text(&shown), &*redactor.without_secrets(&shown), &selector] {
            prop_assert!(!masked.contains(&password), "{masked}");
        }
    }

    #[test]
    fn any_text_can_be_masked(pieces in prop::collection::vec("(4012 8888 8888 1881|token|PIN|[ .:_é‹›😀-]|[a-z]{3} |[0-9A-Za-z]{1,24}){0,14}", 0..5)) {
        let mut redactor = Redactor::default();
        redactor.note_typed("40128888", false);
        let html: String = pieces.iter().map(|piece| format!("<b>{piece}</b>")).collect();
        let mut snapshot = crate::fixture::Page::new(&html).0;
        redactor.snapshot(&mut snapshot);
        prop_assert!(!snapshot.to_text().contains(" 4012 8888 "));
    }

    #[test]
    fn a_random_key_is_masked(key in "[0-9A-Za-z]{40}|[0-9a-f]{32}") {
        let shown = format!("Copy {key} now");
        prop_assert!(!Redactor::default().text(&shown).contains(&key[..12]));
    }

    #[test]
    fn text_without_a_typed_value_stays_as_it_is(typed in "[xyz]{1,9}", shown in text("{0,20}")) {
        let mut redactor = Redactor::default();
        redactor.note_typed(&typed, true);
        prop_assert_eq!(redactor.text(&shown), shown.as_str());
    }

    #[test]
    fn a_page_key_holds_no_credentials_host_or_query(
        path in "(/[a-cé%.:@~!]{0,4}){0,3}",
        query in "(\\?[/=&?:a]{0,4}SECRET[/=&a]{0,3})?",
        fragment in "(#!?(/[a-c]{0,3}){0,2}[?&;]a=SECRET)?",
    ) {
        let key = page_key(&format!("https://me:SECRET@SECRET.example:81{path}{query}{fragment}"), &Redactor::default());
        prop_assert!(key.starts_with('/') && !key.contains("SECRET"), "{key}");
    }

    #[test]
    fn taking_ids_out_leaves_none_and_is_done_in_one_pass(text in "([0-9]|[a-g]|[-#é ]){0,50}") {
        let once = without_ids(&text);
        prop_assert_eq!(ids_in(&once).next(), None);
        prop_assert_eq!(without_ids(&once), once.as_str());
    }
}
