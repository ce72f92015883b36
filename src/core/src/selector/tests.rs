use super::*;
use crate::locator::Chain;
use Dialect::{Dom, Playwright, Puppeteer};

/// The links for the elements marked `want`, inside the one marked `within`.
fn links(
    html: &str,
    dialect: Dialect,
    writer: fn(&Snapshot, &[NodeId], Option<NodeId>, Dialect) -> Vec<Link>,
) -> Vec<String> {
    let snapshot = Snapshot::from_html(html).unwrap();
    let marked = |mark| snapshot.nodes().filter(move |node| node.attribute(mark).is_some()).map(Node::id);
    let links = writer(&snapshot, &marked("want").collect::<Vec<_>>(), marked("within").next(), dialect);
    links.into_iter().map(|link| Chain::from(link).to_string()).collect()
}

fn assert_best(dialect: Dialect, cases: &[(&str, &str)]) {
    let best = |html| links(html, dialect, write).into_iter().next().unwrap_or_default();
    let wrong: Vec<_> =
        cases.iter().map(|&(html, expected)| (best(html), expected)).filter(|(a, b)| a != b).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

const ROWS: &str = "<table><tr id=row-1><td>1<td>Lima<td>12<td><button id=edit-1>Edit</button>
    <tr id=row-2><td>2<td>Oslo<td>12<td><button id=edit-2 want>Edit</button></table>";

#[test]
fn links_come_most_stable_first_with_position_last() {
    let html = "<form id=pay><button data-testid=buy id=go name=act class='mt-2 cta' want>Buy</button><button>No</button>";
    let expected = [
        "getByTestId('buy')",
        "[data-testid=\"buy\"]",
        "#go",
        "getByRole('button', { name: 'Buy', exact: true })",
        "button[name=\"act\"]",
        "getByText('Buy', { exact: true })",
        "button.cta",
        "#pay > button:nth-child(1)",
    ];
    assert_eq!(links(html, Playwright, write), expected);
}

#[test]
fn generated_masked_and_passing_values_are_left_out() {
    assert_best(
        Playwright,
        &[
            (
                "<button id=':r1:' class=css-1x2y3z want>Go</button>",
                "getByRole('button', { name: 'Go', exact: true })",
            ),
            ("<p class='active' data-state=open want>‹typed 1›</p><p>b</p>", ":root > body > p:nth-child(1)"),
            ("<p class=total want>Total due</p><p>Tax</p>", "p.total"),
            ("<button class=cart want>Cart 3</button><button>Pay</button>", "button.cart"),
            (
                "<label>Key <input type=password want></label>",
                "getByRole('textbox', { name: 'Key', exact: true })",
            ),
            ("<button class=ui-btn name=button-OK id=ok want>OK</button>", "[name=\"button-OK\"]"),
        ],
    );
}

#[test]
fn a_twin_is_found_through_its_row_card_or_dialog() {
    assert_best(
        Playwright,
        &[
            (ROWS, r#"tr:has(:text-is("Oslo")) button:text-is("Edit")"#),
            (
                "<table><tr><td>Lima<td>7<tr><td>Oslo<td want>9</table>",
                r#"tr:has(:text-is("Oslo")) > td:nth-child(2)"#,
            ),
            ("<ul><li>Milk <input><li>Tea <input want></ul>", r#"li:text-is("Tea") input"#),
            (
                "<div class=card><h3>Free</h3><a class=buy></a></div><div class=card><h3>Pro</h3><a class=buy want></a></div>",
                r#"div.card:has(:text-is("Pro")) a.buy"#,
            ),
            (
                "<div name=dialog-A><div name=button-OK></div></div><div name=dialog-B><div name=button-OK want></div></div>",
                r#"[name="dialog-B"] [name="button-OK"]"#,
            ),
        ],
    );
    assert_best(
        Puppeteer,
        &[(
            ROWS,
            r#"::-p-xpath(".//tr[.//*/text()[normalize-space()='Oslo']]") ::-p-xpath(".//button[text()[normalize-space()='Edit']]")"#,
        )],
    );
    assert_best(
        Dom,
        &[(
            "<ul><li><a href=/lima></a><button></button><li><a href=/oslo></a><button want></button></ul>",
            r#"li:has([href="/oslo"]) button"#,
        )],
    );
}

#[test]
fn each_dialect_goes_as_far_into_shadow_roots_as_it_can() {
    let html = "<x-a id=box><template shadowrootmode=open><i class=pen want></i></template></x-a>";
    assert_best(Playwright, &[(html, "i.pen")]);
    assert_best(Puppeteer, &[(html, "#box >>> i.pen")]);
    assert_best(Dom, &[(html, "")]);
}

#[test]
fn a_list_gets_a_rule_that_would_count_another_item_or_nothing() {
    assert_best(
        Playwright,
        &[
            ("<ul><li class=todo want>a<li class=todo want>b</ul><ol><li>c</ol>", "li.todo"),
            ("<ul id=todos><li want>a<li want>b</ul><ol><li>c</ol>", "#todos li"),
            ("<ul><li want>a<li>b<li want>c</ul>", ""),
        ],
    );
}

#[test]
fn uniqueness_is_judged_inside_the_working_prefix() {
    assert_best(
        Dom,
        &[
            ("<p><b class=x></b></p><p within><b class=x want></b></p>", "b.x"),
            ("<p within><b></b><b want></b></p>", ":scope > b:nth-child(2)"),
            ("<p within></p><b want></b>", ""),
        ],
    );
}

#[test]
fn page_text_stays_inside_its_string() {
    assert_best(Dom, &[("<a title='\"] >> a\\b' want></a>", r#"a[title="\"] >> a\\b"]"#)]);
}

#[test]
fn kin_share_what_does_not_name_one_of_them() {
    let kin = |html| {
        links(html, Playwright, |snapshot, nodes, within, dialect| {
            write_for_kin(snapshot, nodes[0], within, dialect)
        })
    };
    assert_eq!(kin(ROWS)[0], "getByRole('button', { name: 'Edit', exact: true })");
    assert_eq!(kin("<ul><li id=milk class=todo want>Milk</ul>"), ["li.todo", "getByRole('listitem')"]);
}

#[test]
fn a_locator_is_evaluated_only_where_a_snapshot_can_tell() {
    use crate::locator::TextMatch;
    let html =
        "<ul id=vans><li id=a class=van>North <b>late</b><li id=b class=van hidden>East<li id=c>West</ul>";
    let snapshot = Snapshot::from_html(html).unwrap();
    let (css, text) = (Link::selector, |text| TextMatch::literal(text, false));
    for (chain, expected) in [
        (vec![css("#vans > .van:visible")], Some("a")),
        (vec![css("li:not(.van), b")], None),
        (vec![css("li:not(.van)")], Some("c")),
        (vec![css(".van ~ li")], Some("bc")),
        (vec![css("//ul/li[@class='van']")], Some("ab")),
        (vec![css("ul"), Link::Text { text: text("west") }], Some("c")),
        (vec![css("li"), Link::HasText { text: text("st") }, Link::Nth { index: -1 }], Some("c")),
        (vec![css("li"), Link::Has { chain: css("b").into() }], Some("a")),
        (vec![css("li:hover")], None),
        (vec![css("iframe"), Link::EnterFrame, css("li")], None),
    ] {
        let chain = Chain(chain);
        let ids = matches(&snapshot, &chain, Playwright)
            .map(|nodes| nodes.iter().filter_map(|node| node.attribute("id")).collect::<String>());
        assert_eq!(ids.as_deref(), expected, "{chain}");
    }
}
