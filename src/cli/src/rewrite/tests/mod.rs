//! Input and output pairs. `§` marks the place that a stack trace gave.

mod variables;

use std::collections::BTreeMap;
use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use self_heal_core::locator::{Link, StandIn, TextMatch};
use self_heal_core::look_up::SourcePlace;

use super::*;

fn project(files: &[(&str, &str)]) -> (tempfile::TempDir, Vec<SourcePlace>) {
    let root = tempfile::tempdir().unwrap();
    let mut places = Vec::new();
    for (file, marked) in files {
        let path = root.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, marked.replace('§', "")).unwrap();
        for (line, text) in marked.lines().enumerate() {
            for (at, _) in text.match_indices('§') {
                let column = text[..at].replace(['§', '\u{feff}'], "").encode_utf16().count() as u32 + 1;
                places.push(SourcePlace { file: (*file).into(), line: line as u32 + 1, column });
            }
        }
    }
    (root, places)
}

fn single(link: &Link) -> StandIn {
    StandIn { link: link.clone(), replaces: 1 }
}

fn rewritten_at(
    root: &std::path::Path,
    places: &[SourcePlace],
    old: &Link,
    new: &StandIn,
) -> Result<String, Obstacle> {
    let sources = Sources::under(root);
    let mut sites = Vec::new();
    for place in places {
        sites.extend(sources.locate(place, old, "pays")?);
    }
    let wishes: Vec<_> = sites.iter().map(|site| (site, new)).collect();
    let rewrites = sources.rewrite(&wishes).into_iter().collect::<Result<Vec<_>, _>>()?;
    let edits = rewrites.iter().flat_map(|rewrite| &rewrite.edits);
    Ok(apply(edits, |file| fs::read_to_string(root.join(file)))?
        .into_iter()
        .map(|change| change.after)
        .collect())
}

/// The changed files, joined.
fn rewritten(files: &[(&str, &str)], old: &Link, new: &Link) -> Result<String, Obstacle> {
    let (root, places) = project(files);
    rewritten_at(root.path(), &places, old, &single(new))
}

fn renamed(source: &str) -> Result<String, Obstacle> {
    rewritten(&[("a.spec.ts", source)], &Link::selector("#old"), &Link::selector("#new"))
}

fn literal(text: &str) -> TextMatch {
    TextMatch::Literal { text: text.into(), exact: false }
}

fn button(name: &str) -> Link {
    Link::Role { role: "button".into(), name: Some(literal(name)), states: BTreeMap::new() }
}

#[test]
fn the_string_changes_wherever_it_is_written() {
    for source in [
        "page.§locator('#old').click()",
        "\u{feff}page.§locator( /* keep */ \"#old\" , {hasText: 'x'})\r\n// é\r\n",
        "'😀'; await page\n  .§locator(`#old`)",
        "page.§click('#old', { force: true })",
        "page?.§$eval('#old', (node) => node.id)",
        "page.§dragAndDrop('#from', '#old')",
        "healing.§resolve(page, '#old', { action: 'click' })",
        "healing.§anchor(page, 'pay', { selector: '#old' })",
        "await §find('#old')",
        "document.§querySelector<HTMLElement>('#old')!.click()",
        "page.§evaluate(() => {\n document.querySelector('#old').click() })",
        "page.§evaluate((s) => document.querySelector(s), '#old')",
        "page.§waitForFunction(({ s }) => document.querySelector(s), { s: '#old' })",
        "const PAY = '#old' as const; page.§locator(PAY); page.§click(PAY)",
        "let pay; pay = '#old'; page.§locator(pay)",
        "const S = Object.freeze({ cart: { pay: '#old' } }); const { pay } = S.cart; page.§locator(pay)",
        "const A = { pay: '#old' }, B = { ...A, back: '#b' }; page.§locator(B['pay'])",
        "enum S { Pay = '#old' } page.§locator(S.Pay)",
        "class P { #pay = '#old'; go() { this.page.§click(this.#pay) } }",
        "class P { constructor(page) { this.s = { pay: '#old' }; this.pay = page.§locator(this.s.pay) } }",
        "class B { get pay() { return '#old' } } class P extends B { go() { page.§click(this.pay) } }",
        "class P { static PAY = '#old' } page.§click(P.PAY)",
        "class P { constructor(private pay = '#old') {} go() { page.§click(this.pay) } }",
        "class P { pay = '#old' } test('t', ({ checkout }) => page.§click(checkout.pay))",
        "function press(s) { page.§click(s) } press('#old'); press('#other')",
        "for (const s of ['#a', '#old']) page.§click(s)",
        "async function go({ button = '#old' } = {}) { await page.§click(button) } go()",
        "function pay() { return '#old' } page.§click(pay())",
        "page.§click(phone ? '#menu' : '#old')",
    ] {
        assert_eq!(renamed(source), Ok(source.replace('§', "").replace("#old", "#new")), "{source}");
    }
}

#[test]
fn constants_are_followed_through_imports() {
    for (constants, spec) in [
        ("export const PAY = '#old'", "import { PAY as P } from '../s.js'; page.§click(P)"),
        ("const PAY = '#old'; export { PAY }", "import * as s from '../barrel'; page.§click(s.PAY)"),
        ("export default { pay: '#old' }", "import s from '../s'; page.§click(s.pay)"),
        ("const PAY = '#old'; module.exports = { PAY }", "const { PAY } = require('../s'); page.§click(PAY)"),
        ("exports.PAY = '#old'", "import s from '../s'; page.§click(s.PAY)"),
        ("export const PAY = '#old'", "import { PAY } from '@pages/s'; page.§click(PAY)"),
        ("export default class { pay = '#old' }", "import P from '../s'; page.§click(new P().pay)"),
    ] {
        let files = [("s.ts", constants), ("barrel/index.ts", "export * from '../s'"), ("t/a.jsx", spec)];
        let result = rewritten(&files, &Link::selector("#old"), &Link::selector("#new"));
        assert_eq!(result, Ok(constants.replace("#old", "#new")), "{spec}");
    }
}

#[test]
fn only_the_call_at_the_place_changes() {
    let result = renamed("a.locator('#old'); b.§locator('#old'); expect(x).toBe('#old')");
    assert_eq!(result.unwrap(), "a.locator('#old'); b.locator('#new'); expect(x).toBe('#old')");
}

#[test]
fn a_constant_with_an_unproven_use_stays_and_the_call_gets_the_string() {
    for (source, expected) in [
        (
            "const S = {a: '#old'}; p.§click(S.a); q.click(S.a)",
            "const S = {a: '#old'}; p.click('#new'); q.click(S.a)",
        ),
        (
            "const A = '#old'; exports.B = `${A} b`; p.§click(A)",
            "const A = '#old'; exports.B = `${A} b`; p.click('#new')",
        ),
        ("const A = '#old', B = `${A} b`; p.§click(A)", "const A = '#old', B = `${A} b`; p.click('#new')"),
        (
            "const selector = '#old'; h.§anchor(p, 'n', { selector }); f(selector)",
            "const selector = '#old'; h.anchor(p, 'n', { selector: '#new' }); f(selector)",
        ),
    ] {
        assert_eq!(renamed(source).unwrap(), expected);
    }
}

#[test]
fn a_constant_that_an_expectation_reads_is_never_changed() {
    let source = "const name = 'Pay'; expect(p.§getByRole('button', { name: name })).toHaveText(name)";
    assert_eq!(
        rewritten(&[("a.js", source)], &button("Pay"), &button("Pay now")).unwrap(),
        "const name = 'Pay'; expect(p.getByRole('button', { name: 'Pay now' })).toHaveText(name)"
    );
}

#[test]
fn a_string_made_of_constants_keeps_the_parts_that_still_hold() {
    let source = [("a.js", "const D = '.dialog'; p.§click(`${D} .ok`)")];
    let to = |new| rewritten(&source, &Link::selector(".dialog .ok"), &Link::selector(new)).unwrap();
    assert_eq!(to(".dialog .yes"), "const D = '.dialog'; p.click(`${D} .yes`)");
    assert_eq!(to("#yes"), "const D = '.dialog'; p.click('#yes')");
}

#[test]
fn a_selector_built_at_run_time_is_refused_even_if_its_text_is_elsewhere() {
    for built in ["`#${id()}`", "'#' + id()", "byId('old')", "s"] {
        let source = format!("p.click('#old');\nconst f = (id, s) => p.§click({built}); f('old', g())");
        assert_eq!(
            renamed(&source),
            Err(Obstacle::BuiltAtRunTime { place: "a.spec.ts:2".into() }),
            "{built}"
        );
    }
}

#[test]
fn each_caller_of_a_helper_gets_the_string_unless_the_helper_has_a_namesake() {
    let source = "function tick(s) { page.§click(s) }\ntick('#old');\ntick('#old')";
    assert_eq!(renamed(source), Ok(source.replace('§', "").replace("#old", "#new")));
    let result = renamed(&format!("{source}; class Clock {{ tick(s) {{}} }}"));
    assert_eq!(result, Err(Obstacle::Several { places: "a.spec.ts:2, a.spec.ts:3".into() }));
}

#[test]
fn another_kind_of_link_replaces_the_call_in_the_files_manner() {
    let to_role = |source| rewritten(&[("a.js", source)], &Link::selector("#old"), &button("Pay \"now\""));
    assert_eq!(
        to_role("test('pays', ({ p }) => p.§locator(\"#old\").first())").unwrap(),
        r#"test('pays', ({ p }) => p.getByRole("button", { name: "Pay \"now\"" }).first())"#
    );
    for keeps_its_call in ["p.§click('#old')", "p.§frameLocator('#old')"] {
        assert!(matches!(to_role(keeps_its_call), Err(Obstacle::Unfit { .. })), "{keeps_its_call}");
    }
}

#[test]
fn class_names_stay_class_names_and_a_kept_list_stays_live() {
    let to = |source, new| rewritten(&[("a.ts", source)], &Link::selector(".a.b"), &Link::selector(new));
    assert_eq!(to("d.§getElementsByClassName('a  b')", ".c.d").unwrap(), "d.getElementsByClassName('c d')");
    assert_eq!(to("d.§getElementsByClassName('a b')[0]", "#c").unwrap(), "d.querySelectorAll('#c')[0]");
    assert!(to("const live = d.§getElementsByClassName('a b')", "#c").is_err());
}

#[test]
fn a_vague_or_outdated_place_is_narrowed_by_the_tests_title() {
    let source = "test('other', () => find('#old'));\ntest('pays', () => find('#old'));";
    let (root, _) = project(&[("src/a.ts", source)]);
    for (file, line) in [("src/a.ts", 0), ("src/a.ts", 2), ("src/a.ts", 9), ("src", 0), (".", 0)] {
        let place = SourcePlace { file: file.into(), line, column: 0 };
        let result =
            rewritten_at(root.path(), &[place], &Link::selector("#old"), &single(&Link::selector("#new")));
        assert_eq!(result.unwrap(), "test('other', () => find('#old'));\ntest('pays', () => find('#new'));");
    }
}

#[test]
fn a_broken_or_changed_file_is_named_with_the_cause() {
    assert!(
        renamed("\np.§click('#old'); }")
            .unwrap_err()
            .to_string()
            .contains("a.spec.ts does not parse at line 2")
    );
    assert_eq!(
        renamed("p.§click('#edited')").unwrap_err().to_string(),
        "a.spec.ts no longer has locator('#old')"
    );
    let edit = Edit { file: "a.js".into(), line: 1, offset: 3, old: "#old".into(), new: "#new".into() };
    assert_eq!(
        apply([&edit], |_| Ok(" f('#old')".into())),
        Err(Obstacle::Changed { file: "a.js".into(), line: 1 })
    );
}

#[test]
fn a_link_that_replaces_several_takes_their_calls_along() {
    let to = |source, link, replaces| {
        let (root, places) = project(&[("a.js", source)]);
        rewritten_at(root.path(), &places, &Link::selector("#old"), &StandIn { link, replaces })
    };
    for (source, replaces) in [
        ("p.§locator('#old').nth(1).click()", 2),
        ("p.§locator('#old')\n  .filter({ hasText: 'a', visible: true }).first().click()", 4),
        ("p.§locator('#old', { hasText: 'a' }).locator('b').click()", 3),
    ] {
        assert_eq!(to(source, Link::selector("#new"), replaces).unwrap(), "p.locator('#new').click()");
        assert_eq!(
            to(source, button("Pay"), replaces).unwrap(),
            "p.getByRole('button', { name: 'Pay' }).click()"
        );
    }
    for apart in [
        "const a = p.§locator('#old'); a.first()",
        "p.§locator('#old').click()",
        "p.§locator('#old').filter({ a, b })",
    ] {
        assert!(matches!(to(apart, Link::selector("#new"), 2), Err(Obstacle::Unfit { .. })), "{apart}");
    }
}

#[test]
fn a_redacted_link_is_found_by_its_unmasked_parts() {
    let source = [("a.js", "p.§click('[title=\"Mail a@example.com\"]')")];
    let from = |old| rewritten(&source, &Link::selector(old), &Link::selector("#mail"));
    assert_eq!(from("[title=\"Mail ‹e-mail abcdef›\"]").unwrap(), "p.click('#mail')");
    assert!(from("[title=\"Call ‹e-mail abcdef›\"]").is_err());
}

#[test]
fn the_same_string_in_another_test_is_not_the_call_that_was_edited_away() {
    let result = renamed("test('other', () => p.click('#old'));\ntest('pays', () => p.§click('#edited'));");
    assert!(matches!(result, Err(Obstacle::Gone { .. })));
}

#[test]
fn a_file_is_reached_through_its_importers() {
    let (root, _) = project(&[
        ("page.ts", ""),
        ("fixtures.js", "require('./page')"),
        ("a.spec.ts", "import './fixtures'"),
        ("b.spec.ts", "import '@playwright/test'"),
        ("c.spec.ts", "import '@/page'"),
    ]);
    let reach = Sources::under(root.path()).importers("page.ts");
    assert_eq!(Vec::from_iter(reach), ["a.spec.ts", "c.spec.ts", "fixtures.js", "page.ts"]);
}

#[test]
fn a_test_counts_as_deleted_only_if_no_title_in_its_file_can_be_it() {
    for (source, lacks) in [
        ("test('other', f)", true),
        ("describe('cart', () => it('other', f))", true),
        ("test(`ships to ${city}`, f)", true),
        ("test.skip('pays 5', f)", false),
        ("const TITLE = 'pays 5'; test(TITLE, f)", false),
        ("for (const n of sums()) test(`pays ${n}`, f)", false),
        ("test.each([5])('pays %i', f)", false),
        ("test(title(), f)", false),
        ("check('pays 5'); test('other', f)", false),
        ("import { suite } from './suite'; suite(); test('other', f)", false),
        ("healing.test({ file, title }, f)", false),
        ("test('other', f", false),
    ] {
        let (root, _) =
            project(&[("a.js", source), ("suite.js", "export const suite = () => test('pays 5', f)")]);
        assert_eq!(Sources::under(root.path()).lacks_test("a.js", "cart › pays 5"), lacks, "{source}");
    }
}

#[test]
fn a_test_counts_as_deleted_only_if_every_import_is_followed_to_its_end() {
    for (import, lacks) in [
        ("import './circle'", true),
        ("import 'node:test'; import 'fs/promises'; import './data.json'", true),
        ("import 'self-heal/playwright'; import '@faker-js/faker/locale/nb'", true),
        ("import './declares'", false),
        ("export * from './passes-on'", false),
        ("await import('./passes-on')", false),
        ("import './wraps'", false),
        ("import '@/suite'", false),
        ("import '#suite'", false),
        ("import 'undeclared'", false),
        ("import '@shop/linked'", false),
        ("import './has-alias'", false),
        ("import './unparsable'", false),
        ("import '../outside'", false),
        ("require(`./${name}`)", false),
    ] {
        let (root, _) = project(&[
            ("a.js", &format!("{import}; test('other', f)")),
            ("circle.js", "import './a'"),
            ("passes-on.js", "require('./declares')"),
            ("declares.js", "test(`pays ${sum()}`, f)"),
            ("wraps.js", "check('pays 5')"),
            ("has-alias.js", "import '~/suite'"),
            ("unparsable.js", "}"),
            ("package.json", r#"{"devDependencies": {"@faker-js/faker": "9", "@shop/linked": "*"}}"#),
            ("node_modules/@faker-js/faker/index.js", ""),
            ("node_modules/undeclared/index.js", ""),
            ("node_modules/@shop/other/index.js", ""),
        ]);
        #[cfg(unix)]
        std::os::unix::fs::symlink(root.path(), root.path().join("node_modules/@shop/linked")).unwrap();
        assert_eq!(Sources::under(root.path()).lacks_test("a.js", "cart › pays 5"), lacks, "{import}");
    }
}

#[test]
fn path_aliases_are_followed() {
    let base = r#"{ // comments are allowed
        "compilerOptions": { "baseUrl": "../lib", "paths": { "@/*": ["gone/*", "*"], "@/deep/*": ["pages/*"], } } }"#;
    for (import, reaches) in [
        ("@/pages/cart", true),
        ("@/deep/cart.js", true),
        ("pages/cart", true),
        ("#cart", true),
        ("@/other", false),
    ] {
        let (root, _) = project(&[
            ("config/base.json", base),
            ("tsconfig.json", r#"{ "extends": ["./config/base"] }"#),
            ("package.json", r##"{ "imports": { "#cart": { "default": "./lib/pages/cart.ts" } } }"##),
            ("lib/pages/cart.ts", ""),
            ("lib/other.ts", ""),
            ("e2e/a.ts", &format!("import '{import}'; test('other', f)")),
        ]);
        let sources = Sources::under(root.path());
        assert!(sources.lacks_test("e2e/a.ts", "pays"), "{import}");
        assert_eq!(sources.importers("lib/pages/cart.ts").contains("e2e/a.ts"), reaches, "{import}");
    }
}

#[test]
fn circular_definitions_end() {
    assert!(renamed("var a = b, b = a.x, c = `${c}${c}`; p.§click(a ? a : c)").is_err());
}

#[test]
fn the_new_link_follows_the_files_habit() {
    let links =
        [Link::TestId { text: literal("pay") }, button("Pay"), Link::selector("[name=\"button-Pay\"]")];
    let best = |source| {
        let (root, places) = project(&[("a.js", source)]);
        let sources = Sources::under(root.path());
        sources.locate(&places[0], &Link::selector("#old"), "").unwrap()[0]
            .in_style(&links.each_ref().map(single))
            .remove(0)
            .link
    };
    assert_eq!(best("p.§locator('#old')"), links[0]);
    assert_eq!(best("p.§locator('#old'); p.getByRole('link')"), links[1]);
    assert_eq!(best("p.§locator('#old'); p.locator('[name=\"viewer-Grid\"]')"), links[2]);
    assert_eq!(best("p.§click(\"#old\"); p.getByRole('link')"), Link::selector("[name='button-Pay']"));
}

#[test]
fn absence_checks_are_told_from_other_uses() {
    let source = "await p.click('#a');\nawait expect(p.locator('#a')).toHaveCount(0);\n\
        const a = p.locator('#a');\nawait expect(a).not.toBeVisible();\nawait expect(p.locator('#a')).toHaveCount(10);";
    let (root, _) = project(&[("a.mjs", source)]);
    let sources = Sources::under(root.path());
    let sites = sources.everywhere(&Link::selector("#a"));
    let lines: Vec<u32> =
        sites.iter().filter(|site| site.checks_absence()).map(|site| site.place().line).collect();
    assert_eq!(lines, [2, 3]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_reads_back_as_itself(text in r#"['"`\\${}\n\r\x00\u{2028}a😀/*]{1,12}"#, quote in r#"['"`]"#) {
        let source = format!("p.§click({quote}#old{quote})");
        let after = rewritten(&[("a.js", &source)], &Link::selector("#old"), &Link::selector(&text)).unwrap();
        let back = rewritten(&[("a.js", &after.replacen("click", "§click", 1))], &Link::selector(&text), &Link::selector("#old"));
        prop_assert_eq!(back.unwrap(), source.replace('§', ""));
    }

    #[test]
    fn jumbled_source_never_panics(words in prop::collection::vec(prop::sample::select(vec![
        "const a = ", "class A { a = ", "export ", "'#old'", "`${a}`", "a", ".a", "this", "[a]", " + ", ";", "\r", "}",
        "{ a }", "p.§click(a)", "p.§click(", ")", "é", "function a(a) {", "test('%é$(', a)", "test(a, a)", "import a from './a.spec';",
    ]), 0..10)) {
        let _ = renamed(&words.concat());
        let (root, _) = project(&[("a.ts", &words.concat())]);
        Sources::under(root.path()).lacks_test("a.ts", "(é");
    }
}
