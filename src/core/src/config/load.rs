//! Reads config files and lays them over one another.

use std::path::Path;
use std::{env, fs};

use serde_json::{Value, json};

use super::{Config, Mode};
use crate::pattern::Pattern;

/// The config file's name.
pub const CONFIG_FILE: &str = "self-healing.config.json";
const PATH_KEYS: [&str; 3] = ["registryPath", "auditLogPath", "queuePath"];
const MAX_HEAL_BUDGET: u32 = 1000;

/// A config that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{origin}: {problem}")]
pub struct ConfigError {
    origin: String,
    problem: String,
}

impl Config {
    /// The options for tests in `folder`: each config file from `root` down to it, then `overrides`,
    /// then `SELF_HEAL`. Paths in a file are relative to that file, and come out absolute.
    pub fn load<'a>(
        root: &Path,
        folder: &Path,
        overrides: impl IntoIterator<Item = &'a Value>,
    ) -> Result<Self, ConfigError> {
        let mut config = Self::default();
        for path in [&mut config.registry_path, &mut config.audit_log_path, &mut config.queue_path] {
            *path = root.join(&*path);
        }
        let has_file = |folder: &&Path| folder.join(CONFIG_FILE).exists();
        let mut folders: Vec<&Path> =
            folder.ancestors().take_while(|it| !root.starts_with(it)).filter(has_file).collect();
        folders.extend(root.ancestors().find(has_file));
        for folder in folders.into_iter().rev() {
            let path = folder.join(CONFIG_FILE);
            config = read(&path)
                .and_then(|layer| config.under(layer, folder))
                .map_err(|problem| ConfigError { origin: path.display().to_string(), problem })?;
        }
        for overrides in overrides {
            config = config.with_overrides(overrides, root)?;
        }
        if let Some(name) = env::var("SELF_HEAL").ok().filter(|name| !name.trim().is_empty()) {
            config.mode = Mode::try_from(name)
                .map_err(|problem| ConfigError { origin: "SELF_HEAL".into(), problem })?;
        }
        Ok(config)
    }

    /// Applies the options given to `healing.configure`.
    pub fn with_overrides(self, overrides: &Value, root: &Path) -> Result<Self, ConfigError> {
        self.under(overrides.clone(), root)
            .map_err(|problem| ConfigError { origin: "healing.configure".into(), problem })
    }

    fn under(self, mut layer: Value, folder: &Path) -> Result<Self, String> {
        let options = layer.as_object_mut().ok_or("allowed is an object of options, such as {}")?;
        for key in PATH_KEYS {
            if let Some(Value::String(path)) = options.get_mut(key) {
                if path.trim().is_empty() {
                    return Err(format!("`{key}` is empty; allowed is a folder that holds nothing else"));
                }
                *path = folder.join(&*path).to_string_lossy().into_owned();
            }
        }
        if let Some(Value::Array(entries)) = options.get("redact") {
            let (patterns, selectors): (Vec<_>, Vec<_>) =
                entries.iter().partition(|entry| entry.as_str().is_some_and(reads_as_pattern));
            options["redact"] = json!({ "selectors": selectors, "patterns": patterns });
        }
        let mut merged = serde_json::to_value(self).map_err(|error| error.to_string())?;
        overlay(&mut merged, layer);
        let config: Self = serde_path_to_error::deserialize(merged)
            .map_err(|error| format!("`{}`: {}", error.path(), in_json_terms(&error.inner().to_string())))?;
        config.check_ranges().map(|()| config)
    }

    fn check_ranges(&self) -> Result<(), String> {
        let (high, mid) = (self.thresholds.high, self.thresholds.mid);
        for (key, value) in [("high", high), ("mid", mid)] {
            if !(0.0..=1.0).contains(&value) {
                return Err(format!("`thresholds.{key}` is {value}; allowed is a number from 0 to 1"));
            }
        }
        if mid > high {
            return Err(format!("`thresholds.mid` is {mid}; allowed is at most `thresholds.high`, {high}"));
        }
        if self.heal_budget > MAX_HEAL_BUDGET {
            return Err(format!("`healBudget` is {}; allowed is 0 to {MAX_HEAL_BUDGET}", self.heal_budget));
        }
        let models =
            [("haiku", &self.models.haiku), ("sonnet", &self.models.sonnet), ("opus", &self.models.opus)];
        match models.iter().find(|(_, it)| it.input_usd_per_million.min(it.output_usd_per_million) < 0.0) {
            Some((name, _)) => Err(format!("`models.{name}` has a negative price; allowed is 0 or more")),
            None => Ok(()),
        }
    }
}

/// Whether an entry of a plain `redact` list is a pattern: it has slashes, or syntax that CSS lacks.
fn reads_as_pattern(entry: &str) -> bool {
    Pattern::has_slashes(entry) || ["{", "\\d", "\\w", "\\s", "\\S", "]+"].iter().any(|it| entry.contains(it))
}

/// serde says what it expected by the name of a Rust type.
fn in_json_terms(problem: &str) -> String {
    let Some((found, expected)) = problem.rsplit_once(", expected ") else { return problem.into() };
    let expected = match expected {
        "u32" | "u64" => "a whole number from 0",
        "f32" | "f64" => "a number",
        "a sequence" => "a list",
        _ if expected.starts_with("struct ") => "an object",
        _ => expected,
    };
    format!("{found}, expected {expected}")
}

fn read(path: &Path) -> Result<Value, String> {
    let text = fs::read_to_string(path).map_err(|error| format!("cannot be read as UTF-8 text: {error}"))?;
    match text.trim_start_matches('\u{feff}').trim_end() {
        "" => Ok(json!({})),
        json => serde_json::from_str(json)
            .map_err(|error| format!("{error}; allowed is plain JSON, without comments or trailing commas")),
    }
}

fn overlay(base: &mut Value, layer: Value) {
    match (base, layer) {
        (Value::Object(base), Value::Object(layer)) => {
            layer.into_iter().for_each(|(key, value)| overlay(base.entry(key).or_insert(Value::Null), value));
        }
        // Some tools write 3 as 3.0, which JSON Schema counts as a whole number too.
        (base, Value::Number(number)) if base.is_u64() => {
            let whole = number.as_f64().filter(|it| it.fract() == 0.0 && (0.0..1e15).contains(it));
            *base = whole.map_or(Value::Number(number), |whole| json!(whole as u64));
        }
        (base, layer) => *base = layer,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(text: &str) -> Result<Config, String> {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join(CONFIG_FILE), text).unwrap();
        Config::load(root.path(), root.path(), None)
            .map_err(|error| error.to_string().replace(&root.path().display().to_string(), ""))
    }

    #[test]
    fn a_file_as_windows_saves_it_reads_the_same() {
        let config = load("\u{feff}\r\n{\r\n \"mode\": \"Frozen\"\r\n}\r\n\r\n").unwrap();
        assert_eq!(config.mode, Mode::Frozen);
        assert_eq!(load("\n").unwrap().mode, Mode::Heal);
    }

    #[test]
    fn a_whole_number_may_have_a_point() {
        assert_eq!(load(r#"{"healBudget": 3.0}"#).unwrap().heal_budget, 3);
    }

    #[test]
    fn a_wrong_option_names_the_file_the_key_and_what_is_allowed() {
        for (text, key, allowed) in [
            (r#"{"mode": "on"}"#, "`mode`", "heal, frozen, capture and off"),
            (r#"{"healbudget": 1}"#, "`healbudget`", "`healBudget`"),
            (r#"{"healBudget": -1}"#, "`healBudget`", "a whole number from 0"),
            (r#"{"thresholds": {"high": 80}}"#, "`thresholds.high`", "from 0 to 1"),
            (r#"{"thresholds": {"mid": 0.9}}"#, "`thresholds.mid`", "at most"),
            (r#"{"healBudget": 2.5}"#, "`healBudget`", "a whole number from 0"),
            (r#"{"healBudget": "3"}"#, "`healBudget`", "a whole number from 0"),
            (r#"{"registryPath": ""}"#, "`registryPath`", "a folder"),
            (r#"{"redact": null}"#, "`redact`", "an object"),
            (r#"{"redact": ["/(/"]}"#, "`redact.patterns[0]`", "a regular expression"),
            ("{\n\"mode\": \"off\",\n}", "line 3", "plain JSON"),
        ] {
            let message = load(text).unwrap_err();
            assert!([CONFIG_FILE, key, allowed].iter().all(|part| message.contains(part)), "{message}");
        }
    }

    #[test]
    fn a_package_overrides_only_the_keys_that_it_names() {
        let root = tempfile::tempdir().unwrap();
        let package = root.path().join("packages/a");
        fs::create_dir_all(&package).unwrap();
        fs::write(root.path().join(CONFIG_FILE), r#"{"mode": "capture", "redact": [".card", "\\d{16}"]}"#)
            .unwrap();
        fs::write(package.join(CONFIG_FILE), r#"{"mode": "heal", "registryPath": "prints"}"#).unwrap();
        let config = Config::load(root.path(), &package.join("tests"), None).unwrap();
        assert_eq!(config.mode, Mode::Heal);
        assert_eq!(config.registry_path, package.join("prints"));
        assert_eq!((config.redact.selectors, config.redact.patterns.len()), (vec![".card".into()], 1));
    }
}
