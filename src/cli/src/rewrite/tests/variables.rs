//! Edits that keep a suite's parameters, templates, builders and options.

use self_heal_core::locator::Chain;

use super::*;

/// The source after each change has been wished for at every marked place.
fn changed(source: &str, changes: &[(Link, StandIn)]) -> Result<String, Obstacle> {
    changed_before(None, source, changes)
}

/// The same, where the link `next` follows in the look-up.
fn changed_before(
    next: Option<&Link>,
    source: &str,
    changes: &[(Link, StandIn)],
) -> Result<String, Obstacle> {
    let (root, places) = project(&[("a.ts", source)]);
    let sources = Sources::under(root.path());
    let mut wishes = Vec::new();
    for (place, (old, new)) in places.iter().flat_map(|place| changes.iter().map(move |it| (place, it))) {
        wishes.extend(
            sources.locate(place, old, "pays")?.into_iter().map(|site| (site.followed_by(next, None), new)),
        );
    }
    let rewrites = sources.rewrite(&Vec::from_iter(wishes.iter().map(|(site, new)| (site, *new))));
    let edits = rewrites.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flat_map(|it| it.edits);
    assert!(wishes.iter().all(|(site, new)| site.takes(new)), "{source}");
    Ok(sources.apply(&Vec::from_iter(edits))?.remove(0).after)
}

fn css(pairs: &[(&str, &str)]) -> Vec<(Link, StandIn)> {
    pairs.iter().map(|&(old, new)| (Link::selector(old), single(&Link::selector(new)))).collect()
}

/// `«old|new»` marks what must change.
fn assert_changes(marked: &str, changes: &[(Link, StandIn)]) {
    assert_changes_before(None, marked, changes);
}

fn assert_changes_before(next: Option<&Link>, marked: &str, changes: &[(Link, StandIn)]) {
    let marks = regex::regex!("«([^|]*)\\|([^»]*)»");
    let expected = marks.replace_all(marked, "$2").replace('§', "");
    assert_eq!(changed_before(next, &marks.replace_all(marked, "$1"), changes), Ok(expected));
}

#[test]
fn a_template_keeps_its_variables() {
    let both = css(&[("#van-a", "#car-a"), ("#van-b", "#car-b")]);
    for source in [
        "for (const id of ['a', 'b']) p.§click(`#«van|car»-${id}`)",
        "for (const id of await ids()) p.§click('#«van|car»-' + id)",
        "ids.forEach((id) => p.§click(`#«van|car»-${id}`))",
        "const row = (id) => p.§locator(`#«van|car»-${id}`); row('a'); row('b');
         test('t', () => { expect(row('c')).toBeHidden() })",
        "class P { row(id) { return `#«van|car»-${id}` } go(id) { p.§click(this.row(id)) } }",
    ] {
        assert_changes(source, &both);
    }
    assert_changes("p.§click(`«ul|ol» #${id()} «.a|.b»`)", &css(&[("ul #x .a", "ol #x .b")]));
}

#[test]
fn a_change_of_one_value_goes_to_the_caller_that_gives_it() {
    let save = css(&[("[data-qa=\"save\"]", "[data-qa=\"store\"]")]);
    for source in [
        "const qa = (name) => `[data-qa=\"${name}\"]`; p.§click(qa('«save|store»')); p.click(qa('back'))",
        "function qa(name) { const end = '\"]'; return '[data-qa=\"' + name + end } const S = qa('«save|store»'); p.§click(S)",
        "const by = { qa: (name) => `[data-qa=\"${name}\"]` }; p.§click(by.qa('«save|store»'))",
        "const go = (name) => p.§click(`[data-qa=\"${name}\"]`); go('back'); go('«save|store»')",
    ] {
        assert_changes(source, &save);
    }
    let helper = "const go = (name) => p.§getByRole('button', { name }); go('«Pay|Buy»'); go('Back')";
    assert_changes(helper, &[(button("Pay"), single(&button("Buy")))]);
}

#[test]
fn shared_code_stays_while_another_caller_is_unproven() {
    let helper = "const row = (id) => p.§locator(`#van-${id}`);\nrow('a');\nrow('b')";
    let shared = Obstacle::Shared { constant: "a.ts:1".into(), other: "a.ts:3".into() };
    assert_eq!(changed(helper, &css(&[("#van-a", "#car-a")])), Err(shared.clone()));
    assert!(
        changed("p.§click(`#van-${id()}`)", &css(&[("#van-a", "#car-a"), ("#van-b", "#bus-b")])).is_err()
    );

    let by_role = "const go = (name) => p.§getByRole('button', { name });\ngo('Pay');\ngo('Back')";
    let link = Link::Role { role: "link".into(), name: Some(literal("Pay")), states: BTreeMap::new() };
    assert_eq!(changed(by_role, &[(button("Pay"), single(&link))]), Err(shared));

    let builder = "const qa = (name) => `[qa=${name}]`; p.§click(«qa('a')|'[cy=a]'»); p.click(qa('b'))";
    assert_changes(builder, &css(&[("[qa=a]", "[cy=a]")]));
    let constant = "const qa = (name) => `[qa=${name}]`, A = qa('a'); p.§click(«A|'[qa=z]'»); p.click(A)";
    assert_changes(constant, &css(&[("[qa=a]", "[qa=z]")]));
}

#[test]
fn no_callers_value_is_built_in() {
    let pay = StandIn { link: button("Lima"), replaces: 2 };
    for source in [
        "const tab = (name) => p.§locator('.tab', { hasText: name }); tab('Lima')",
        "const tab = (i) => p.§locator('.tab').nth(i); tab(1)",
        "class P { go() { p.§locator('.tab').filter({ hasText: this.town }) } }",
    ] {
        assert!(changed(source, &[(Link::selector(".tab"), pay.clone())]).is_err(), "{source}");
    }
    assert!(changed("const go = (id) => p.§locator(`#${id}`); go('a')", &css(&[("#a", "#b > i")])).is_err());
    let any_button = Link::Role { role: "button".into(), name: None, states: BTreeMap::new() };
    let source = "const tab = (name) => p.§«locator('.tab', |getByRole('button').filter(»{ hasText: name })";
    assert_changes(source, &[(Link::selector(".tab"), single(&any_button))]);
}

#[test]
fn an_option_changes_by_itself() {
    let label = |text, exact| Link::Label { text: TextMatch::literal(text, exact) };
    let typed = [(label("‹typed 1› tab", false), single(&label("‹typed 1› tab", true)))];
    assert_changes(
        "const name = `N ${now()}`; p.§getByLabel(`${name} tab`«|, { exact: true }»); [{ a }]",
        &typed,
    );
    assert_changes(
        "class Plugin { name = 'Tide' }; p.§getByLabel(`${made().name} tab`«|, { exact: true }»)",
        &typed,
    );
    assert_changes("p.§getByLabel(text(), { exact: «false|true» })", &typed);
    assert_changes(
        "p.§getByLabel('A'«, { exact: true }|»)",
        &[(label("A", true), single(&label("A", false)))],
    );

    let tab = Link::Role {
        role: "tab".into(),
        name: Some(TextMatch::literal("Buy", true)),
        states: BTreeMap::new(),
    };
    let source = "p.§getByRole('«button|tab»', {\n name: '«Pay'|Buy', exact: true», // why\n})";
    assert_changes(source, &[(button("Pay"), single(&tab))]);

    let pattern =
        |source: &str| button("").with_text(TextMatch::Pattern { source: source.into(), flags: "i".into() });
    assert_changes(
        r"p.§getByRole('button', {name: /«pay|a\/b»/i})",
        &[(pattern("pay"), single(&pattern(r"a\/b")))],
    );
}

#[test]
fn a_filter_or_a_container_changes_by_itself() {
    let caption =
        [(Link::selector(".tab"), StandIn { link: Link::selector(".tab:has-text(\"Peru\")"), replaces: 2 })];
    let lima = Link::HasText { text: literal("Lima") };
    for source in [
        "p.§locator('.tab').filter({ hasText: '«Lima|Peru»' })",
        "const tab = (hasText) => p.§locator('.tab', { hasText }); tab('Oslo'); tab('«Lima|Peru»')",
    ] {
        assert_changes_before(Some(&lima), source, &caption);
    }
    let has = Link::Has { chain: Chain(vec![Link::selector(".a"), lima]) };
    let inner = StandIn { link: Link::selector("li:has(.b:has-text(\"Lima\"))"), replaces: 2 };
    let source =
        "const row = (hasText) => p.§locator('li').filter({ has: p.locator('«.a|.b»', { hasText }) })";
    assert_changes_before(Some(&has), source, &[(Link::selector("li"), inner)]);
    let bare = [(Link::selector("#box"), StandIn { link: button("Pay"), replaces: 2 })];
    assert_changes(
        "const go = (name) => p.§«locator('#box').|»getByRole('button', { name }); go('Pay')",
        &bare,
    );
}

#[test]
fn a_selector_is_followed_into_json() {
    let json = "\u{feff}{\r\n  \"cart\": { \"pay\": \"#old\", \"n\": 1 },\r\n  \"all\": [null]\r\n}\r\n";
    for spec in [
        "import s from '../s.json' with { type: 'json' }; p.§click(s.cart.pay)",
        "import { cart } from '../s.json'; p.§click(cart.pay)",
        "const s = require('../s'); p.§click(s.cart[key])",
        "const s = JSON.parse(fs.readFileSync(path.join(__dirname, '../s.json'), 'utf8')); p.§click(s.cart.pay)",
        "const s = JSON.parse(fs.readFileSync('s.json')); p.§click(s.cart.pay)",
    ] {
        let result = rewritten(
            &[("s.json", json), ("t/a.ts", spec)],
            &Link::selector("#old"),
            &Link::selector("[a=\"b\"]"),
        );
        assert_eq!(result, Ok(json.replace("#old", r#"[a=\"b\"]"#)), "{spec}");
    }
}

#[test]
fn a_small_edit_beats_the_files_habit_and_asserted_text_comes_last() {
    let links = [button("Pay"), Link::selector(".new"), Link::selector("p > b:nth-child(2)")];
    let order = |source| {
        let (root, places) = project(&[("a.js", source)]);
        let sources = Sources::under(root.path());
        let site = sources.locate(&places[0], &Link::selector(".old"), "").unwrap().remove(0);
        let sorted = site.in_style(&links.each_ref().map(single));
        Vec::from_iter(sorted.iter().filter_map(|it| links.iter().position(|link| *link == it.link)))
    };
    assert_eq!(order("p.§locator('.old').click(); p.getByRole('link')"), [1, 0, 2]);
    assert_eq!(order("const b = p.§locator('.old'); b.click(); expect(b).toHaveText('Pay')"), [1, 2, 0]);
}

#[test]
fn only_the_caller_on_the_stack_is_edited() {
    let source = "const go = (name) => test.step(`Press ${name}`, () => p.§getByRole('button', { name }));
        class A { async save() { await this\n.via('Save') } via(it) { go(it) } }
        test('b', () => go('Save'))";
    let (root, places) = project(&[("a.ts", source)]);
    let sources = Sources::under(root.path());
    let site = sources.locate(&places[0], &button("Save"), "").unwrap().remove(0);
    let stack =
        |lines: &[u32]| Vec::from_iter(lines.iter().map(|&line| SourcePlace { line, ..places[0].clone() }));
    let (store, from_a, from_b) = (single(&button("Store")), stack(&[3, 2]), stack(&[4]));
    let edited_lines = |stack: &[SourcePlace]| {
        let edits = sources.rewrite(&[(&site.called_from(stack), &store)]).remove(0).unwrap().edits;
        Vec::from_iter(edits.iter().map(|edit| edit.line))
    };
    assert_eq!(
        [edited_lines(&from_a), edited_lines(&from_b), edited_lines(&[])],
        [vec![3], vec![4], vec![3, 4]]
    );

    let as_a_link = Link::Role { role: "link".into(), name: Some(literal("Save")), states: BTreeMap::new() };
    let spares_b = |new: &StandIn| site.spares(new, &[&from_a], &site.called_from(&from_b));
    assert_eq!([spares_b(&store), spares_b(&single(&as_a_link))], [true, false]);
}

#[test]
fn a_constant_with_an_unproven_use_gives_way_in_the_caller_of_a_helper() {
    let source = "const S = { pay: '#old' }, go = (it) => p.§click(it);\ngo(S.pay);\np.hover(S.pay)";
    let (root, places) = project(&[("a.ts", source)]);
    let sources = Sources::under(root.path());
    let site = sources.locate(&places[0], &Link::selector("#old"), "").unwrap().remove(0);
    let site = site.called_from(&[SourcePlace { line: 2, ..places[0].clone() }]);
    let edits = sources.rewrite(&[(&site, &single(&Link::selector("#new")))]).remove(0).unwrap().edits;
    assert_eq!(
        sources.apply(&edits).unwrap()[0].after,
        source.replace('§', "").replace("go(S.pay)", "go('#new')")
    );
}

#[test]
fn a_mask_is_not_filled_with_a_value_that_a_variable_only_may_have() {
    for (call, stored, written) in [
        ("p.§getByLabel(`${made().name} tab`)", "‹typed 1› tab", "‹typed 1› tab"),
        ("p.§getByLabel(made().name)", "‹typed 1›", "‹typed 1›"),
        ("p.§getByLabel(`${made().name} tab`)", "Tide ‹typed 1› tab", "Tide chart tab"),
        ("const name = 'Tide'; p.§getByLabel(`${name} tab`)", "‹typed 1› tab", "Tide tab"),
    ] {
        let source = format!("class Plugin {{ name = 'Tide chart' }}\n{call}");
        let (root, places) = project(&[("a.spec.ts", &source)]);
        let sources = Sources::under(root.path());
        let sites = sources.locate(&places[0], &Link::Label { text: literal(stored) }, "pays").unwrap();
        assert_eq!(sites[0].link.string(), Some(written), "{call}");
    }
}
