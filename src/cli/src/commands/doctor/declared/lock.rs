//! The lock files of uv, Poetry and PDM, which all list `[[package]]` tables.

use std::path::Path;

use regex::regex;
use serde_json::Value;

use super::pyproject::read_toml;
use super::{Declared, Origin, comparable, entries, index_options, items};
use crate::commands::doctor::diagnosis::Ecosystem;

const FILES: [&str; 3] = ["uv.lock", "poetry.lock", "pdm.lock"];

/// Takes the versions and the sources from the nearest lock file.
pub fn add_folder(declared: &mut Declared, folder: &Path) -> Result<(), String> {
    let file = FILES.iter().map(|name| folder.join(name)).find(|file| file.is_file());
    let Some(file) = file.filter(|_| declared.pins.is_empty()) else { return Ok(()) };
    let lock = read_toml(&file)?;
    let mut indexes = Vec::new();
    for package in items(&lock["package"]) {
        let name = comparable(Ecosystem::Pip, package["name"].as_str().unwrap_or_default());
        match origin(package, folder) {
            Origin::Index(options) => {
                declared.pins.extend(pin(&name, package).map(|pin| (name.clone(), pin)));
                indexes.push((name, options));
            }
            origin => declared.set_origin(&name, origin),
        }
    }
    // PDM's lock file names no index. The others name each package's, so the rest may come from the public
    // one, or else from the manifest's general one.
    let is_general = |options: &[String]| options.iter().all(|it| declared.sources.contains(it));
    let usual = indexes.iter().map(|(_, options)| options).min_by_key(|it| (!is_general(it), *it));
    if let Some(usual) = usual.filter(|_| !file.ends_with("pdm.lock")) {
        declared.sources.retain(|line| !line.starts_with("--index-url"));
        declared.sources.extend(usual.iter().cloned());
        for (name, options) in indexes.iter().filter(|(_, options)| options != usual) {
            declared.set_origin(name, Origin::Index(options.clone()));
        }
    }
    Ok(())
}

fn origin(package: &Value, folder: &Path) -> Origin {
    let source = &package["source"];
    let index = source["registry"].as_str().or(source["url"].as_str().filter(|_| source["type"] == "legacy"));
    let keys = ["git", "url", "path", "directory", "editable", "virtual"];
    let place =
        [source, package].into_iter().flat_map(|table| keys.map(|key| &table[key])).find_map(Value::as_str);
    match (index, place) {
        (Some(address), _) => Origin::Index(index_options(address, folder)),
        (None, Some(place)) if place == "." || source["virtual"].is_string() => Origin::Project,
        (None, Some(place)) => Origin::Direct(place.into()),
        (None, None) => Origin::Index(Vec::new()),
    }
}

/// A lock file may hold several versions of a package, each with markers for where it applies.
fn pin(name: &str, package: &Value) -> Option<String> {
    let by_group = entries(&package["markers"]).map(|(_, markers)| markers);
    let markers = items(&package["resolution-markers"])
        .chain([&package["markers"], &package["marker"]])
        .chain(by_group);
    // Outside its package, a marker on an extra is never true.
    let markers = markers.filter_map(Value::as_str).filter(|markers| !markers.contains("extra"));
    let markers: Vec<String> = markers.map(|markers| format!("({markers})")).collect();
    let pin = format!("{name}=={}; {}", package["version"].as_str()?, markers.join(" or "));
    let pin = pin.trim_end_matches("; ");
    regex!(r"^\w[\w-]*==[\w.+!-]+(?:;[^\n\r@/\\]*)?$").is_match(pin).then(|| pin.into())
}
