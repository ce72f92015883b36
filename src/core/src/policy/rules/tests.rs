//! Every rule has a case that it decides, and a near one that it lets through.

use std::cell::Cell;

use super::*;
use crate::fixture::{Case, Page};
use crate::verdict::{Outcome, Verdict};

thread_local! {
    static SWITCHED_OFF: Cell<usize> = const { Cell::new(0) };
}

/// Whether the rule at this address is applied.
pub(super) fn is_on(rule: usize) -> bool {
    SWITCHED_OFF.get() != rule
}

struct Row {
    name: &'static str,
    rule: usize,
    stopped: Case,
    near: Case,
}

/// The rule, the page with `@` for its middle, that middle on the green page, the stopped one and the near
/// one, and how the test uses the element.
macro_rules! row {
    ($rule:path, $page:expr, $middles:expr $(, $($usage:tt)+)?) => {{
        let [green, stopped, near] = $middles.map(|middle| $page.replace('@', middle));
        let case = |later: &str| Case::new("", &green, later)$(.$($usage)+)?;
        Row { name: stringify!($rule), rule: $rule as *const () as usize, stopped: case(&stopped), near: case(&near) }
    }};
}

const FORM: &str = "<h1>Plot</h1><p>Three beds</p><div><button>Map</button>@<button>Help</button></div>";
const NOTE: &str = "<h1>Plot</h1><p>Three beds.</p>@<p>Rain is due.</p>";
const SOW: &str = "<button it id=it class=main>Sow</button>";
const RENAMED: &str = "<button it id=my-it class=main>Sow</button>";

fn about_the_page() -> Vec<Row> {
    let at = |html: &str, version: &str| Page::new(html).with("platformVersion", version.into());
    let on_version = |version| Case::new("", at(SOW, "1.25.0"), at(RENAMED, version));
    vec![
        row!(
            stakes::credentials,
            "<label>Key <input it @></label>",
            ["id=it name=key", "name=key type=password", "name=key"],
            filling()
        ),
        row!(page::error_page, "@<button it>Sow</button>", ["", "<h1>Page not found</h1>", "<h1>Plot</h1>"]),
        row!(page::other_language, "<html lang=@><button it>Sow</button>", ["en-US", "de", "en-GB"]),
        row!(
            page::other_page,
            "@<button it class=next>Next</button>",
            ["<h1>Soil</h1><p>Loam</p>", "<h1>Seeds</h1><p>Kale</p>", "<h1>Soil</h1><p>Clay</p>"]
        ),
        Row {
            name: "page::platform_version",
            rule: page::platform_version as *const () as usize,
            stopped: on_version("1.28.0"),
            near: on_version("1.27.0"),
        },
    ]
}

fn about_identity() -> Vec<Row> {
    vec![
        row!(
            belonging::other_widget,
            "<div class=panel-base><i it name=icon-settings></i><div name=viewer-@></div></div>",
            ["Grid", "Histogram", "Grid id=a"]
        ),
        row!(
            belonging::other_dialog,
            "<div role=dialog aria-label='@'><button it>OK</button></div>",
            ["Rename", "Share", "RENAME"]
        ),
        row!(
            belonging::row_gone,
            "<table><tr><td>@<td>Sunny<td><button it class=edit>Edit</button></table>",
            ["Kale", "Leek", "KALE"]
        ),
        row!(
            doubt::look_alike,
            "@",
            [
                "<button it id=tab-1>Kale</button><button id=tab-12>Leek</button>",
                "<button it id=tab-12>Leek</button>",
                "<button it>Kale</button><button id=tab-12>Leek</button>"
            ],
            by("#tab-1")
        ),
        row!(
            grounds::nothing_in_common,
            "<h1>Plot</h1>@",
            [
                "<p>Bed: <span it id=it>Dug</span></p>",
                "<footer>Map <i>Help</i> Log <span>Dug</span> Quit</footer>",
                "<p>Bed: <span it>Dug</span></p>"
            ],
            asserting_text("Dug")
        ),
        row!(
            grounds::unsure,
            "@",
            [
                "<p>Shop <a it href=#>Home</a> Sale</p>",
                "<p>Shop</p><p>Sale</p><hr><div><b>Menu</b><a it href=#>Home</a><b>Help</b></div>",
                "<div><p>Shop <a it href=#>Home</a> Sale</p></div>"
            ]
        ),
        row!(
            twins::twins,
            "@",
            [
                SOW,
                "<button class=main>Sow</button><button class=main>Sow</button>",
                "<button it class=main>Sow</button><button class=main>Reap</button>"
            ]
        ),
        row!(
            grounds::now_hidden,
            "<h1>Plot</h1><div @><p it class=sum>Beds</p></div>",
            ["", "hidden", "id=a"],
            reading()
        ),
        row!(
            grounds::position_only,
            "@",
            [
                "<input id=a><input it id=it><input id=c>",
                "<input><input it><input>",
                "<input><input it id=it><input>"
            ],
            filling()
        ),
        row!(
            doubt::several_matches,
            "<button it match>Sow</button>@",
            ["", "<a match href=/>Help</a>", "<a match href=/ hidden>Help</a>"],
            asserting_visible().by("button, a")
        ),
        row!(
            doubt::list,
            "<ul><li it @>Kale<li>Leek</ul>",
            ["class=crop", "", "class=my-crop"],
            counting().by(".crop")
        ),
        row!(
            control::kind_changed,
            "<label>Netted <input it name=net @></label>",
            ["type=checkbox", "type=radio", "type=checkbox id=a"]
        ),
        row!(
            control::container_gone,
            NOTE,
            [
                "<div it id=it><b>Kale</b></div>",
                "<div it id=my-it>Kale</div>",
                "<div it id=my-it><b>Kale</b></div>"
            ],
            containing()
        ),
        row!(
            meaning::placeholder,
            FORM,
            [SOW, "<button it id=my-it class='main skeleton'>Sow</button>", RENAMED]
        ),
        row!(
            meaning::icon,
            "<button it data-testid=tool><i class='fa fa-@'></i></button>",
            ["pen", "ban", "pen fa-fw"]
        ),
    ]
}

fn about_the_use() -> Vec<Row> {
    let of_version_1 = |caption| {
        Case::of_version_1("", FORM.replace('@', SOW), FORM.replace('@', &RENAMED.replace("Sow", caption)))
    };
    vec![
        row!(
            stakes::destructive,
            "<button it id=a data-testid=bin>@</button>",
            ["Delete", "Delete now", "DELETE"]
        ),
        row!(
            caption::never_tried,
            FORM.replace('@', "<button it data-testid=go>@</button>"),
            ["Sow", "Sow NaN", "Sow now"]
        ),
        row!(
            caption::relabelled,
            FORM.replace('@', "<button it data-testid=go>@</button>"),
            ["Sow", "Plant", "SOW"]
        ),
        row!(
            control::role_changed,
            FORM,
            [
                SOW,
                "<a it href=#a id=my-it class=main>Sow</a>",
                "<b it role=button id=my-it class=main>Sow</b>"
            ]
        ),
        row!(control::unfit, FORM, [SOW, "<button it id=my-it class=main disabled>Sow</button>", RENAMED]),
        row!(
            accessibility::role_lost,
            NOTE,
            [
                "<h2 it class=a id=a>Kale</h2>",
                "<h2 it class=a id=a aria-hidden=true>Kale</h2>",
                "<p it class=a id=a role=heading aria-level=2>Kale</p>"
            ],
            by("role=heading[level=2]")
        ),
        row!(
            accessibility::name_lost,
            "<h1>Plot</h1>@",
            [
                "<input it id=a aria-label=Depth>",
                "<b>Depth</b><input it id=a>",
                "<label>Depth <input it id=a></label>"
            ],
            filling().by("[aria-label=Depth]")
        ),
        row!(
            expectation::selected_text,
            "<table><tr><td>Bed<td><b it id=a>Dug</b><td>@</table>",
            ["Kale", "Leek", "Kale<td>Sunny"],
            asserting_visible().by("tr:has-text('Kale') b")
        ),
        row!(
            expectation::selected_state,
            "<label>Netted <input it type=checkbox name=net @></label>",
            ["id=it checked", "id=my-it", "id=my-it checked"],
            by("#it:checked")
        ),
        row!(
            expectation::selected_nesting,
            "<ul>@</ul>",
            [
                "<li>Beds<ul id=it><li it>Kale</ul>",
                "<li>Beds<li it>Kale",
                "<li>Beds<ul id=my-it><li it>Kale</ul>"
            ],
            asserting_visible().by("li li")
        ),
        row!(
            selector::selected_value,
            NOTE,
            [
                "<b it id=a data-beds=3>Kale</b>",
                "<b it id=a data-beds=0>Kale</b>",
                "<b it id=a data-count=3>Kale</b>"
            ],
            asserting_visible().by("[data-beds='3']")
        ),
        row!(
            selector::selected_class,
            FORM.replace('@', "<button it id=a class='@'>Sow</button>"),
            ["active", "", "is-active"],
            by(".active")
        ),
        row!(
            selector::token_lost,
            NOTE.replace('@', "<b it class=a id=@>Kale</b>"),
            ["it", "it-wilted", "my-it"],
            asserting_visible()
        ),
        row!(
            perceived::not_as_recorded,
            NOTE.replace('@', "<b it class=a id=it>Kale @</b>"),
            ["thrives", "wilts", "THRIVES"],
            asserting_visible()
        ),
        row!(
            perceived::other_holder,
            "<h1>Plot</h1><div><p>@</p><button it class=x>Got it</button></div>",
            ["Frost tonight", "Seeds were sent", "Frost tonight!"],
            by(".shut")
        ),
        Row {
            name: "version_1::wording",
            rule: version_1::wording as *const () as usize,
            stopped: of_version_1("Plant"),
            near: of_version_1("Sow now"),
        },
    ]
}

fn rows() -> impl Iterator<Item = Row> {
    [about_the_page(), about_identity(), about_the_use()].into_iter().flatten()
}

#[test]
fn every_rule_has_a_row() {
    let of_page = PAGE_RULES.iter().map(|rule| *rule as usize);
    let mut all =
        Vec::from_iter(of_page.chain(CANDIDATE_RULES.into_iter().flatten().map(|rule| *rule as usize)));
    let mut covered = Vec::from_iter(rows().map(|row| row.rule));
    all.sort_unstable();
    covered.sort_unstable();
    assert_eq!(covered, all, "give each rule one row");
}

#[test]
fn switching_off_any_rule_changes_its_case() {
    let wrong = rows().filter_map(|Row { name, rule, stopped, near }| {
        SWITCHED_OFF.set(rule);
        let without = stopped.verdict();
        SWITCHED_OFF.set(0);
        let (with, passed) = (stopped.verdict(), near.verdict());
        // Where the score is low too, the rule decides only what the test is told.
        let told = |it: &Verdict| (it.outcome(), it.band, it.explanation.clone());
        match () {
            () if told(&with) == told(&without) => {
                Some(format!("{name} decides nothing: {}", with.explanation))
            }
            () if passed.outcome() < Outcome::Trial || passed.chosen != near.answer() => {
                Some(format!("{name} stops its near case: {}", passed.explanation))
            }
            () => None,
        }
    });
    assert_eq!(Vec::from_iter(wrong).join("\n"), "");
}
