//! Mocha: `require: 'self-heal/mocha'`.

use regex::Regex;

use super::settings::{self, Setting, Style};
use super::setup::{Edit, MANIFEST, Package, Setup};
use crate::failure::Failure;

const KEY: &str = "require";
const HOOKS: &str = "self-heal/mocha";

/// In Mocha's own order of preference.
fn config_file(package: &Package) -> Option<String> {
    (package.file(".mocharc", &["cjs", "js", "mjs", "yaml", "yml", "jsonc", "json"]))
        .or_else(|| package.manifest.get("mocha").map(|_| MANIFEST.into()))
}

pub fn is_used(package: &Package) -> bool {
    package.depends_on("mocha") || config_file(package).is_some()
}

pub fn set_up(package: &Package, setup: &mut Setup) -> Result<(), Failure> {
    let file = config_file(package).unwrap_or_else(|| ".mocharc.json".into());
    setup.edit(&file, |text| {
        let edits = if file.ends_with("ml") { in_yaml(text) } else { in_script(&file, text) };
        edits.ok_or_else(|| format!("add '{HOOKS}' to `{KEY}`"))
    })
}

fn in_script(file: &str, text: &str) -> Option<Vec<Edit>> {
    let style = Style::of(file, text);
    let (hooks, wanted) = (style.string(HOOKS), style.property(KEY, HOOKS));
    Some(match settings::find(file, text, "mocha", KEY) {
        _ if text.is_empty() && file.ends_with(".json") => vec![(0..0, format!("{{\n  {wanted}\n}}\n"))],
        Setting::Absent(gap) => vec![gap.fill(&wanted)],
        Setting::Text { value, span } if value != HOOKS => {
            vec![(settings::range(span), format!("[{}, {hooks}]", span.source_text(text)))]
        }
        Setting::List { texts, gap } if !texts.iter().any(|it| it.contains(HOOKS)) => vec![gap.fill(&hooks)],
        _ => text.contains(HOOKS).then(Vec::new)?,
    })
}

fn in_yaml(text: &str) -> Option<Vec<Edit>> {
    let insert = |at: usize, addition: String| (at..at, addition);
    if text.contains(HOOKS) {
        return Some(Vec::new());
    }
    if !text.contains(KEY) && !text.contains('{') {
        let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        return Some(vec![insert(text.len(), format!("{line_end}{KEY}: {HOOKS}\n"))]);
    }
    let forms = r#"(?mR)^\x{feff}?require:[ \t]*(?:(?<flow>\[)|\r?\n(?<block> *- )|(?<one>[\w@./'"-]+)[ \t]*(?:#|$))"#;
    let found = Regex::new(forms).expect("the pattern is valid").captures(text)?;
    Some(match (found.name("flow"), found.name("block"), found.name("one")) {
        (Some(flow), ..) => vec![insert(flow.end(), format!("{HOOKS}, "))],
        (_, Some(block), _) => vec![insert(block.start(), format!("{}{HOOKS}\n", block.as_str()))],
        (.., one) => vec![(one?.range(), format!("[{}, {HOOKS}]", one?.as_str()))],
    })
}
