//! Datagrok: `grok test` has no plug-in point, so Node preloads us.

use regex::regex;

use super::setup::{MANIFEST, Package, Setup};
use crate::failure::Failure;

const PRELOAD: &str = "NODE_OPTIONS=\"--require self-heal/register\"";

pub fn is_used(package: &Package) -> bool {
    package.depends_on("datagrok-api")
        || package.depends_on("datagrok-tools")
        || package.manifest["scripts"].to_string().contains("grok test")
}

pub fn set_up(setup: &mut Setup) -> Result<(), Failure> {
    // Only where a command starts: one that sets variables of its own is left to its author.
    let command = regex!(r#"(?::\s*"|&&\s*|;\s*)((?:npx )?grok test\b)"#);
    setup.edit(MANIFEST, |text| {
        let starts = command.captures_iter(text).filter_map(|found| Some(found.get(1)?.start()));
        let edits: Vec<_> = starts.map(|at| (at..at, PRELOAD.replace('"', "\\\"") + " ")).collect();
        // npm runs scripts through cmd on Windows, which has no such syntax.
        if cfg!(windows) || (edits.is_empty() && !text.contains("self-heal/register")) {
            return Err(format!("or wherever the tests are started, run them as: {PRELOAD} grok test"));
        }
        Ok(edits)
    })
}
