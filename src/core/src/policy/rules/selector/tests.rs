use crate::fixture::{Case, text, verdicts};
use crate::locator::{Chain, Link};

/// A lamp with these attributes, on a page that also has `more`.
fn lamp(attributes: &str, more: &str) -> String {
    format!(
        "<h1>Kiln</h1><section><h2>Today</h2><p>Fired at dawn.</p><span {attributes}>Chamber</span><p>Cooling is next.</p></section>{more}"
    )
}

fn kept(title: &'static str, selector: &str, old: &str, new: &str) -> Case {
    Case::new(title, lamp(&format!("it {old}"), ""), lamp(&format!("it {new}"), ""))
        .by(selector)
        .asserting_visible()
}

fn spoilt(title: &'static str, selector: &str, old: &str, new: &str) -> Case {
    Case::new(title, lamp(&format!("it {old}"), ""), lamp(new, "")).by(selector).asserting_visible()
}

fn by_id(title: &'static str, new: &str) -> Case {
    kept(title, "#glaze-set", "id=glaze-set", new)
}

#[test]
fn a_check_of_presence_heals_only_a_plain_rename() {
    let page = |ids: [&str; 3]| {
        let [own, heading, link] = ids;
        lamp(&format!("it id={own}"), &format!("<h3 id={heading}>Log</h3><a id={link} href=/log>Open</a>"))
    };
    let across = |title, new| {
        Case::new(title, page(["glaze-set", "log-title", "log-link"]), page(new))
            .by("#glaze-set")
            .asserting_visible()
    };
    let lamps = |state: &str| {
        let lamp = |(name, it): (&str, &str)| format!("<p>{name}: <b {it} id={name}-{state}>Kiln</b></p>");
        [("north", "it"), ("south", ""), ("west", "")].map(lamp).concat()
    };
    let shelf = |own: &str, others: &str| {
        let crowd = "<i class='pin clip tag peg'></i>";
        format!(
            "<aside class={others}-shelf><h2>Shelf</h2><p class={others}-note>Dry</p>\
             <div class={own}-slot>{crowd}<b it>Mug</b></div></aside>"
        )
    };
    let above = |title, others| {
        Case::new(title, shelf("kiln-old", "kiln-old"), shelf("kiln", others))
            .by(".kiln-old-slot b")
            .asserting_visible()
    };
    let cases = [
        Case::new(
            "another shape is all that is left",
            "<svg><rect it class=bar /><rect class=axis /></svg>",
            "<svg><rect it class=axis /></svg>",
        )
        .by("rect.bar")
        .counting()
        .proposed_by("token-lost"),
        above("a parent's class, across the page", "kiln").heals_unasked(),
        above("a parent's class alone", "kiln-old").proposed_by("token-lost"),
        by_id("a prefix", "id=shop-glaze-set").heals_without_a_flag(),
        by_id("another spelling", "id=GlazeSet").heals_without_a_flag(),
        by_id("another attribute", "data-hook=glaze_set").heals_without_a_flag(),
        by_id("a made-up id", "id=radix-:r4:").heals_unasked(),
        kept("a CSS module", ".glaze-set", "class=glaze-set", "class=Kiln_glazeSet__9xQ2k").heals_unasked(),
        kept("a made-up class", ".glaze-set", "class=glaze-set", "class=css-1q2w3e").heals_unasked(),
        kept("a hash for a hash", ".css-9z8x7c", "class=css-9z8x7c", "class=css-1q2w3e").heals_unasked(),
        kept("other joints before a hash", ".total---1mwsi", "class=total---1mwsi", "class=total___1mwsi")
            .heals_unasked(),
        kept("an id that repeated a class", "#glaze", "id=glaze class=glaze", "class=glaze").heals_unasked(),
        kept("a part of a class", "[class^=glaze]", "class=glaze-set", "class=ui-glaze-set").heals_unasked(),
        across("a suffix across the page", ["glaze-set-v2", "log-title-v2", "log-link-v2"]).heals_unasked(),
        across("a suffix of its own", ["glaze-set-v2", "log-title", "log-link"]).proposed_by("token-lost"),
        by_id("other words", "id=lamp").proposed_by("token-lost"),
        by_id("the id went", "").proposed_by("token-lost"),
        by_id("a swapped word", "id=glaze-runny").proposed_by("token-lost"),
        by_id("a word appended", "id=glaze-set-unevenly").proposed_by("token-lost"),
        by_id("a word dropped", "id=glaze").proposed_by("token-lost"),
        by_id("a negation before it", "id=not-glaze-set").proposed_by("token-lost"),
        by_id("a participle before it", "id=cracked-glaze-set").proposed_by("token-lost"),
        by_id("a swapped word behind a prefix", "id=shop-glaze-runny").proposed_by("token-lost"),
        by_id("a swapped word and a serial number", "id=glaze-runny-a3f9c2").proposed_by("token-lost"),
        kept("in Finnish", "#poltto-valmis", "id=poltto-valmis", "id=poltto-kesken")
            .proposed_by("token-lost"),
        kept("beside a class that was there", "#glaze", "id=glaze class=glaze", "id=glaze-runny class=glaze")
            .proposed_by("token-lost"),
        kept("beside a hash that was there", ".shiny", "class='shiny css-9z8x7c'", "class=css-1q2w3e")
            .proposed_by("token-lost"),
        kept(
            "another class of a CSS module",
            ".Kiln_hot__a1B2c",
            "class=Kiln_hot__a1B2c",
            "class=Kiln_cold__9xQ2k",
        )
        .proposed_by("token-lost"),
        Case::new("every lamp in another state", lamps("an"), lamps("defekt"))
            .by("#north-an")
            .asserting_visible()
            .proposed_by("token-lost"),
        spoilt("another outcome", "#firing-ok", "id=firing-ok", "id=firing-aborted").fails_by("token-lost"),
        Case::of_version_1("a prefix, in version 1", lamp("it id=it", ""), lamp("it id=my-it", ""))
            .asserting_visible()
            .heals_unasked(),
    ];
    insta::assert_snapshot!(verdicts(cases));
}

#[test]
fn a_check_of_text_heals_unless_the_token_was_a_state() {
    let read = |case: Case| case.asserting_text("Chamber");
    let styled = |title, new: &str| {
        let page = |class: &str| lamp(&format!("it class={class}"), "<style>.warm { color: red }</style>");
        Case::new(title, page("warm"), page(new)).by(".warm")
    };
    let items = |first: &str, second: &str| {
        format!("<ul><li it class='{first}'>Chamber<li class='{second}'>Shelf</ul>")
    };
    let tabs = |own: &str, other: &str| {
        format!("<div><b it role=tab class='{own}'>Chamber</b><b role=tab class='{other}'>Shelf</b></div>")
    };
    let columns = |left: &str, right: &str| format!("<div id=fired>{left}</div><div id=raw>{right}</div>");
    let cases = [
        read(by_id("other words", "id=lamp")).heals_unasked(),
        read(by_id("the id went", "")).heals_unasked(),
        read(by_id("a swapped word", "id=glaze-hard")).flagged_by("token-lost"),
        read(kept("the class went", ".glaze", "class=glaze", "")).flagged_by("token-lost"),
        read(kept("an opposite", "#door-open", "id=door-open", "id=door-closed")).proposed_by("token-lost"),
        read(styled("the style sheets name it", "cool")).proposed_by("token-lost"),
        read(styled("they name it, and it has a prefix", "x-warm")).proposed_by("token-lost"),
        read(by_id("it came in a green run", "id=lamp"))
            .at_another_moment(lamp("id=glaze-wet", ""))
            .proposed_by("token-lost"),
        read(by_id("it was there all the time", "id=lamp"))
            .at_another_moment(lamp("id=glaze-set", ""))
            .heals_unasked(),
        read(
            Case::new("it went behind a prefix", tabs("tab on", "tab"), tabs("k-tab", "k-tab k-on"))
                .by(".on"),
        )
        .proposed_by("token-lost"),
        read(
            Case::new("it qualified a renamed class", tabs("tab on", "tab"), tabs("k-tab k-dim", "k-tab"))
                .by(".tab.on"),
        )
        .proposed_by("selected-state"),
        read(Case::new("it took its fellow's class", tabs("here", "stop"), tabs("stop", "stop")).by(".here"))
            .proposed_by("token-lost"),
        read(
            Case::new("its fellow has a new class too", tabs("here", "stop"), tabs("pill", "pill"))
                .by(".here"),
        )
        .heals_unasked(),
        read(Case::new("it set an item apart", items("starred", ""), items("", "")).by(".starred"))
            .proposed_by("token-lost"),
        read(
            Case::new("it qualified a class", items("pot tall", "pot"), items("pot wide", "pot"))
                .by(".pot.tall"),
        )
        .proposed_by("selected-state"),
        read(Case::new(
            "it moved out of its container",
            columns("<b it>Chamber</b>", ""),
            columns("", "<b it>Chamber</b>"),
        ))
        .by("#fired b")
        .proposed_by("token-lost"),
        read(Case::new(
            "its container went, and it is in the next",
            columns("<b it>Chamber</b>", "<b>Shelf</b>"),
            "<div id=raw><b it>Chamber</b><b>Shelf</b></div>",
        ))
        .by("#fired b")
        .proposed_by("token-lost"),
        read(Case::new(
            "its container has another name",
            columns("<b it>Chamber</b>", "<b>Shelf</b>"),
            columns("<b it>Chamber</b>", "<b>Shelf</b>").replace("fired", "left"),
        ))
        .by("#fired b")
        .heals_unasked(),
        read(spoilt(
            "another outcome in another attribute",
            ".toast-success",
            "class=toast-success",
            "data-type=error",
        ))
        .fails_by("token-lost"),
        read(kept("the same outcome by another word", ".has-error", "class=has-error", "class=is-invalid"))
            .proposed_by("selected-state"),
        read(Case::new(
            "it is no longer highlighted",
            "<p>Hot <mark it>Chamber</mark></p>",
            "<p>Hot <span it>Chamber</span></p>",
        ))
        .by("p mark")
        .proposed_by("selected-value"),
    ];
    insta::assert_snapshot!(verdicts(cases));
}

#[test]
fn tokens_count_wherever_the_selector_names_them() {
    let boxed = |class: &str, icon: &str| {
        format!("<h1>Kiln</h1><div class={class}><p it>Chamber <i class={icon}></i></p></div>")
    };
    let case = |title, selector: &str, class, icon| {
        Case::new(title, boxed("hot", "flame"), boxed(class, icon)).by(selector).asserting_visible()
    };
    let list = |class: &str, last: &str| {
        format!(
            "<ul>{}</ul>",
            ["Mug", "Bowl", last].map(|it| format!("<li it class={class}>{it}</li>")).concat()
        )
    };
    let counted =
        |title, class, last| Case::new(title, list("pot", "Vase"), list(class, last)).by(".pot").counting();
    let some = |class: &str| {
        format!("<div><p class=head>Shelf</p><p it class={class}>Mug</p><p it class={class}>Jug</p></div>")
    };
    let cups = |class: &str| {
        format!("<ul><li it class={class}>Red Mug<li class={class}>Jug<li it class={class}>Blue Mug</ul>")
    };
    let through = Chain(vec![Link::selector(".hot"), Link::Text { text: text("Chamber") }]);
    let cases = [
        case("an ancestor's, renamed", ".hot > p", "k-hot", "flame").heals_unasked(),
        case("an ancestor's, swapped", ".hot > p", "cold", "flame").proposed_by("token-lost"),
        case("in an XPath", "//div[@class='hot']/p", "cold", "flame").proposed_by("token-lost"),
        case("in a container that is passed by", "", "cold", "flame")
            .with(|it| it.chain = through)
            .proposed_by("token-lost"),
        case("a part's, renamed", "p:has(.flame)", "hot", "k-flame").heals_unasked(),
        case("a part's, swapped", "p:has(.flame)", "hot", "frost").proposed_by("token-lost"),
        case("one branch of a list, renamed", ".warm p, .hot p", "k-hot", "flame").heals_unasked(),
        counted("a list with all its items", "ware", "Vase").heals_unasked(),
        Case::new("a selection, renamed", some("pot"), some("k-pot")).by(".pot").counting().heals_unasked(),
        Case::new("a selection by text, renamed", cups("pot"), cups("k-pot"))
            .by(".pot:has-text('Mug')")
            .counting()
            .heals_unasked(),
        counted("a list with another item", "ware", "Shard").proposed_by("token-lost"),
        counted("a list with a word appended", "pot-cracked", "Vase").proposed_by("token-lost"),
    ];
    insta::assert_snapshot!(verdicts(cases));
}

#[test]
fn a_value_that_the_selector_names_is_expected() {
    let button =
        |attributes: &str| format!("<h1>Kiln</h1><button {attributes}>Open</button><button>Log</button>");
    let step = |title, selector: &str, old: &str, new: &str| {
        Case::new(title, button(&format!("it {old}")), button(new)).by(selector)
    };
    let link = |marks: &str, href: &str| format!("<h1>Kiln</h1><a {marks} href='{href}'>Report</a>");
    let linked = |title, marks, href| {
        Case::new(title, link("it", "/r/may.pdf"), link(marks, href)).by("a[href='/r/may.pdf']")
    };
    let stage = |number: u8, marks: &str| {
        format!("<h1>Kiln</h1><div id=stage{number}><button {marks} id=next{number}>Next</button></div>")
    };
    let field = |id: &str| format!("<label>Heat <input it id={id}></label>");
    let order = |class: &str, names: [&str; 2]| {
        format!(
            "<ol>{}</ol>",
            names
                .map(|name| format!("<li class={class} {}>{name}", if name == "Mug" { "it" } else { "" }))
                .concat()
        )
    };
    let cases = [
        spoilt("a number", "[data-heat='900']", "data-heat=900", "data-heat=90").fails_by("selected-value"),
        spoilt("a sign", "[data-heat='5']", "data-heat=5", "data-heat=-5").fails_by("selected-value"),
        kept("a number in another attribute", "[data-heat='900']", "data-heat=900", "data-degrees=900")
            .heals_unasked(),
        kept("a value that the browser acts on", "[lang=fr]", "lang=fr", "data-lang=fr")
            .proposed_by("selected-value"),
        kept("a number that is also a limit", "[data-heat='900']", "data-heat=900 max=900", "max=900")
            .proposed_by("selected-value"),
        kept(
            "a value that no snapshot shows",
            "[aria-valuetext=full]",
            "aria-valuetext=full",
            "aria-valuetext=half data-goal=full",
        )
        .proposed_by("selected-value"),
        spoilt(
            "another number in another attribute",
            "[data-heat='900']",
            "data-heat=900",
            "it data-degrees=90",
        )
        .proposed_by("selected-value"),
        kept("a word", "[data-tone=matt]", "data-tone=matt", "data-tone=gloss")
            .asserting_text("Chamber")
            .proposed_by("selected-value"),
        kept("a word that became a class", "[data-tone=matt]", "data-tone=matt", "class=tone-matt")
            .heals_unasked(),
        kept("a style", "[style*=green]", "style=color:green", "style=color:red")
            .proposed_by("selected-value"),
        kept(
            "an attribute's name",
            "[data-lit][data-tone=matt]",
            "data-lit data-tone=matt",
            "data-k-lit data-tone=matt",
        )
        .heals_unasked(),
        spoilt("a switch", "[data-lit=true]", "data-lit=true", "data-lit=false").fails_by("selected-value"),
        kept("a record behind a prefix", "#pot-41", "id=pot-41", "id=k-pot-41").heals_unasked(),
        kept("a record whose id went", "#pot-41", "id=pot-41", "id=pot")
            .asserting_text("Chamber")
            .proposed_by("selected-value"),
        step("another record, in a step", "[data-testid=pot-41]", "data-testid=pot-41", "data-testid=pot-42")
            .fails_by("selected-value"),
        Case::new("every id ends in another number", stage(2, "it"), stage(1, "it"))
            .by("#stage2 button")
            .proposed_by("selected-value"),
        step("a button that was numbered anew", "#button-1042", "id=button-1042", "it id=button-1057")
            .heals_unasked(),
        kept("a syntax that is not understood", "_react=Lamp[lit=true]", "class=a", "class=a")
            .proposed_by("token-lost"),
        step("a step whose id went", "#pot-41", "id=pot-41", "it").heals_unasked(),
        step("a step with another word", "[data-do=open]", "data-do=open", "it data-do=view")
            .tried_by("selected-value"),
        step("a step with the opposite id", "#sort-asc", "id=sort-asc", "it id=sort-desc")
            .proposed_by("token-lost"),
        step("a step in another state", "button.active", "class=active", "").fails_by("selected-state"),
        step(
            "a state that ARIA still shows",
            ".current",
            "class=current aria-current=true",
            "it class=lit aria-current=true",
        )
        .heals_unasked(),
        step("a class that repeats the caption", ".open", "class=open", "it class=show").heals_unasked(),
        Case::new("a field that was numbered anew", field("input-23"), field("input-31"))
            .by("#input-23")
            .filling()
            .heals_unasked(),
        linked("a link that moved", "it", "/reports/may.pdf").proposed_by("selected-value"),
        linked("a broken link", "", "/r/undefined.pdf").fails_by("selected-value"),
        spoilt("what is ruled out", "#a:not([data-cracked])", "id=a", "id=k-a data-cracked")
            .fails_by("selected-state"),
        Case::new(
            "an item in another position",
            order("pot", ["Mug", "Jug"]),
            order("k-pot", ["Jug", "Mug"]).replace(" it", ""),
        )
        .by(".pot:first-child")
        .asserting_visible()
        .fails_by("selected-state"),
    ];
    insta::assert_snapshot!(verdicts(cases));
}

#[test]
fn a_count_of_the_same_rows_heals_in_any_order() {
    let page = |class: &str, [one, other]: [&str; 2]| {
        format!("<h1>Kiln</h1><table><tr it class={class}><td>{one}<tr it class={class}><td>{other}</table>")
    };
    let case = |title, class, rows| {
        Case::new(title, page("pot-row", ["Mug<td>3", "Jug<td>5"]), page(class, rows))
            .by(".pot-row")
            .counting()
    };
    let cases = [
        case("sorted anew", "grid-row", ["Jug<td>5", "Mug<td>3"]).heals_unasked(),
        case("with another value", "grid-row", ["Jug<td>5", "Mug<td>0"]).proposed_by("not-as-recorded"),
        case("with a word added", "pot-row-cracked", ["Jug<td>5", "Mug<td>3"]).proposed_by("token-lost"),
    ];
    insta::assert_snapshot!(verdicts(cases));
}

#[test]
fn a_question_names_the_attribute_in_which_a_like_name_was_found() {
    let page = |marks: &str| format!("<h1>Kiln</h1><p it {marks}>Cooling</p><p>Since dawn</p>");
    let case = Case::new("", page("id=kiln-state"), page("data-note=kiln-log")).by("#kiln-state");
    let question = case.asserting_visible().verdict().question.unwrap();
    assert_eq!(question, "The id \"kiln-state\" is gone, and `data-note` is \"kiln-log\". Was that meant?");
}

#[test]
fn a_step_that_goes_by_an_icon_is_tried_if_that_is_another() {
    let page =
        |icon: &str| format!("<h1>Kiln</h1><a it href=/log><i class={icon}></i> Log</a><p>Cooling</p>");
    let case = |title, icon| Case::new(title, page("sign-flag"), page(icon)).by("a:has(> .sign-flag)");
    let cases = [
        case("another icon", "sign-bell").tried_by("icon-changed"),
        case("the same icon, with a prefix", "k-sign-flag").heals_unasked(),
    ];
    insta::assert_snapshot!(verdicts(cases));
}

#[test]
fn order_rank_and_emphasis_that_a_check_names_are_expected() {
    let check = |title, selector, green: &str, later: &str| {
        let page = |html: &str| format!("<h1>Kiln</h1>{html}");
        Case::new(title, page(green), page(later)).by(selector).asserting_visible()
    };
    let (bisque, glaze) = ("<p class=bisque>Bisque</p>", "<p it class=glaze>Glaze</p>");
    let [cups, jugs] = ["<li><b it>Cups</b></li>", "<li><b>Jugs</b></li>"];
    let cases = [
        check(
            "siblings swapped",
            ".bisque + .glaze",
            &format!("{bisque}{glaze}"),
            &format!("{glaze}{bisque}"),
        )
        .proposed_by("token-lost"),
        check(
            "after a like sibling",
            "#mail + p",
            "<input id=mail><p it>Fill in</p><input id=phone>",
            "<input id=mail><input id=phone><p it>Fill in</p>",
        )
        .proposed_by("token-lost"),
        check(
            "siblings wrapped",
            ".bisque + .glaze",
            &format!("{bisque}{glaze}"),
            &format!("<div>{bisque}</div><div>{glaze}</div>"),
        )
        .heals_unasked(),
        check(
            "an item moved",
            "//li[1]/b[.='Cups']",
            &format!("<ul>{cups}{jugs}</ul>"),
            &format!("<ul>{jugs}{cups}</ul>").replace(" it", ""),
        )
        .fails_by("selected-state"),
        check(
            "a row moved",
            "tr:nth-child(1) td:nth-child(1)",
            "<table><tr><td it>Cups<td>3<tr><td>Jugs<td>5</table>",
            "<table><tr><td>Jugs<td>5<tr><td>Cups<td>3</table>",
        )
        .fails_by("selected-state"),
        check(
            "an item stayed",
            "//ul/li[1]/b[.='Cups']",
            &format!("<ul>{cups}{jugs}</ul>"),
            &format!("<ol>{cups}{jugs}</ol>"),
        )
        .heals_unasked(),
        check("another level", "role=heading[name=Log][level=2]", "<h2 it>Log</h2>", "<h5 it>Log</h5>")
            .proposed_by("selected-value"),
        check(
            "the same level",
            "#log >> role=heading[level=2]",
            "<div id=log><h2 it>Log</h2></div>",
            "<div id=my-log><p it role=heading aria-level=2>Log</p></div>",
        )
        .heals_unasked(),
        check(
            "emphasis lost",
            "p strong",
            "<p>Fire <strong it>today</strong></p>",
            "<p>Fire <span it>today</span></p>",
        )
        .proposed_by("selected-value"),
    ];
    insta::assert_snapshot!(verdicts(cases));
}

#[test]
fn a_failed_value_in_a_token_is_no_rename() {
    let field = |name| format!("<h1>Kiln</h1><label>Heat <input it name='{name}'></label>");
    let fill = |title, name| Case::new(title, field("heat"), field(name)).by("[name=heat]").filling();
    let cases = [
        fill("undefined", "undefined").proposed_by("token-lost"),
        fill("as a prefix", "undefined-heat").proposed_by("token-lost"),
        fill("an object", "[object Object]").proposed_by("token-lost"),
        fill("a word that only starts so", "nullable-heat").heals_unasked(),
        by_id("in a check of the text", "id=glaze-null").asserting_text("Chamber").proposed_by("token-lost"),
    ];
    insta::assert_snapshot!(verdicts(cases));
}
