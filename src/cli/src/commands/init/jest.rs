//! Jest: `testEnvironment: 'self-heal/jest'`.

use super::settings::{self, Setting, Style};
use super::setup::{MANIFEST, Package, Setup};
use crate::failure::Failure;

const KEY: &str = "testEnvironment";
const ENVIRONMENT: &str = "self-heal/jest";
/// The environments that ours does the work of.
const REPLACEABLE: [&str; 4] = ["node", "jest-environment-node", "puppeteer", "jest-environment-puppeteer"];

fn config_file(package: &Package) -> Option<String> {
    (package.file("jest.config", &["js", "ts", "mjs", "mts", "cjs", "cts", "json"]))
        .or_else(|| package.manifest.get("jest").map(|_| MANIFEST.into()))
}

pub fn is_used(package: &Package) -> bool {
    package.depends_on("jest") || config_file(package).is_some()
}

pub fn set_up(package: &Package, setup: &mut Setup) -> Result<(), Failure> {
    let file = config_file(package).unwrap_or_else(|| "jest.config.json".into());
    setup.edit(&file, |text| {
        let style = Style::of(&file, text);
        let wanted = style.property(KEY, ENVIRONMENT);
        Ok(vec![match settings::find(&file, text, "jest", KEY) {
            _ if text.is_empty() && file.ends_with(".json") => (0..0, format!("{{\n  {wanted}\n}}\n")),
            Setting::Absent(gap) => gap.fill(&wanted),
            Setting::Text { value, span } if REPLACEABLE.contains(&value.as_str()) => {
                (settings::range(span), style.string(ENVIRONMENT))
            }
            _ if text.contains(ENVIRONMENT) => return Ok(Vec::new()),
            _ => return Err(format!("set {wanted} for the browser tests")),
        }])
    })
}
