use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::snapshot::{Flags, MAX_DEPTH, Node, Snapshot, SnapshotError};

/// Reads something off the element that has the attribute `x`.
fn read<T>(html: &str, get: impl Fn(Node) -> T) -> T {
    let snapshot = Snapshot::from_html(html).unwrap();
    get(snapshot.nodes().find(|node| node.attribute("x").is_some()).unwrap())
}

#[test]
fn roles_and_names_follow_the_markup() {
    let cases = [
        ("<button x> Pay <b>now</b><i hidden>!</i></button>", "button Pay now"),
        ("<label>City <input x></label>", "textbox City"),
        ("<input x id=a type=NUMBER><label for=a>Age</label>", "spinbutton Age"),
        ("<h2 id=t>Cart</h2><section x aria-labelledby=t></section>", "region Cart"),
        ("<a x href=/><img alt=Home></a>", "link Home"),
        ("<input x type=submit>", "button Submit"),
        ("<input x placeholder=Search>", "textbox Search"),
        ("<table><tr x><td>Oslo<td>3</table>", "row Oslo 3"),
        ("<div x role='fancy tab'>One</div>", "tab One"),
        (
            "<x-b><template shadowrootmode=open><button x><slot></slot></button></template>Go</x-b>",
            "button Go",
        ),
    ];
    for (html, expected) in cases {
        assert_eq!(read(html, |node| format!("{} {}", node.role(), node.name())), expected, "{html}");
    }
}

#[test]
fn states_follow_the_markup() {
    let cases = [
        ("<div style='color:red; DISPLAY: none'><p x></div>", Flags::VISIBLE, false),
        ("<dialog><p x></dialog>", Flags::VISIBLE, false),
        ("<dialog open><p x></dialog>", Flags::VISIBLE, true),
        ("<fieldset disabled><input x></fieldset>", Flags::DISABLED, true),
        ("<input x readonly>", Flags::EDITABLE, false),
        ("<input x type=password>", Flags::SECRET, true),
        ("<div aria-hidden=true><p x></div>", Flags::ARIA_HIDDEN, true),
    ];
    for (html, flag, expected) in cases {
        assert_eq!(read(html, |node| node.is(flag)), expected, "{html}");
    }
}

#[test]
fn a_shadow_root_comes_before_the_children_of_its_host() {
    let html =
        "<div x><i></i><template shadowrootmode=open><b></b></template><template><u></u></template></div>";
    let below = |host: Node| {
        let tags = host.descendants().map(|node| format!("{}:{}", node.tag(), node.is(Flags::SHADOW_CHILD)));
        tags.collect::<Vec<_>>()
    };
    assert_eq!(read(html, below), ["b:true", "i:false", "template:false"]);
}

#[test]
fn typed_values_and_url_secrets_are_left_out() {
    let html = "<input value=hunter2><textarea>hunter2</textarea><a href='//me:hunter2@shop/?token=hunter2'>";
    assert!(!Snapshot::from_html(html).unwrap().to_text().contains("hunter2"));
}

#[test]
fn nesting_past_the_limit_is_refused() {
    assert!(Snapshot::from_html(&"<div>".repeat(MAX_DEPTH - 2)).is_ok());
    assert!(matches!(Snapshot::from_html(&"<div>".repeat(MAX_DEPTH)), Err(SnapshotError::TooDeep)));
}

const PIECES: &str = "<label for=a>|<label>|</label>|<input id=a>|<button aria-labelledby='a b'>|<slot>|<table>|<td>|\
    <template shadowrootmode=open>|</template>|<svg><title>|<div id=b role=row>|</div>|<select>|text |&#0;|<|<!--";

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_markup_gives_a_snapshot_that_parses_back(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split('|').collect::<Vec<_>>()), 0..30),
    ) {
        let snapshot = Snapshot::from_html(&pieces.concat()).unwrap();
        prop_assert_eq!(Snapshot::parse(&snapshot.to_text()).unwrap(), snapshot);
    }
}
