//! Playwright Test: `test` and `expect` come from us, or a package's own `test` gets `withHealing`.

use std::fs;

use oxc_allocator::Allocator;
use oxc_ast::ast::{
    BindingPattern, Expression, ImportDeclarationSpecifier, Statement, StringLiteral, VariableDeclarator,
};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};
use regex::regex;

use super::settings::range;
use super::setup::{Edit, Package, Setup};
use crate::failure::Failure;

const OURS: &str = "self-heal/playwright";
const THEIRS: [&str; 2] = ["@playwright/test", "playwright/test"];
const OTHER_RUNNERS: [&str; 5] = ["self-heal", "vitest", "@jest/globals", "mocha", "ava"];
const SKIPPED_FOLDERS: [&str; 4] = ["node_modules", "dist", "playwright-report", "test-results"];

pub fn is_used(package: &Package) -> bool {
    package.depends_on(THEIRS[0])
        || package.manifest.get("playwrightTests").is_some()
        || package.file("playwright.config", &["ts", "js", "mts", "mjs", "cts", "cjs"]).is_some()
}

pub fn set_up(package: &Package, setup: &mut Setup) -> Result<(), Failure> {
    let has_fixtures = regex!(r"\(\s*\{[^{}]*\b(?:page|context|browser)\b|\.extend\b");
    let mut walk = ignore::WalkBuilder::new(&package.folder);
    walk.require_git(false).filter_entry(|it| !SKIPPED_FOLDERS.iter().any(|name| it.file_name() == *name));
    let mut is_imported = false;
    for entry in walk.build().flatten().filter(|it| it.file_type().is_some_and(|kind| kind.is_file())) {
        let Ok(source_type) = SourceType::from_path(entry.path()) else { continue };
        let bytes = fs::read(entry.path()).map_err(Failure::at(entry.path()))?;
        let text = String::from_utf8_lossy(&bytes);
        let (names_playwright, has_fixtures) = (text.contains(THEIRS[1]), has_fixtures.is_match(&text));
        is_imported |= text.contains(OURS) || names_playwright;
        if !(names_playwright || has_fixtures && text.contains("test")) {
            continue;
        }
        let file = entry.path().strip_prefix(&package.folder).unwrap_or(entry.path()).to_string_lossy();
        setup.edit(&file, |text| {
            let is_fixture_source = |source: &str| has_fixtures && is_fixture_package(source, package);
            edits(text, source_type, is_fixture_source).map_or_else(
                || {
                    if names_playwright {
                        Err("mend the syntax, then run init again".into())
                    } else {
                        Ok(vec![])
                    }
                },
                Ok,
            )
        })?;
    }
    if !is_imported && setup.changes.is_empty() {
        setup.by_hand.push(format!(
            "no spec imports {}. Write: import {{ test, expect }} from '{OURS}', \
             or wrap a test object of your own: const test = withHealing(base)",
            THEIRS[0]
        ));
    }
    Ok(())
}

fn is_fixture_package(source: &str, package: &Package) -> bool {
    let name =
        source.split('/').take(if source.starts_with('@') { 2 } else { 1 }).collect::<Vec<_>>().join("/");
    // Datagrok's in-page `test` shares a package with its Playwright fixtures.
    package.depends_on(&name) && !OTHER_RUNNERS.contains(&name.as_str()) && !source.ends_with("/src/test")
}

/// An `import`, a `require` or an `export … from`.
struct Import<'a> {
    source: &'a StringLiteral<'a>,
    /// The name taken (`*` for the whole module), its name here, and where that is written.
    names: Vec<(String, String, Span)>,
    is_require: bool,
}

fn whole_module(span: Span) -> (String, String, Span) {
    ("*".into(), String::new(), span)
}

fn imports_in<'a>(statement: &'a Statement<'a>) -> Vec<Import<'a>> {
    let (source, names) = match statement {
        Statement::ImportDeclaration(import) if import.import_kind.is_value() => {
            let names = import.specifiers.iter().flatten().map(|specifier| match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => {
                    (it.imported.name().to_string(), it.local.name.to_string(), it.span)
                }
                other => whole_module(other.span()),
            });
            (&import.source, names.collect())
        }
        Statement::ExportFromDeclaration(export) => {
            let names =
                export.specifiers.iter().map(|it| (it.local.name().to_string(), String::new(), it.span));
            (&export.source, names.collect())
        }
        Statement::ExportAllDeclaration(export) => (&export.source, vec![whole_module(export.span)]),
        Statement::VariableDeclaration(it) => return it.declarations.iter().filter_map(required).collect(),
        _ => return Vec::new(),
    };
    vec![Import { source, names, is_require: false }]
}

fn required<'a>(variable: &'a VariableDeclarator<'a>) -> Option<Import<'a>> {
    let value = variable.init.as_ref()?;
    let member = value.as_member_expression();
    let Expression::CallExpression(call) = member.map_or(value, |it| it.object()) else { return None };
    let names = match (&variable.id, member) {
        (_, Some(member)) => vec![(member.static_property_name()?.into(), String::new(), variable.span)],
        (BindingPattern::ObjectPattern(pattern), _) => (pattern.properties.iter())
            .filter_map(|it| {
                Some((it.key.static_name()?.into(), it.value.get_identifier_name()?.to_string(), it.span))
            })
            .collect(),
        _ => vec![whole_module(variable.span)],
    };
    Some(Import { source: call.common_js_require()?, names, is_require: true })
}

/// `None` if the file does not parse.
fn edits(text: &str, source_type: SourceType, is_fixture_source: impl Fn(&str) -> bool) -> Option<Vec<Edit>> {
    let allocator = Allocator::default();
    let parsed = Parser::new(
        &allocator,
        text,
        source_type.with_jsx(!source_type.is_typescript() || source_type.is_jsx()),
    )
    .parse();
    if parsed.panicked {
        return None;
    }
    let mut edits = Vec::new();
    let mut may_wrap = !text.contains("withHealing") && !text.contains("plainTest");
    let is_config = text.contains("defineConfig(");
    for statement in &parsed.program.body {
        for Import { source, names, is_require } in imports_in(statement) {
            let (is_theirs, test) =
                (THEIRS.contains(&source.value.as_str()), names.iter().find(|it| it.0 == "test"));
            let is_ours_to_give = |name: &str| matches!(name, "test" | "expect") || name == "*" && !is_config;
            if is_theirs && names.iter().any(|it| is_ours_to_give(&it.0)) {
                edits.push((range(source.span.shrink(1)), OURS.into()));
            } else if let Some((_, local, span)) = test.filter(|it| !it.1.is_empty())
                && may_wrap
                && is_fixture_source(source.value.as_str())
            {
                may_wrap = false;
                let ours = source.span.source_text(text).replace(source.value.as_str(), OURS);
                let (renamed, import) = match is_require {
                    true => ("test: plainTest", format!("const {{ withHealing }} = require({ours});")),
                    false => ("test as plainTest", format!("import {{ withHealing }} from {ours};")),
                };
                let last_import =
                    parsed.program.body.iter().rfind(|it| matches!(it, Statement::ImportDeclaration(_)));
                let end = last_import.filter(|_| !is_require).unwrap_or(statement).span().end as usize;
                edits.push((range(*span), renamed.into()));
                edits.push((end..end, format!("\n{import}\nconst {local} = withHealing(plainTest);")));
            }
        }
    }
    Some(edits)
}
