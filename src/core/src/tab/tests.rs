use super::*;

/// A tab from `path`, `path|title` or `path|title|window name`, opened from the shop's front page.
fn sighting(text: &str) -> TabSighting {
    let mut parts = text.split('|');
    TabSighting {
        url: format!("http://shop.test{}", parts.next().unwrap()),
        title: parts.next().unwrap_or("Checkout").into(),
        window_name: parts.next().unwrap_or_default().into(),
        opener_url: Some("http://shop.test/".into()),
        history_length: 1,
    }
}

fn record(open: &[&str], index: usize) -> RecordedTab {
    let open: Vec<_> = open.iter().map(|text| sighting(text)).collect();
    RecordedTab::capture(&open, index, &[], &Redactor::default()).unwrap()
}

fn ask<T>(recorded: &RecordedTab, open: &[&str], question: impl Fn(TabQuestion) -> T) -> T {
    let open: Vec<_> =
        open.iter().map(|text| TabIdentity::of(&sighting(text), &Redactor::default())).collect();
    question(TabQuestion { recorded, open: &open, taken: &[], thresholds: Thresholds::default() })
}

fn decide(recorded: &str, open: &[&str]) -> Verdict {
    ask(&record(&[recorded], 0), open, |question| question.decide())
}

#[test]
fn the_same_path_beats_a_longer_one_which_beats_a_sibling() {
    let verdict = decide("/cart/checkout", &["/account/checkout", "/store/cart/checkout", "/cart/checkout"]);
    let order: Vec<_> = verdict.candidates.iter().map(|candidate| candidate.node.0).collect();
    assert_eq!((verdict.band, verdict.chosen, order), (Band::High, vec![NodeId(2)], vec![2, 1, 0]));
}

#[test]
fn no_other_page_stands_in_for_a_tab_that_is_gone_even_with_lax_thresholds() {
    let lax = Thresholds { high: 0.2, mid: 0.1 };
    let recorded = record(&["/cart/checkout"], 0);
    let (verdict, in_place) = ask(&recorded, &["/store/cart/checkout", "/account/checkout"], |question| {
        let question = TabQuestion { thresholds: lax, ..question };
        (question.decide(), question.band_in_place(0))
    });
    assert_eq!((verdict.band, verdict.reason, in_place), (Band::Low, Some(Reason::LowConfidence), None));
    insta::assert_snapshot!(verdict.explanation, @r#"tab /cart/checkout "Checkout" is not open; the closest, tab /store/cart/checkout "Checkout", is another page"#);
}

#[test]
fn each_change_has_its_band() {
    for (now, band) in [
        ("/pay?step=card&utm_source=mail#form", Band::High),
        ("/pay?step=card&lang=en#form", Band::High),
        ("/pay?step=card#top", Band::High),
        ("/pay?step=card#form|Checkout · Shop", Band::High),
        ("/pay?step=card#form|", Band::High),
        ("/pay?step=card#form|Checkout|popup", Band::High),
        ("/pay?step=card#form|Your basket", Band::Mid),
        ("/pay#form", Band::Mid),
        ("/pay#top|Your basket", Band::Low),
        ("/pay?step=cancelled#form", Band::Low),
        ("/advert", Band::Fail),
    ] {
        assert_eq!(decide("/pay?step=card#form", &[now]).band, band, "{now}");
    }
}

#[test]
fn a_parameter_that_was_recorded_masked_matches_any_value() {
    let mut recorded = record(&["/pay"], 0);
    recorded.identity.query.insert("shipping".into(), identity::SECRET.into());
    assert_eq!(ask(&recorded, &["/pay?shipping=post"], |question| question.decide().band), Band::High);
}

#[test]
fn any_one_detail_separates_tabs_on_the_same_path() {
    for (rival, tier) in [
        ("/doc?kind=terms#top|Invoice|main", Tier::Semantic),
        ("/doc?kind=bill#top|Invoice|side", Tier::Semantic),
        ("/doc?kind=bill#end|Invoice|main", Tier::Structural),
        ("/doc?kind=bill#top|Invoice copy|main", Tier::Text),
    ] {
        let wanted = "/doc?kind=bill#top|Invoice|main";
        let verdict = decide(wanted, &[rival, wanted]);
        assert_eq!((verdict.chosen, verdict.tier), (vec![NodeId(1)], tier), "{rival}");
    }
}

#[test]
fn twins_are_refused_unless_they_stand_where_they_stood() {
    let ambiguous = Some(Reason::AmbiguousCandidates);
    assert_eq!(decide("/receipt", &["/advert", "/receipt", "/receipt"]).reason, ambiguous);

    let second = record(&["/receipt", "/receipt"], 1);
    let outcome = |open| ask(&second, open, |question| (question.band_in_place(1), question.decide().reason));
    assert_eq!(outcome(&["/receipt", "/receipt"]).0, Some(Band::High));
    assert_eq!(outcome(&["/advert", "/receipt", "/receipt"]), (None, ambiguous));
    assert_eq!(outcome(&["/advert", "/receipt"]), (None, ambiguous));
}

#[test]
fn a_tab_on_its_page_keeps_its_place_unless_a_better_one_is_open() {
    let recorded = record(&["/doc?kind=bill"], 0);
    let in_place = |open| ask(&recorded, open, |question| question.band_in_place(0));
    assert_eq!(in_place(&["/doc?kind=terms"]), Some(Band::Low));
    assert_eq!(in_place(&["/doc?kind=terms", "/doc?kind=bill"]), None);
    assert_eq!(in_place(&[]), None);
}

#[test]
fn neither_its_opener_nor_a_tab_in_other_use_stands_in_for_a_popup() {
    let recorded = record(&["/"], 0);
    let opener = [TabIdentity { opener: None, ..recorded.identity.clone() }];
    let question =
        TabQuestion { recorded: &recorded, open: &opener, taken: &[], thresholds: Thresholds::default() };
    assert_eq!(question.decide().rulings[0].rule, "its-opener");
    let in_use = ask(&recorded, &["/"], |question| TabQuestion { taken: &[0], ..question }.decide());
    assert_eq!(in_use.reason, Some(Reason::AllTiersMissed));
}

#[test]
fn a_tab_is_recorded_after_its_redirects_and_before_the_test_moves_it_on() {
    let later = [sighting("/pay"), TabSighting { history_length: 2, ..sighting("/thanks") }];
    let recorded = RecordedTab::capture(&[sighting("/gateway")], 0, &later, &Redactor::default()).unwrap();
    assert_eq!(recorded.identity.path, "/pay");
    let (in_place, moved) =
        ask(&recorded, &["/thanks"], |question| (question.band_in_place(0), question.decide()));
    assert!(in_place.is_some() && !moved.band.heals());
}
