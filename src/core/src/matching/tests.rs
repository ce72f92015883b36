//! Drift that must heal, and properties that hold on any page.

use proptest::prelude::*;

use crate::fingerprint::Fingerprint;
use crate::fixture::{Case, Page, seeded, verdicts};
use crate::policy::{self, Question, Settings};
use crate::verdict::{Band, Outcome};

#[test]
fn drift_heals() {
    let form = |save: &str| {
        format!("<h1>Profile</h1><form><label>Name <input></label>{save}<button>Preview</button></form>")
    };
    let save = || form("<button it id=it data-testid=save class='btn primary'>Save</button>");
    let fields = |city, code| {
        format!("<label>City <input it id={city}></label><label>Postcode <input id={code}></label>")
    };
    let filler = || (0..60).map(|n| format!("<p><button>Item {n}</button></p>")).collect::<String>();
    let cell = |class, status| {
        format!(
            "<table><tr><th>City<th>Status<tr><td>Oslo<td it class={class}>{status}<tr><td>Lima<td class={class}>Open</table>"
        )
    };
    let pickers = |first: &str, second: &str| {
        format!("<h1>Charts</h1><div class=select>{first}</div><div class=select>{second}</div>")
    };
    let cases = [
        Case::new(
            "a value that now stands bare beside its field",
            pickers(
                "<div class=select-box><input aria-label=Owner><span class=select-item>Anyone</span></div>",
                "<div class=select-box><input aria-label=Sort><span it class=select-item>Newest</span></div>",
            ),
            pickers(
                "<div class=select-content><input aria-label=Owner>Anyone</div>",
                "<div it class=select-content><input aria-label=Sort>Newest</div>",
            ),
        )
        .by(".select-item")
        .asserting_text("Newest")
        .proposed_by("not-as-recorded"),
        Case::new("alone on its page", "<button it id=it>Save</button>", "<button it id=store>Save</button>")
            .heals_without_a_flag(),
        Case::new("every hook renamed", save(), form("<button it id=a data-testid=b class=c>Save</button>"))
            .heals_without_a_flag(),
        Case::new("wrapped", save(), form("<div><button it class=btn><span>Save</span></button></div>"))
            .heals_without_a_flag(),
        Case::new(
            "moved",
            save(),
            format!("<header><button it class='btn primary'>Save</button></header>{}", form("")),
        )
        .heals(),
        Case::new(
            "a div became a button in a wrapper",
            "<div it id=it>Show <b>servers</b></div>",
            "<div><button it>Show <b>servers</b></button><p hidden>Staging</p></div>",
        )
        .heals(),
        Case::new(
            "an icon's ligature changed",
            "<a it id=it href=/map><i class=material-icons>location_on</i> Maps</a>",
            "<a it href=/map><i class=material-icons>place</i> Maps</a>",
        )
        .heals_without_a_flag(),
        Case::new(
            "reworded far from its place on a long page",
            format!("<button it id=it>Query variables</button>{}", filler()),
            format!("<h1>Items</h1><p>All</p>{}<button it>Edit query variables</button>", filler()),
        )
        .proposed_by("unsure"),
        Case::new(
            "moved out from between two texts, with every hook renamed",
            "<main><p>Draft</p><button it id=it class=a>Publish</button><button>Preview</button></main>",
            "<header><button it class=b>Publish</button></header><main><p>Draft</p><button>Preview</button></main>",
        )
        .proposed_by("unsure"),
        Case::new(
            "an id respelled, on a field with other words in another place",
            "<h1>Load</h1><label>Spawn rate <input it id=spawn_rate></label><button>Start</button>",
            "<h1>Load</h1><p>Tuning</p><label>Ramp up <input it name=spawnRate></label><p>Per second</p><button>Start</button>",
        )
        .by("#spawn_rate")
        .filling()
        .proposed_by("reworded"),
        Case::new(
            "unwrapped into the box of a field",
            "<h1>Plot</h1><div><input aria-label=Crop><span it class=value>Kale</span></div><p>Rain is due</p>",
            "<h1>Plot</h1><div it><input aria-label=Crop>Kale</div><p>Rain is due</p>",
        )
        .by(".value")
        .asserting_text("Kale")
        .proposed_by("not-as-recorded"),
        Case::new(
            "of the boxes around its text, the one with most of its name",
            "<h1>Log</h1><div it class=log-plain-note><div><div class='widget Note'>Kale is ripe</div></div></div><p>End</p>",
            "<h1>Log</h1><div it class=log-rich-note><div><div class='widget Note'>Kale is ripe</div></div><div class=tools></div></div><p>End</p>",
        )
        .by(".log-plain-note")
        .heals(),
        Case::new("ids renumbered", fields("f1", "f2"), fields("f3", "f1a"))
            .by("#f1")
            .filling()
            .heals_without_a_flag(),
        Case::new(
            "a label became a span",
            "<label it class=total>Total due</label><label class=tax>Tax</label>",
            "<span it class=sum>Total due</span><label class=tax>Tax</label>",
        )
        .by("label.total")
        .reading()
        .heals(),
        Case::new("a cell took its neighbour's value", cell("a", "Paid"), cell("b", "Open"))
            .by(".a")
            .asserting_text("Paid")
            .heals(),
        Case::new(
            "a lone value changed",
            "<span it id=it class=total>42</span>",
            "<span it class=total>17</span>",
        )
        .asserting_text("42")
        .heals(),
        Case::new("a lone field without a name", "<input it id=it>", "<input it id=other>").filling().heals(),
        Case::new(
            "into a shadow root",
            "<button it id=it>Save</button>",
            "<my-bar><template shadowrootmode=open><button it>Save</button></template></my-bar>",
        )
        .heals(),
        Case::new(
            "accents encoded otherwise",
            "<button it id=it>Cr\u{e9}er</button>",
            "<button it>Cre\u{301}er</button>",
        )
        .heals_without_a_flag(),
        Case::new(
            "a name that follows its caption",
            "<button it name=button-New-Group>New Group</button>",
            "<button it name=button-Create-New-Group>Create New Group</button>",
        )
        .by("[name=button-New-Group]")
        .heals(),
    ];
    insta::assert_snapshot!(verdicts(cases));
}

#[test]
fn what_varies_between_runs_identifies_nothing() {
    let jobs = |class: &str, run: u32, names: &[&str]| {
        let row = |(at, name): (usize, &&str)| {
            let (id, age) =
                (format!("{:08x}-41d4-a716", 0x5e0e_8400 + run * 977 + at as u32), run * 7 + at as u32);
            let mark = if *name == "Billing" { "it" } else { "" };
            format!(
                "<tr><td>{id}<td>{name}<td>{age} minutes ago<td><button {mark} class={class}>Log</button>"
            )
        };
        format!("<table>{}</table>", names.iter().enumerate().map(row).collect::<String>())
    };
    let terms = "<dl><dt>Pool<dd>k3j9x2a<dt>Agent<dd it id=it>m8q1z7c<dt>Zone<dd>p5w2r9d</dl>";
    let table = |agent: &str| format!("<table><tr><th>Pool<td>b7n4v1e{agent}<tr><th>Zone<td>t2y8u3f</table>");
    let tiles = |marks: &str, tiles: [(u32, &str); 2]| {
        let tile = |(count, label)| {
            format!(
                "<div class=tile><b {}>{count}</b><p>{label}</p></div>",
                if label == "Done" { marks } else { "" }
            )
        };
        format!("<h1>Jobs</h1><div>{}</div>", tiles.map(tile).concat())
    };
    let figures = || tiles("it id=jobs-done", [(12, "Open"), (340, "Done")]);
    let all = ["Mirror", "Billing", "Sweep"];
    let cases = [
        Case::new("rows with new ids and ages", jobs("log", 1, &all), jobs("act", 2, &all))
            .by(".log")
            .heals_unasked(),
        Case::new(
            "and in another order",
            jobs("log", 1, &all),
            jobs("act", 2, &["Billing", "Sweep", "Mirror"]),
        )
        .by(".log")
        .heals_unasked(),
        Case::new("and without its own", jobs("log", 1, &all), jobs("act", 2, &["Mirror", "Index", "Sweep"]))
            .by(".log")
            .fails_by("row-gone"),
        Case::new("a term became a row's header", terms, table("<tr><th>Agent<td it>h6g3s8k"))
            .asserting_text("h6g3s8k")
            .heals_unasked(),
        Case::new(
            "a figure moved with the words under it",
            figures(),
            tiles("it", [(355, "Done"), (9, "Open")]),
        )
        .asserting_text("355")
        .heals_unasked(),
        Case::new("other words under a figure", figures(), tiles("", [(12, "Open"), (355, "Lost")]))
            .asserting_text("355")
            .fails(),
        Case::new(
            "other words, and its id renamed",
            figures(),
            tiles("", [(12, "Open"), (355, "Lost")]).replace("<b >355", "<b it id=my-jobs-done>355"),
        )
        .by("#jobs-done")
        .asserting_text("355")
        .proposed_by("not-as-recorded"),
        Case::new("its term went", terms, table("")).asserting_text("t2y8u3f").fails(),
        Case::new("another term took its place", terms, table("<tr><th>Owner<td>h6g3s8k"))
            .asserting_text("h6g3s8k")
            .fails(),
    ];
    insta::assert_snapshot!(verdicts(cases));
}

#[test]
fn the_neighbours_tell_a_relabel_from_a_removal() {
    let bar = |middle: &str| {
        let filler: String = (0..60).map(|n| format!("<p><button>Item {n}</button></p>")).collect();
        format!("{filler}<div><button>Zoom</button>{middle}<button>Help</button></div>")
    };
    let green = || bar("<button it id=it>Export</button>");
    let cases = [
        Case::new("other words in its place", green(), bar("<button it>Get a copy</button>"))
            .tried_by("reworded"),
        Case::new("another role in its place", green(), bar("<a it href=/>Export</a>"))
            .tried_by("role-changed"),
        Case::new("both", green(), bar("<span it role=menuitem>Get a copy</span>")).tried_by("reworded"),
        Case::new("they closed up", green(), bar("")).fails(),
        Case::new("they closed up, and another came", green(), bar("") + "<button>Get a copy</button>")
            .fails(),
        Case::new("two came in its place", green(), bar("<button>Mail</button><button>Print</button>"))
            .fails(),
    ];
    insta::assert_snapshot!(verdicts(cases));
}

#[test]
fn a_picture_separates_icon_buttons_that_differ_in_nothing_else() {
    const PEN: &str = "0f0f0f0f00ff00ff";
    const RESTYLED_PEN: &str = "0f0f0f0f00ff00f0";
    const BIN: &str = "0f0ff0f000ff00ff";
    let toolbar = |html: &str, pictures: &[&str]| {
        let mut page = Page::new(html);
        for (button, picture) in page.marked("class").into_iter().zip(pictures) {
            page.0.set_picture(button, (*picture).into());
        }
        page
    };
    let green = || toolbar("<button it class=a></button><button class=a></button>", &[PEN, BIN]);
    let swapped = toolbar("<button class=b></button><button it class=b></button>", &[BIN, RESTYLED_PEN]);
    let replaced = toolbar("<button class=b></button><button class=b></button>", &[BIN, BIN]);
    verdicts([
        Case::new("swapped", green(), swapped).heals(),
        Case::new("replaced", green(), replaced).fails(),
    ]);
}

const CAPTIONS: [&str; 10] =
    ["Save", "Save draft", "Export", "Export report", "Print", "Share", "Open", "Edit", "Copy", "Rename"];

/// A control: its tag, its row, its caption, and whether it has an id.
type Control = (&'static str, usize, &'static str, bool);

fn controls() -> impl Strategy<Value = (Vec<Control>, usize)> {
    let tags = prop::sample::select(&["button", "a", "span"][..]);
    let control = (tags, 0..3_usize, prop::sample::select(&CAPTIONS[..]), any::<bool>());
    (prop::collection::vec(control, 2..9), any::<prop::sample::Index>()).prop_map(|(mut controls, target)| {
        controls.sort_by_key(|(_, row, caption, _)| (*row, *caption));
        controls.dedup_by_key(|(_, row, caption, _)| (*row, *caption));
        let target = target.index(controls.len());
        (controls, target)
    })
}

/// `attributes` gives a control's attributes from its index and usual ones, or `None` to leave it out.
fn page(controls: &[Control], attributes: impl Fn(usize, Vec<String>) -> Option<Vec<String>>) -> String {
    let control = |(index, (tag, _, caption, has_id)): (usize, &Control)| {
        let id = has_id.then(|| format!("id=control-{index}"));
        let usual = ["class='tool css-1x2y3z'".into(), format!("title='{caption} it'")].into_iter().chain(id);
        Some(format!("<{tag} {}>{caption}</{tag}>", attributes(index, usual.collect())?.join(" ")))
    };
    let row = |(row, city): (usize, &str)| {
        let inside = controls.iter().enumerate().filter(|(_, control)| control.1 == row);
        format!("<li><b>{city}</b>{}</li>", inside.filter_map(control).collect::<String>())
    };
    format!(
        "<h1>Cities</h1><ul>{}</ul>",
        ["Oslo", "Lima", "Pune"].into_iter().enumerate().map(row).collect::<String>()
    )
}

fn marked(controls: &[Control], target: usize, change: fn(&mut Vec<String>)) -> String {
    page(controls, |index, mut attributes| {
        attributes.extend((index == target).then(|| "it".into()));
        change(&mut attributes);
        Some(attributes)
    })
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn removing_the_target_never_gives_a_high_heal((controls, target) in controls(), reads: bool) {
        let later = page(&controls, |index, attributes| (index != target).then_some(attributes));
        let case = Case::new("", marked(&controls, target, |_| ()), later);
        let verdict = if reads { case.reading() } else { case }.verdict();
        prop_assert_ne!(verdict.band, Band::High, "{}", verdict.explanation);
    }

    #[test]
    fn unrelated_content_does_not_change_the_winner((controls, target) in controls(), notes in 1..60_usize) {
        let green = marked(&controls, target, |_| ());
        let aside: String = (0..notes).map(|note| format!("<p>Note {note}<button>Like</button></p>")).collect();
        let case = Case::new("", &green, format!("<aside>{aside}</aside>{green}"));
        prop_assert_eq!(case.verdict().chosen, case.answer());
    }

    #[test]
    fn attribute_order_and_generated_classes_change_nothing((controls, target) in controls()) {
        let green = marked(&controls, target, |_| ());
        let later = marked(&controls, target, |attributes| attributes.reverse()).replace("css-1x2y3z", "css-9q8w7e");
        let (same, changed) = (Case::new("", &green, &green), Case::new("", &green, &later));
        prop_assert_eq!(changed.verdict().chosen, changed.answer());
        prop_assert_eq!(changed.verdict().score, same.verdict().score);
        prop_assert_eq!(Case::new("", &later, &later).fingerprint(), same.fingerprint());
    }

    #[test]
    fn a_damaged_fingerprint_is_refused_or_gives_a_sound_verdict(
        (controls, target) in controls(),
        at: prop::sample::Index,
        damage in r#"[0-9a-fé"¦× ]{0,3}|18446744073709551615"#,
    ) {
        let html = marked(&controls, target, |_| ());
        let case = Case::new("", &html, &html);
        let mut json: Vec<_> = serde_json::to_string(&case.fingerprint()).unwrap().chars().collect();
        let at = at.index(json.len());
        json.splice(at..=at, damage.chars());
        if let Ok(damaged) = serde_json::from_str::<Fingerprint>(&String::from_iter(json)) {
            let (page, settings) = (Page::new(&html), Settings::default());
            let verdict = policy::decide(&Question::new(&damaged, &page.0, &case.look_up, &settings));
            prop_assert!((0.0..=1.0).contains(&verdict.score.0));
            prop_assert_eq!(verdict.chosen.is_empty(), verdict.outcome() == Outcome::Refuse);
        }
    }
}
