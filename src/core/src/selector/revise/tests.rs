use super::*;

/// The best edit of `chain` for the elements marked `want`, which had the class `kept` on green runs.
fn revised(chain: &[Link], html: &str) -> String {
    let snapshot = Snapshot::from_html(html).unwrap();
    let wanted =
        Vec::from_iter(snapshot.nodes().filter(|it| it.attribute("want").is_some()).map(|it| it.id()));
    let broken = BrokenLink { link: &chain[0], refinements: &chain[1..], old_tokens: &["kept"] };
    let best = revise(&snapshot, &wanted, None, Dialect::Playwright, &broken).into_iter().next();
    best.map(|it| it.applied_to(&Chain(chain.into()), 0).to_string()).unwrap_or_default()
}

fn assert_selectors(cases: &[(&str, &str, &str)]) {
    let results = cases.iter().map(|&(old, html, new)| (old, revised(&[Link::selector(old)], html), new));
    let wrong = Vec::from_iter(results.filter(|(_, got, expected)| got != expected));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn role(role: &str, name: TextMatch) -> Link {
    Link::Role { role: role.into(), name: Some(name), states: Default::default() }
}

#[test]
fn only_the_part_that_changed_is_changed() {
    assert_selectors(&[
        ("#pay", "<a id=buy data-testid=x want></a>", "#buy"),
        (
            "form .btn.pay",
            "<form><a class='btn kept buy' id=x want></a><a class=btn></a></form>",
            "form .btn.buy",
        ),
        (
            "p:not([style*=none]) .pay",
            "<p style=display:none><a class=buy></a><p><a class=buy want></a>",
            "p:not([style*=none]) .buy",
        ),
        (".btn-new", "<a class='btn btn-add' want></a>", ".btn-add"),
        (".cart-sum", "<b class='bold-text basket-sum' want></b>", ".basket-sum"),
        ("#cart > .sum", "<div id=basket><p class=sum want></div><p class=sum>", "#basket > .sum"),
        ("#cart > .sum", "<div id=cart><div><p class=sum want></div></div><p class=sum>", "#cart .sum"),
        ("#cart .wrap .sum", "<div id=cart><p class=sum want></div><p class=sum>", "#cart .sum"),
        ("a.pay", "<button class=pay want></button>", "button.pay"),
        ("label + input.a", "<label></label><input class=b want><input class=b>", "label + input.b"),
        ("[data-qa='pay']", "<a data-cy=pay want></a>", "[data-cy='pay']"),
        ("[data-qa=pay]", "<a data-qa='pay now' want></a>", "[data-qa=\"pay now\"]"),
        ("#pay", "<a data-qa=pay want></a>", "[data-qa=\"pay\"]"),
        ("[id^=\"row-\"]", "<p id=line-a want><p id=line-b want>", "[id^=\"line-\"]"),
        ("li:has(.pin) a", "<li><i class=pin-icon></i><a want></a><li><a></a>", "li:has(.pin-icon) a"),
        (".Pay_root__3xK9a", "<a class=Pay_root__9zQ1b want></a>", "[class*=\"Pay_root__\"]"),
        ("button:has-text('Pay')", "<button want>Let's go</button>", r"button:has-text('Let\'s go')"),
        ("nav >> text=Pay", "<nav><a want>Buy</a></nav>", "nav >> text=Buy"),
        ("aria/Pay[role=\"link\"]", "<button want>Buy</button>", "aria/Buy[role=\"button\"]"),
        (
            "//p[@id='a']/b[contains(@class,'x')]",
            "<p id=a><b class=y want></b>",
            "//p[@id='a']/b[contains(@class,'y')]",
        ),
    ]);
}

#[test]
fn values_and_states_stay_and_another_records_number_is_no_new_name() {
    assert_selectors(&[
        (
            "[data-note][data-tone=\"ok\"]",
            "<p data-app-note data-tone=ok want>",
            "[data-app-note][data-tone=\"ok\"]",
        ),
        ("b[data-left=\"3\"]", "<b data-remaining=3 want></b>", "b[data-remaining=\"3\"]"),
        (".tab.active", "<a class='pill active' want></a><a class=pill></a>", ".pill.active"),
        (".tab.active", "<a class='tab kept' want></a>", ""),
        ("a[href=\"/a.pdf\"]", "<a id=x want></a>", ""),
        ("#order-40213", "<li id=shop-order-40213 want>", "#shop-order-40213"),
        ("#row-1 a", "<li id=row-2><a want></a><li id=row-3><a></a>", ""),
        ("#pay", "<a id=':r1:' want></a>", ""),
        ("[title=\"Due\"]", "<b title='Due: 2031-05-01' want></b>", "[title^=\"Due\"]"),
        ("[title=\"Due\"]", "<b title='Due: 2031-05-01 08:15:00.250Z' want></b>", "[title^=\"Due\"]"),
        ("[title=\"Due\"]", "<b title='Due in 3 days' want></b>", "[title^=\"Due\"]"),
    ]);
}

#[test]
fn a_selector_that_finds_several_gains_one_thing() {
    assert_selectors(&[
        ("a.x", "<a class=x hidden></a><a class='x y' want>x</a>", "a.x:visible"),
        ("a.x", "<a class=x>x</a><a class='x shut' want>x</a>", "a.x.shut"),
        ("a.x", "<a class=x>x</a><p id=cart><a class=x want>x</a>", "#cart a.x"),
        ("text=Pay", "<a>Pay later</a><a want>Pay</a>", "text=\"Pay\""),
        ("a:has-text('Pay')", "<a>Pay later</a><a want>Pay</a>", "a:text-is('Pay')"),
    ]);
}

#[test]
fn a_get_by_call_keeps_its_method_and_options() {
    let (loose, exact) = (|text| TextMatch::literal(text, false), |text| TextMatch::literal(text, true));
    let pattern = TextMatch::Pattern { source: "^pay".into(), flags: "i".into() };
    for (old, html, expected) in [
        (
            role("button", loose("Pay")),
            "<button id=a want>Buy</button>",
            "getByRole('button', { name: 'Buy' })",
        ),
        (role("link", loose("pay")), "<button want>Pay now</button>", "getByRole('button', { name: 'pay' })"),
        (
            role("button", loose("Cart")),
            "<button want>Bag (2)</button>",
            "getByRole('button', { name: 'Bag' })",
        ),
        (
            role("button", exact("Bag")),
            "<button want>Bag (2)</button>",
            "getByRole('button', { name: 'Bag' })",
        ),
        (
            role("button", loose("Cart (2)")),
            "<button want>Bag (2)</button>",
            "getByRole('button', { name: 'Bag (2)' })",
        ),
        (
            role("button", pattern),
            "<button want>Buy (new)</button>",
            r"getByRole('button', { name: /^buy \(new\)/i })",
        ),
        (
            role("button", loose("Pay")),
            "<button want>Buy</button><button>Buy more</button>",
            "getByRole('button', { name: 'Buy', exact: true })",
        ),
        (
            Link::Label { text: loose("‹typed 1› tab") },
            "<a aria-label='‹typed 1› tab' want></a><a aria-label='‹typed 1› table'></a>",
            "getByLabel('‹typed 1› tab', { exact: true })",
        ),
        (
            Link::Text { text: TextMatch::Pattern { source: r"\d+ cups".into(), flags: String::new() } },
            "<p want>12 mugs</p>",
            r"getByText(/\d+ mugs/)",
        ),
        (
            role("button", exact("Edit")),
            "<li>Blue mug <button want aria-label='Change Blue mug'></button>",
            "getByRole('button', { name: 'Change' })",
        ),
        (Link::Label { text: loose("Tab") }, "<a aria-label='‹typed 1›' want></a>", ""),
        (Link::Title { text: loose("More") }, "<a title=Other want></a>", "getByTitle('Other')"),
        (
            Link::TestId { text: exact("van-17") },
            "<li data-testid=fleet-van-17 want>",
            "getByTestId('fleet-van-17')",
        ),
        (
            Link::TestId { text: exact("Tick") },
            "<i class=icon data-icon=Tick want></i>",
            "[data-icon=\"Tick\"]",
        ),
    ] {
        assert_eq!(revised(&[old], html), expected);
    }
}

#[test]
fn filters_and_positions_stay() {
    let has_text = Link::HasText { text: TextMatch::literal("Lima", false) };
    let tabs = "<a class=pill>Oslo</a><a class='pill wide' want>Lima</a>";
    assert_eq!(revised(&[Link::selector(".tab"), Link::Nth { index: 1 }], tabs), "locator('.pill').nth(1)");
    assert_eq!(
        revised(&[Link::selector(".tab"), has_text.clone()], "<a>Oslo</a><a want>Lima</a>"),
        "locator('a').filter({ hasText: 'Lima' })"
    );
    assert_eq!(
        revised(&[Link::selector(".tab"), has_text], "<a class=tab want>Peru</a>"),
        ".tab:has-text(\"Peru\")"
    );
    let has = Link::Has { chain: Link::selector(".pin").into() };
    let cards = "<p class=card><b>Oslo</b><p class=card want><b class=pin-icon>Lima</b>";
    assert_eq!(revised(&[Link::selector(".card"), has.clone()], cards), ".card:has(.pin-icon)");
    assert_eq!(revised(&[Link::selector(".old-card"), has], cards), ".card:has(.pin-icon)");
    let has_not = Link::HasNot { chain: Link::selector(".pin").into() };
    let cards = "<p class=card want><b>Oslo</b><p class=card><b class=pin-icon>Lima</b>";
    assert_eq!(revised(&[Link::selector(".old-card"), has_not], cards), ".card:not(:has(.pin-icon))");
}

#[test]
fn a_revision_is_told_from_a_new_selector() {
    let is = |old, new| is_revision(&Link::selector(old), &Link::selector(new));
    assert!(is("#a", "#b") && is("p .a", "p .b") && is("#a", "[data-x=a]") && is(".a", ".a:visible"));
    assert!(!is("#a", "b.c") && !is("#a .b", "#a > p:nth-child(2)") && !is("[a=b]", "[c=d]"));
}
