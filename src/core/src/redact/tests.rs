use super::*;
use crate::fixture::Page;

fn after_typing(values: &[&str]) -> Redactor {
    let mut redactor = Redactor::default();
    values.iter().for_each(|value| redactor.note_typed(value, false));
    redactor
}

#[test]
fn typed_values_become_the_same_placeholders_on_every_run() {
    let masked = |name: &str| after_typing(&["Oslo", name]).text(&format!("{name} from OSLO")).into_owned();
    assert_eq!(masked("Kari 81x"), "‹typed 2› from ‹typed 1›");
    assert_eq!(masked("Åse 07q"), "‹typed 2› from ‹typed 1›");
}

#[test]
fn masked_addresses_stay_distinguishable() {
    let redactor = Redactor::default();
    let (first, second) = (redactor.text("to a@example.com."), redactor.text("to b@example.com."));
    assert!(first.starts_with("to ‹e-mail ") && first.ends_with("›."), "{first}");
    assert_ne!(first, second);
}

#[test]
fn a_selector_keeps_its_ids_and_loses_its_typed_text() {
    let chain = Chain::from(Link::selector(r#"#admin li:has-text("admin")"#));
    assert_eq!(after_typing(&["admin"]).chain(&chain).to_string(), r#"#admin li:has-text("‹typed 1›")"#);
}

#[test]
fn typing_a_confirmation_word_does_not_hide_a_destructive_button() {
    assert_eq!(after_typing(&["DELETE"]).text("Delete account"), "Delete account");
}

fn after_pressing(keys: &str) -> Redactor {
    let mut redactor = Redactor::default();
    keys.split(' ').for_each(|key| redactor.note_key(key, false));
    redactor
}

fn masked(redactor: &Redactor, html: &str) -> Snapshot {
    let mut snapshot = Page::new(html).0;
    redactor.snapshot(&mut snapshot);
    snapshot
}

#[test]
fn a_typed_value_is_masked_however_the_page_groups_it() {
    for (typed, shown) in [
        ("4012888888881882", "4012 8888 8888 1882"),
        ("4012 8888 8888 1882", "4012888888881882"),
        ("5550104477", "555) 010-4477"),
        ("no9386011117948", "NO93 8601 1117 948"),
        ("abcdwxyz", "ABCD-WXYZ"),
    ] {
        let text = after_typing(&[typed]).text(&format!("({shown}.")).into_owned();
        assert!(regex::regex!(r"^\(‹typed 1 [a-p]{3}›\.$").is_match(&text), "{text}");
    }
}

#[test]
fn a_typed_amount_with_its_point_misplaced_is_masked_differently() {
    let redactor = after_typing(&["123456"]);
    assert_ne!(redactor.text("1,234.56"), redactor.text("123.456"));
    assert_eq!(redactor.text("91,234.56"), "91,234.56");
}

#[test]
fn keys_are_masked_as_the_text_that_they_spell() {
    for (keys, shown, masked) in [
        ("o s l o", "to Oslo", "to ‹keys 1›"),
        ("Shift+KeyO KeyS x Backspace Shift l o Enter", "Oslo osl", "‹keys 1› osl"),
        ("Digit4 Numpad2 Shift+Digit1 Minus Space +", "42!- +", "‹keys 1›"),
        ("a n n Tab b o b Tab a n n", "bob and ann", "‹keys 2› and ‹keys 1›"),
        ("Control+a ArrowDown Enter j", "Enter a j", "Enter a j"),
    ] {
        assert_eq!(after_pressing(keys).text(shown), masked);
    }
}

#[test]
fn keys_leave_the_numbers_of_typed_values_as_stored_keys_have_them() {
    let mut redactor = after_pressing("a n n");
    redactor.note_typed("Oslo", false);
    assert_eq!(redactor.text("ann in Oslo"), "‹keys 1› in ‹typed 1›");
}

#[test]
fn a_code_entered_one_digit_to_a_field_is_a_secret() {
    let mut redactor = Redactor::default();
    ["4", "8", "8", "9", "1", "3"].iter().for_each(|digit| redactor.note_typed(digit, true));
    assert!(redactor.knows_secrets());
    assert_eq!(redactor.without_secrets("Enter 488913"), "Enter ‹keys 1›");
}

#[test]
fn a_secret_spread_over_elements_or_named_beside_it_is_in_no_string_of_the_snapshot() {
    let words = "ridge maple cannon velvet orbit tiny harvest puzzle lemon swift anchor dune";
    let each = |parts: &str, html: &str| parts.split(' ').map(|it| html.replace('*', it)).collect::<String>();
    for (secret, html) in [
        (words, each(words, "<li><button title='Copy *'><b>1.</b> *</button></li>")),
        ("4012 8888 1881", format!("<button>{}</button>", each("4012 8888 8888 1881", "<span>*</span> "))),
        ("555 010 4477", format!("<p>{}</p>", each("555 010 4477", "<span>*</span>"))),
        ("3fa85f64 2c963f66afa6", "<dt>API key<dd><code>3fa85f64-5717-4562-b3fc-2c963f66afa6</code>".into()),
    ] {
        let stored = masked(&after_typing(&["5550104477"]), &html).to_text();
        assert!(!secret.split(' ').any(|part| stored.contains(part)), "{stored}");
    }
}

#[test]
fn tags_cells_and_classes_that_resemble_a_secret_stay() {
    let tags = "rust java perl ruby swift kotlin scala elixir julia dart lisp forth cobol";
    for html in [
        tags.split(' ').map(|tag| format!("<li>{tag}</li>")).collect(),
        "<table><tr aria-label=Sales><td>4012<td>8888<td>8888<td>1881</table>".into(),
        format!("<p class='{tags}'>a</p><p class=_1aQ3cZ7dK5eX9fB2gH8iM0>b</p>"),
    ] {
        assert_eq!(masked(&Redactor::default(), &html), Page::new(&html).0);
    }
}

#[test]
fn masked_secrets_tell_rows_apart_and_match_the_locator_that_names_them() {
    let redactor = Redactor::default();
    for [one, other] in [
        ["4012 8888 8888 1881", "4111 1111 1111 1111"],
        ["zq_live_4eC39HqLyjWDarjtT1zdp7dc", "zq_live_7hB21KxPwnRTbqmvY5sfj3ge"],
    ] {
        let mask = redactor.text(one);
        assert_ne!(mask, redactor.text(other));
        assert_eq!(redactor.text(&mask), mask);
        let chain = redactor.chain(&Link::selector(format!("tr:has-text('{one}')")).into());
        assert_eq!(chain.to_string(), format!("tr:has-text('{mask}')"));
    }
}

#[test]
fn a_locator_with_a_fresh_key_is_filed_as_one_with_a_generated_id() {
    let selector = "[data-key='zq_live_4eC39HqLyjWDarjtT1zdp7dc'] ._1aQ3cZ7dK5eX9fB2gH8iM0";
    let masked = Redactor::default().chain(&Link::selector(selector).into()).to_string();
    assert_eq!(without_ids(&masked), without_ids(selector));
    assert!(!masked.contains("4eC39") && masked.ends_with("._1aQ3cZ7dK5eX9fB2gH8iM0"), "{masked}");
}

#[test]
fn shapes_can_be_switched_off() {
    let redactor = Redactor::new(Redact { secrets: false, ..Redact::default() });
    assert_eq!(redactor.text("4012 8888 8888 1881"), "4012 8888 8888 1881");
}
