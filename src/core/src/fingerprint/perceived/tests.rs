use super::*;
use crate::fixture::Page;

fn captured(page: &Page) -> Fingerprint {
    Fingerprint::capture(&page.0, page.marked("it")[0])
}

#[test]
fn what_varies_is_learnt_once_and_then_nothing_changes() {
    let page = |name: &str| Page::new(&format!("<h2>Team of {name}</h2><p it>Welcome back, {name}!</p>"));
    let mut fingerprint = captured(&page("Ada"));
    let mut learn = |page: Page| fingerprint.learn(&page.0, &page.marked("it"));
    assert_eq!(
        ["Ada", "Grace", "Mary Ann", "Ada"].map(|name| learn(page(name))),
        [false, true, false, false]
    );
    let perceived = fingerprint.perceived.as_ref().unwrap();
    assert_eq!(perceived.recorded(Aspect::Text), "welcome back ‹…›");

    let mut replaced = captured(&page("Joan"));
    replaced.inherit(&fingerprint);
    assert_eq!(replaced.perceived.unwrap().recorded(Aspect::Heading), "team of ‹…›");
}

#[test]
fn a_fingerprint_of_version_1_gains_what_a_green_run_perceives() {
    let page = Page::new("<p it>Paid</p>");
    let mut fingerprint = captured(&page).without_perceived();
    assert!(fingerprint.learn(&page.0, &page.marked("it")));
    assert_eq!(fingerprint, captured(&page));
}

#[test]
fn a_token_passes_only_on_an_element_that_stayed() {
    let passes = |then: &str, now: &str, token: &str| {
        let (now, then) = (Page::new(now), Page::new(then));
        let mut fingerprint = captured(&now);
        fingerprint.note_passing(now.0.node(now.marked("it")[0]), &then.0);
        fingerprint.perceived.unwrap().tokens.is_passing(token)
    };
    assert!(passes(
        "<p id=oven class=cold>Oven 20</p>",
        "<b></b><p it id=oven class=hot>Oven 200</p>",
        "hot"
    ));
    assert!(passes("<p id=baking>Rye</p>", "<p it id=baked>Rye</p>", "baked"));
    assert!(passes("<li><b>Rye</b></li>", "<li class=sold><b it>Rye</b></li>", "sold"));
    assert!(!passes("<p id=oven class=hot>Oven</p>", "<p it id=oven class=hot>Oven</p>", "hot"));
    assert!(!passes("<div></div>", "<div><p it class=toast>Saved</p></div>", "toast"));
    let rows = "<li class=loaf id=rye>Rye</li><li class=loaf id=oat>Oat</li>";
    assert!(!passes("<li class=loaf id=oat>Oat</li>", &rows.replace("id=rye", "it id=rye"), "rye"));
}
