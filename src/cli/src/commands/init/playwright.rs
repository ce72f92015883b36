//! Playwright Test: `test` and `expect` come from us, or a package's own `test` gets `withHealing`.

use std::fs;
use std::path::{Path, PathBuf};

use oxc_span::{SourceType, Span};
use regex::{Regex, regex};

use super::imports::{EVERYTHING, Form, Import, Name, imports_of};
use super::settings::range;
use super::setup::{Edit, Package, Setup};
use crate::failure::Failure;

const OURS: &str = "self-heal/playwright";
const THEIRS: [&str; 2] = ["@playwright/test", "playwright/test"];
const OTHER_RUNNERS: [&str; 9] =
    ["self-heal", "vitest", "@jest/globals", "mocha", "ava", "tap", "tape", "uvu", "qunit"];
const SKIPPED_FOLDERS: [&str; 4] = ["node_modules", "dist", "playwright-report", "test-results"];
const EXTENSIONS: [&str; 6] = ["ts", "js", "mts", "mjs", "cts", "cjs"];

pub fn is_used(package: &Package) -> bool {
    package.depends_on(THEIRS[0])
        || package.manifest.get("playwrightTests").is_some()
        || package.file("playwright.config", &EXTENSIONS).is_some()
}

pub fn set_up(package: &Package, setup: &mut Setup) -> Result<(), Failure> {
    let mut walk = ignore::WalkBuilder::new(&package.folder);
    walk.require_git(false).filter_entry(|it| !SKIPPED_FOLDERS.iter().any(|name| it.file_name() == *name));
    let (mut heals, steps_before) = (false, setup.by_hand.len());
    for entry in walk.build().flatten().filter(|it| it.file_type().is_some_and(|kind| kind.is_file())) {
        let path = entry.path();
        let Ok(source_type) = SourceType::from_path(path) else { continue };
        let bytes = fs::read(path).map_err(Failure::at(path))?;
        let text = String::from_utf8_lossy(&bytes);
        let file = path.strip_prefix(&package.folder).unwrap_or(path).to_string_lossy();
        if regex!(r"\bcreateBdd\(\s*\)").is_match(&text) {
            setup.by_hand.push(format!(
                "in {file}, give createBdd a test that heals. Export one from a file among your steps: \
                 export const test = withHealing(base), with `test as base` from 'playwright-bdd' \
                 and withHealing from '{OURS}'"
            ));
        }
        let names_playwright = text.contains(THEIRS[1]) || text.contains(OURS);
        if !(names_playwright || text.contains("test") && handles_fixtures(&text)) {
            continue;
        }
        setup.edit(&file, |text| {
            let Some(imports) = imports_of(text, source_type) else {
                let step = "mend the syntax, then run init again";
                return if names_playwright { Err(step.into()) } else { Ok(Vec::new()) };
            };
            let module = Module { path, text, imports, package };
            let wraps = module.wraps();
            heals |= !wraps.is_empty() || module.takes_our_test();
            Ok(module.swaps().chain(wraps).collect())
        })?;
    }
    if !heals && setup.by_hand.len() == steps_before {
        setup.by_hand.push(format!(
            "no spec takes `test` from {}. Write: import {{ test, expect }} from '{OURS}', \
             or wrap a test object of your own: const test = withHealing(base)",
            THEIRS[0]
        ));
    }
    Ok(())
}

/// Whether a file asks for a browser's fixtures, adds its own, or passes a `test` on.
fn handles_fixtures(text: &str) -> bool {
    regex!(r"\(\s*\{[^{}]*\b(?:page|context|browser)\b|\.extend\b|\bcreateBdd\b|\bexport\s*\{[^{}]*\btest\b")
        .is_match(text)
}

fn is_fixture_package(source: &str, package: &Package) -> bool {
    let name =
        source.split('/').take(if source.starts_with('@') { 2 } else { 1 }).collect::<Vec<_>>().join("/");
    // Datagrok's in-page `test` shares a package with its Playwright fixtures.
    package.depends_on(&name)
        && !OTHER_RUNNERS.contains(&name.as_str())
        && !THEIRS.contains(&source)
        && !source.ends_with("/src/test")
}

struct Module<'a> {
    path: &'a Path,
    text: &'a str,
    imports: Vec<Import>,
    package: &'a Package,
}

impl Module<'_> {
    fn takes(&self, import: &Import, wanted: &[&str]) -> bool {
        let is_config = self.text.contains("defineConfig(");
        import.names.iter().any(|it| wanted.contains(&&*it.taken) || it.taken == EVERYTHING && !is_config)
    }

    /// Whether it has a `test` that heals, once its imports are swapped.
    fn takes_our_test(&self) -> bool {
        let mut imports = self.imports.iter().filter(|it| it.source == OURS || THEIRS.contains(&&*it.source));
        imports.any(|import| self.takes(import, &["test", "withHealing"]))
    }

    fn swaps(&self) -> impl Iterator<Item = Edit> {
        (self.imports.iter())
            .filter(|import| THEIRS.contains(&&*import.source) && self.takes(import, &["test", "expect"]))
            .map(|import| (range(import.source_span.shrink(1)), OURS.into()))
    }

    /// Whether a name is called `test` somewhere, or is used as only a test object is.
    fn is_test(&self, name: &Name) -> bool {
        let given = regex::escape(&name.given);
        let is_used_so = || {
            let uses = format!(
                r"\b{given}(?:\s+as\s+test\b|\.(?:describe|beforeEach)\()|\btest\s*=\s*{given}\.extend\b"
            );
            Regex::new(&uses).is_ok_and(|uses| uses.is_match(self.text))
        };
        !name.given.is_empty() && (name.taken == "test" || name.given == "test" || is_used_so())
    }

    /// Whether a file of the project passes `name` on from a package, in a way that does not show it to be a test.
    fn is_passed_on_unseen(&self, source: &str, name: &str) -> Option<bool> {
        let folder = self.path.parent().filter(|_| source.starts_with('.'))?;
        let stems = [source.trim_end_matches(".js").to_owned(), format!("{source}/index")];
        let guesses = stems.iter().flat_map(|stem| EXTENSIONS.map(|it| folder.join(format!("{stem}.{it}"))));
        let path: PathBuf = guesses.chain([folder.join(source)]).find(|path| path.is_file())?;
        let text = fs::read_to_string(&path).ok()?;
        let imports = imports_of(&text, SourceType::from_path(&path).ok()?)?;
        let is_own = Regex::new(&format!(r"\b(?:const|as) {}\b", regex::escape(name))).ok()?.is_match(&text);
        let mut passed_on = (imports.iter())
            .filter(|it| it.form == Form::ExportFrom && is_fixture_package(&it.source, self.package))
            .flat_map(|it| &it.names);
        Some(!is_own && passed_on.any(|it| it.taken == EVERYTHING || it.given == name && name != "test"))
    }

    fn wraps(&self) -> Vec<Edit> {
        if self.text.contains("withHealing")
            || self.text.contains("plainTest")
            || !handles_fixtures(self.text)
        {
            return Vec::new();
        }
        let tests =
            self.imports.iter().flat_map(|import| import.names.iter().map(move |name| (import, name)));
        let tests = tests.filter(|(import, name)| {
            let is_from_a_package = is_fixture_package(&import.source, self.package);
            (is_from_a_package || import.source.starts_with('.'))
                && self.is_test(name)
                && (is_from_a_package || self.is_passed_on_unseen(&import.source, &name.taken) == Some(true))
        });
        tests.enumerate().flat_map(|(nth, (import, name))| self.wrap(import, name, nth)).collect()
    }

    fn wrap(&self, import: &Import, Name { taken, given, span }: &Name, nth: usize) -> [Edit; 2] {
        let plain = if nth == 0 { "plainTest".into() } else { format!("plainTest{}", nth + 1) };
        let theirs = import.source_span.source_text(self.text);
        let ours = theirs.replace(&import.source, OURS);
        let mut added = match import.form {
            _ if nth > 0 => String::new(),
            Form::Require => format!("\nconst {{ withHealing }} = require({ours});"),
            _ => format!("\nimport {{ withHealing }} from {ours};"),
        };
        let last_import = self.imports.iter().rfind(|it| it.form == Form::Import);
        let (renamed, after) = match import.form {
            Form::Import => ((range(*span), format!("{taken} as {plain}")), last_import.unwrap_or(import)),
            Form::Require => ((range(*span), format!("{taken}: {plain}")), import),
            Form::ExportFrom if import.names.len() == 1 => {
                let renamed = format!("import {{ {taken} as {plain} }} from {theirs};");
                ((range(import.statement), renamed), import)
            }
            Form::ExportFrom => {
                added += &format!("\nimport {{ {taken} as {plain} }} from {theirs};");
                let comma =
                    regex!(r"^\s*,\s*").find(&self.text[span.end as usize..]).map_or(0, |it| it.end());
                ((range(Span::new(span.start, span.end + comma as u32)), String::new()), import)
            }
        };
        let export = if import.form == Form::ExportFrom { "export " } else { "" };
        let end = after.statement.end as usize;
        [renamed, (end..end, format!("{added}\n{export}const {given} = withHealing({plain});"))]
    }
}
