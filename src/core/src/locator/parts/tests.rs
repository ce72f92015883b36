use proptest::prelude::*;

use super::*;
use crate::fixture::seeded;

/// Each part as its kind and the text at its value's place, with `|` between compounds.
fn outline(selector: &str) -> Option<String> {
    let part = |part: &Part| {
        let kind = format!("{:?}", part.requirement);
        format!("{}:{}", kind.split(['(', ' ']).next().unwrap(), &selector[part.value.clone()])
    };
    let compound = |compound: &Compound| Vec::from_iter(compound.parts.iter().map(part)).join(" ");
    Some(Vec::from_iter(Link::selector(selector).compounds()?.iter().map(compound)).join(" | "))
}

#[test]
fn every_syntax_gives_its_parts_and_their_places() {
    for (selector, expected) in [
        ("ul#é > li.md\\:flex[a = 'x]' i]", "Tag:ul Id:é | Tag:li Class:md\\:flex Attribute:'x]'"),
        ("tr:has-text( \"a >> b\" ):not(.x):visible", "Tag:tr Text:\"a >> b\" Not: Other:"),
        (".row >> text=Pay now >> nth=0", "Class:row | Text:Pay now Other:"),
        ("role=button[name=\"Pay\"]", "Role:button Text:\"Pay\""),
        ("data-testid=pay", "Attribute:pay"),
        ("x-a >>> ::-p-aria(Pay now[role=\"button\"])", "Tag:x-a | Text:Pay now Role:\"button\""),
        ("b::-p-text(Pay now)", "Tag:b Text:Pay now"),
        ("//*[@id='a' and contains(text(), \"b\")]/i[2]", "Attribute:'a' Text:\"b\" | Tag:i Other:"),
    ] {
        assert_eq!(outline(selector).as_deref(), Some(expected), "{selector}");
    }
    for unread in ["a, b", "//a/following-sibling::b", "//a[@b or @c]", "_react=Cart", ""] {
        assert_eq!(outline(unread), None, "{unread}");
    }
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn any_selector_can_be_read(parts in prop::collection::vec(
        r#"text=|aria/|::-p-aria\(|:not\(|:has-text\(|role=|>>|//a|[\[\]()'"/.:=@é a#\\>]"#, 0..12,
    )) {
        outline(&parts.concat());
    }

    #[test]
    fn a_spelled_value_reads_back_as_itself(text in r#"[a-c1 '"\\\]>é.]{1,8}"#, selector in r#"\.a|\[a=b\]|\[a='b'\]"#) {
        let part = Link::selector(&selector).compounds().unwrap().remove(0).parts.remove(0);
        let mut selector = selector;
        selector.replace_range(part.value.clone(), &part.spell(&text).unwrap());
        // An escaped space at the very end is lost to trimming, in the runners too.
        selector.push_str(":visible");
        let back = Link::selector(&selector).compounds().unwrap().remove(0).parts.remove(0).requirement;
        let (Requirement::Class(value) | Requirement::Attribute { value, .. }) = back else { panic!("{back:?}") };
        prop_assert_eq!(value, text);
    }
}
