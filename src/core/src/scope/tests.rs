//! Whole tests against a registry on disk, with pages from HTML in place of a browser.

use tempfile::TempDir;

use super::*;
use crate::fixture::Page;
use crate::locator::{Link, TextMatch};
use crate::look_up::{Action, LookUp, Reads};
use crate::selector;
use crate::verdict::Outcome::{self, Heal, Propose, Refuse};

struct Suite(TempDir);

/// One line of a test, the addresses that it runs through, and the page that it meets.
type Line<'a> = (&'a str, &'a str, &'a str);

fn look_up_of(code: &str) -> LookUp {
    let quoted: Vec<_> = code.split('\'').skip(1).step_by(2).collect();
    let expected =
        Vec::from_iter(quoted.get(1).map(|text| serde_json::json!({ "text": text, "exact": true })));
    let expected: Vec<TextMatch> = serde_json::from_value(expected.into()).unwrap();
    LookUp {
        chain: Link::selector(quoted[0]).into(),
        action: if code.contains(".click") { Action::Click } else { Action::Assert },
        reads: if expected.is_empty() { Reads::Presence } else { Reads::Text },
        expected,
        ..LookUp::default()
    }
}

impl Suite {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        std::fs::write(root.path().join("package.json"), "{}").unwrap();
        Self(root)
    }

    fn stored(&self) -> Vec<RegistryFile> {
        Project::discover(self.0.path()).unwrap().registry().read_all().unwrap().items
    }

    /// Runs the only test of `file`. Gives the outcome of each miss, and the number of snapshots at hits.
    fn run(&self, file: &str, title: &str, lines: &[Line]) -> (Vec<Outcome>, usize) {
        let body: Vec<_> = lines.iter().map(|(code, ..)| *code).collect();
        let source = format!("test('{title}', async () => {{\n{}\n}});", body.join("\n"));
        std::fs::write(self.0.path().join(file), source).unwrap();
        let mut session = Session::new(self.0.path(), "run".into());
        let test = TestRef { file: file.into(), title: title.into(), line: Some(1), ..TestRef::default() };
        let mut scope = session.begin(TestStart { test, ..TestStart::default() }).unwrap();
        let (mut outcomes, mut snapshots, mut passed) = (Vec::new(), 0, true);
        for (line, (code, address, html)) in (2..).zip(lines) {
            let (page, look_up) = (Page::new(html).0, look_up_of(code));
            let found = selector::matches(&page, &look_up.chain, look_up.dialect).unwrap();
            let column = code.find(").").unwrap() as u32 + 3;
            let used_at = Some(SourcePlace { file: file.into(), line, column });
            let id = scope.open(Ask { look_up, used_at, acts_itself: true, ..Ask::default() }).unwrap();
            let recall = |address| scope.recall(id, &format!("http://shop.test{address}")).is_refused;
            let is_refused = Vec::from_iter(address.split(" → ").map(recall)).pop().unwrap();
            scope.show(&line.to_string(), &page.to_text(), None).unwrap();
            let element = line.to_string();
            let closing = if let Some(node) = found.first() {
                let words = format!("{:?} {}", Vec::from_iter(node.attributes()), node.text());
                let glimpse = Glimpse { element, line: words.replace(char::is_numeric, "") };
                if scope.note_hit(id, glimpse) && node.attribute("fleeting").is_none() {
                    snapshots += 1;
                    assert!(
                        scope.record(id, Hit { nodes: vec![node.id()], visible: true, written_at: None })
                    );
                }
                Closing::Hit { succeeded: true }
            } else {
                let judgement = if is_refused { None } else { scope.judge(id, Miss::default()) };
                outcomes.push(judgement.map_or(Refuse, |it| it.verdict.outcome()));
                let has_healed = outcomes.last() == Some(&Heal);
                passed &= has_healed || code.contains("catch");
                if has_healed { Closing::Healed { element } } else { Closing::Missed }
            };
            scope.close(id, closing);
        }
        session.finish(scope, passed).unwrap();
        (outcomes, snapshots)
    }

    fn misses(&self, title: &str, lines: &[Line]) -> Vec<Outcome> {
        self.run(&format!("{title}.js"), title, lines).0
    }
}

const CLICK: &str = "await $('#add').click();";
const TRY_CLICK: &str = "await $('#add').click().catch(() => {});";
const SEE: &str = "await $('#note').toBeVisible();";
const BOARD: &str =
    "<h1>Board</h1><p>Plan the week</p><button id=add>Add a card</button><button>Share</button>";

fn drifted(html: &str) -> String {
    html.replace("id=add", "id=app-add").replace("id=note", "id=app-note")
}

fn note(text: &str) -> String {
    format!("<h1>Profile</h1><p>Your details</p><p id=note role=status>{text}</p><button>Save</button>")
}

#[test]
fn a_renamed_test_and_a_test_in_a_new_file_heal_at_once_and_keep_nothing() {
    let suite = Suite::new();
    suite.misses("adds", &[(CLICK, "/", BOARD)]);
    let before = suite.stored();
    assert_eq!(suite.run("adds.js", "renamed", &[(CLICK, "/", &drifted(BOARD))]).0, [Heal]);
    assert_eq!(suite.misses("new", &[(CLICK, "/", &drifted(BOARD))]), [Heal]);
    assert_eq!(suite.misses("new", &[(CLICK, "/", "<h1>Board</h1><button>Share</button>")]), [Refuse]);
    assert_eq!(suite.misses("new", &[(CLICK, "/", &drifted(BOARD).replace("Add a", "New"))]), [Propose]);
    assert_eq!(suite.stored(), before);
}

#[test]
fn nothing_is_borrowed_for_a_miss_that_is_caught_or_that_any_test_passed_with() {
    let suite = Suite::new();
    suite.misses("adds", &[(CLICK, "/", BOARD)]);
    assert_eq!(suite.misses("tries", &[(TRY_CLICK, "/", &drifted(BOARD))]), [Refuse]);
    assert_eq!(suite.misses("new", &[(CLICK, "/", &drifted(BOARD))]), [Refuse]);
}

#[test]
fn a_hit_that_went_before_its_snapshot_does_not_make_the_locator_optional() {
    let (suite, saved) = (Suite::new(), note("Saved"));
    let (fleeting, again) = (saved.replace("role=", "fleeting role="), "await $('#note').toBeAttached();");
    suite.misses("saves", &[(SEE, "/", &fleeting), (again, "/", &saved)]);
    assert_eq!(suite.misses("saves", &[(SEE, "/", &drifted(&saved)), (again, "/", &saved)]), [Heal]);
    assert_eq!(suite.misses("new", &[(SEE, "/", &drifted(&saved))]), [Heal]);
}

#[test]
fn the_states_that_two_tests_saw_stay_apart() {
    let suite = Suite::new();
    let (saved, failed) = (note("Saved"), note("Failed"));
    for _ in 0..2 {
        suite.misses("saves", &[(SEE, "/", &saved)]);
    }
    assert_eq!(suite.misses("new", &[(SEE, "/", &drifted(&saved))]), [Heal]);
    assert_ne!(suite.misses("new", &[(SEE, "/", &drifted(&failed))]), [Heal]);
    suite.misses("fails", &[(SEE, "/", &failed)]);
    assert_eq!(suite.misses("saves", &[(SEE, "/", &drifted(&saved))]), [Heal]);
    assert_ne!(suite.misses("saves", &[(SEE, "/", &drifted(&failed))]), [Heal]);
    assert_eq!(suite.misses("new", &[(SEE, "/", &drifted(&saved))]), [Propose]);
    let read = "await $('#note').toHaveText('Saved');";
    assert_eq!(suite.misses("new", &[(read, "/", &drifted(&saved))]), [Heal]);
}

#[test]
fn two_checks_of_one_test_keep_their_own_numbers() {
    let (suite, one, two) = (Suite::new(), note("1 item"), note("2 item"));
    suite.misses("counts", &[(SEE, "/", &one), (SEE, "/", &two)]);
    assert_eq!(suite.misses("counts", &[(SEE, "/", &one), (SEE, "/", &drifted(&two))]), [Heal]);
    assert_ne!(suite.misses("counts", &[(SEE, "/", &one), (SEE, "/", &drifted(&one))]), [Heal]);
}

#[test]
fn an_inserted_call_shifts_no_recording() {
    let (suite, saved, empty) = (Suite::new(), note("Saved"), "<h1>Profile</h1>");
    let (maybe, first) = ("await $('#note').waitFor().catch(() => {});", "await $('#note').toBeAttached();");
    suite.misses("saves", &[(SEE, "/", &saved), (maybe, "/", empty)]);
    let (waiting, moved) = (note("Waiting"), drifted(&saved));
    let edited = [(first, "/", &*waiting), (SEE, "/", &*moved), (maybe, "/", &*moved)];
    for _ in 0..2 {
        assert_eq!(suite.misses("saves", &edited), [Heal, Refuse]);
    }
    let reworded = "await $('#note').toBeVisible({ timeout });";
    assert_eq!(suite.misses("saves", &[(reworded, "/", &moved)]), [Heal]);
}

#[test]
fn a_page_at_a_new_address_is_known_by_what_it_shows() {
    let suite = Suite::new();
    suite.misses("adds", &[(CLICK, "/boards/calm", BOARD)]);
    let other_page = drifted(BOARD).replace("Board", "Archive");
    assert_eq!(suite.misses("adds", &[(CLICK, "/boards/old", &other_page)]), [Refuse]);
    assert_eq!(suite.misses("adds", &[(CLICK, "/boards/calm#/cards", &drifted(BOARD))]), [Heal]);
    assert_eq!(suite.misses("new", &[(CLICK, "/boards/keen", &drifted(BOARD))]), [Heal]);
    assert_eq!(suite.misses("adds", &[(CLICK, "/boards/bold", &drifted(BOARD))]), [Heal]);
}

#[test]
fn a_page_with_another_address_and_other_texts_gets_a_proposal_while_some_are_left() {
    let suite = Suite::new();
    let page = |[a, b]: [&str; 2]| format!("{BOARD}<p>{a}</p><p>{b}</p><p>{a} too</p><p>{b} too</p>");
    suite.misses("adds", &[(CLICK, "/boards/calm", &page(["Monday", "Friday"]))]);
    let outcomes = |html: &str| suite.misses("adds", &[(CLICK, "/lists/all", &drifted(html))]);
    assert_eq!(outcomes(&page(["Monday", "Sunday"])), [Heal]);
    assert_eq!(outcomes(&page(["Soon", "Later"])), [Propose]);
    assert_eq!(outcomes(&page(["Soon", "Later"]).replace("Plan the week", "Ideas")), [Refuse]);
}

#[test]
fn a_test_keeps_its_recording_when_a_redirect_is_dropped() {
    let (suite, saved) = (Suite::new(), note("Saved"));
    // A caught call borrows nothing, so only the test's own recording can heal it.
    let run = |address, board: &str| {
        suite.misses("adds", &[(SEE, "/files/plan", &saved), (TRY_CLICK, address, board)])
    };
    run("/files/shared:plan", BOARD);
    assert_eq!(run("/files/plan", &drifted(BOARD)), [Heal]);
    assert_eq!(run("/files/plan", &drifted(BOARD).replace("Board", "Archive")), [Refuse]);
}

#[test]
fn a_redirect_keeps_the_recording_only_if_the_page_shows_the_same() {
    let suite = Suite::new();
    suite.misses("adds", &[(CLICK, "/", BOARD)]);
    assert_eq!(suite.misses("adds", &[(CLICK, "/ → /boards/main", &drifted(BOARD))]), [Heal]);
    let other_page = drifted(BOARD).replace("Board", "Archive");
    assert_eq!(suite.misses("adds", &[(CLICK, "/ → /boards/old", &other_page)]), [Refuse]);
}

#[test]
fn the_third_green_run_with_random_data_changes_nothing() {
    let suite = Suite::new();
    let run = |name: &str| {
        let (address, page) = (format!("/boards/{name}"), note(&format!("Made for {name}")));
        suite.misses("adds", &[(CLICK, &address, BOARD), (SEE, &address, &page), (SEE, &address, &page)]);
        suite.stored()
    };
    let [_, second, third, fourth] = ["calm", "bold", "wise", "keen"].map(run);
    assert_eq!(Vec::from_iter(second[0].entries.iter().map(|it| &*it.key.page)), ["/boards/:id"; 2]);
    assert_eq!([&third, &fourth], [&second; 2]);
    assert_eq!(suite.misses("adds", &[(SEE, "/boards/new", &drifted(&note("Made for Ada")))]), [Heal]);
}

#[test]
fn a_text_that_changed_once_and_stayed_does_not_vary() {
    let suite = Suite::new();
    for text in ["Order placed", "Order sent", "Order sent"] {
        suite.misses("orders", &[(SEE, "/", &note(text))]);
    }
    assert_eq!(suite.misses("orders", &[(SEE, "/", &drifted(&note("Order sent")))]), [Heal]);
    assert_ne!(suite.misses("orders", &[(SEE, "/", &drifted(&note("Order held")))]), [Heal]);
}

#[test]
fn a_new_class_on_every_element_costs_one_snapshot() {
    let suite = Suite::new();
    let snapshots = ["", "", "dark", "dark", "dark wide", "dark wide"].map(|classes| {
        let page = BOARD.replace("<button", &format!("<button class='{classes}'"));
        suite.run("a.js", "adds", &[(CLICK, "/", &page)]).1
    });
    assert_eq!(snapshots, [1, 0, 1, 0, 1, 0]);
}

#[test]
fn classes_that_come_and_go_or_meet_random_data_settle() {
    let changes = |runs: &[(&str, &str)]| {
        let suite = Suite::new();
        let changed = runs.iter().map(|(class, name)| {
            let before = suite.stored();
            let page = note(&format!("Made for {name}")).replace("<p id", &format!("<p class='{class}' id"));
            suite.misses("shows", &[(SEE, "/", &page)]);
            u8::from(suite.stored() != before)
        });
        changed.collect::<Vec<_>>()
    };
    assert_eq!(changes(&["warm", "cold", "warm", "cold", "warm"].map(|it| (it, "Ada"))), [1, 1, 0, 0, 0]);
    let random = [("a", "Ada"), ("a", "Li"), ("a dark", "Bo"), ("a dark", "Eva"), ("a dark", "Ann")];
    assert_eq!(changes(&random)[3..], [0, 0]);
}

#[test]
fn a_row_with_a_random_name_heals_once_two_green_runs_have_shown_that() {
    let suite = Suite::new();
    let page = |[one, other]: [&str; 2], id: &str| {
        let row =
            |name, city, id| format!("<tr><td>{name}<td>{city}<td><button {id} title={name}>Open</button>");
        format!("<h1>Boards</h1><table>{}{}</table>", row(one, "Riga", ""), row(other, "Quito", id))
    };
    let run = |names, id| suite.misses("opens", &[(CLICK, "/", &page(names, id))]);
    run(["calm", "bold"], "id=add");
    run(["wise", "keen"], "id=add");
    let settled = suite.stored();
    run(["pale", "warm"], "id=add");
    assert_eq!(suite.stored(), settled);
    assert_eq!(run(["glad", "neat"], "id=app-add"), [Heal]);
}

#[test]
fn a_title_in_brackets_is_no_hook() {
    let suite = Suite::new();
    suite.run("a.js", "(draft)", &[(CLICK, "/", BOARD)]);
    assert!(!suite.stored()[0].is_hook("(draft)"));
}
