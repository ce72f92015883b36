//! The questions other than `decide`.

mod regressions;

use super::*;
use crate::fixture::{Case, Page};
use crate::verdict::Band;

#[test]
fn a_pick_passes_on_a_low_score_but_not_against_a_rule() {
    let vetted = |later: &str| {
        let case = Case::new("", "<button it id=it>Save</button><button>Save draft</button>", later);
        let verdict = case.ask(|question| vet(question, case.answer()[0]));
        verdict.rulings.iter().find(|it| it.limit == Band::Fail).map(|it| it.rule.clone())
    };
    assert_eq!(vetted("<button>Save draft</button><nav><a it href=/>Store changes</a></nav>"), None);
    assert_eq!(vetted("<button it>Save draft</button>").as_deref(), Some("look-alike"));
    assert_eq!(vetted("<button it>Delete</button>").as_deref(), Some("meaning-changed"));
    assert_eq!(vetted("<button it disabled>Save</button>").as_deref(), Some("unfit"));
    assert_eq!(vetted("<button it taken>Save</button>").as_deref(), Some("no-candidate"));
}

#[test]
fn a_recording_is_left_alone_until_the_element_becomes_another() {
    let is_current = |green: &str, later: &str| {
        let (fingerprint, later) = (Case::new("", green, later).fingerprint(), Page::new(later));
        still_matches(&fingerprint, &later.0, &later.marked("it"), &Settings::default())
    };
    assert!(is_current("<p>Total <b it id=sum>42</b>", "<p>Total <b it id=sum>17</b>"));
    assert!(is_current("<button it id=a>Save</button>", "<p>New</p><button it id=a class=b>Save</button>"));
    assert!(is_current(
        "<button>Add</button><button it>Add</button>",
        "<button>Add</button><button it>Add</button>"
    ));
    assert!(!is_current("<button it id=a>Save</button>", "<button it id=a>Save changes</button>"));
    assert!(!is_current("<button it id=a>Next</button>", "<button it id=a>Pay</button>"));
    assert!(!is_current("<table><tr><td>Oslo<td><button it>Edit", "<table><tr><td>Lima<td><button it>Edit"));
}

#[test]
fn a_reused_heal_is_checked_against_the_locator_alone() {
    let unmet = |later: &str| {
        let case = Case::new("", "<p it id=a class=done>Milk</p>", later).by("#a.done").asserting_visible();
        case.ask(|question| unmet_demand(question, case.answer()[0])).map(|ruling| ruling.rule)
    };
    assert_eq!(unmet("<p it class=done>Something else</p>"), None);
    assert_eq!(unmet("<p it>Milk</p>").as_deref(), Some("selected-state"));
}

#[test]
fn a_fingerprint_is_the_same_on_a_run_with_other_times_and_tokens() {
    let run = |stamp: &str, marks: [&str; 2]| {
        let html =
            format!("<h1>Run {stamp}</h1><p {}>{stamp}</p><button {}>Save</button>", marks[0], marks[1]);
        Case::new("", &html, &html).fingerprint()
    };
    for marks in [["it", ""], ["", "it"]] {
        assert_eq!(run("1798208398611", marks), run("1798208412005", marks));
        assert_eq!(run("09:41:07 a3f9c2e1", marks), run("17:02:55 77b0e4dd", marks));
    }
}

#[test]
fn a_fingerprint_holds_no_field_content_and_no_generated_value() {
    let html = "<form id=ember412><textarea>typed before</textarea><input it id=:r1: name=city value=typed class=css-1x2y3z>";
    let stored = serde_json::to_string(&Case::new("", html, html).fingerprint()).unwrap();
    assert!(stored.contains("name=city"));
    for value in ["typed", "ember412", ":r1:", "css-1x2y3z"] {
        assert!(!stored.contains(value), "{value} in {stored}");
    }
}
