//! Path aliases: `paths` and `baseUrl` in `tsconfig.json` or `jsconfig.json`, and `imports` in `package.json`.
//!
//! `oxc_resolver` would turn on `serde_json`'s `preserve_order` for the whole build, and so reorder what we store.

use super::module::{Module, Value};
use super::sources::Sources;

/// Ends configs that extend one another in a circle.
const MOST_EXTENDED: usize = 8;

/// The path from the root that `relative` names in the folder of `file`. `None` if it leads outside.
pub fn beside(file: &str, relative: &str) -> Option<String> {
    let mut parts: Vec<&str> = file.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

fn entries(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let entries = if let Value::Object(entries) = object { &entries[..] } else { &[] };
    entries.iter().filter_map(|(name, value)| Some((name.as_deref()?, value)))
}

fn setting<'m>(config: &'m Module, path: &[&str]) -> Option<&'m Value> {
    let field = |object, name: &&str| entries(object).find(|(key, _)| key == name).map(|(_, value)| value);
    path.iter().try_fold(&config.exports.first()?.1, field)
}

/// A string, or the strings in a list or in an object of conditions.
fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::Text(literal) => vec![&literal.text],
        other => entries(other).flat_map(|(_, value)| strings(value)).collect(),
    }
}

/// The targets of the longest pattern that fits, such as `@/*`, with the `*` filled in.
fn targets(patterns: &Value, specifier: &str) -> Vec<String> {
    let fitting = entries(patterns).filter_map(|(pattern, targets)| match pattern.split_once('*') {
        Some((start, end)) => Some((specifier.strip_prefix(start)?.strip_suffix(end)?, targets)),
        None => (pattern == specifier).then_some(("", targets)),
    });
    let best = fitting.min_by_key(|(star, _)| star.len());
    best.iter()
        .flat_map(|(star, targets)| strings(targets).into_iter().map(|it| it.replace('*', star)))
        .collect()
}

impl Sources {
    /// The paths from the root that an import may stand for, if it is not relative.
    pub(super) fn aliased(&self, from: &Module, specifier: &str) -> Vec<String> {
        if specifier.starts_with('#')
            && let Some(manifest) = self.nearest(from, &["package.json"])
            && let Some(imports) = setting(manifest, &["imports"])
        {
            return targets(imports, specifier).iter().filter_map(|it| beside(&manifest.file, it)).collect();
        }
        let configs = self.with_extended(self.nearest(from, &["tsconfig.json", "jsconfig.json"]));
        let option =
            |name| configs.iter().find_map(|&it| Some((it, setting(it, &["compilerOptions", name])?)));
        let base = option("baseUrl").and_then(|(config, url)| Some((config, *strings(url).first()?)));
        let in_base = |config: &Module, path: &str| match base {
            Some((config, url)) => beside(&config.file, &format!("{url}/{path}")),
            None => beside(&config.file, path),
        };
        let mapped = option("paths").into_iter().flat_map(|(config, paths)| {
            targets(paths, specifier).into_iter().filter_map(move |target| in_base(config, &target))
        });
        mapped.chain(base.and_then(|(config, _)| in_base(config, specifier))).collect()
    }

    fn nearest(&self, from: &Module, names: &[&str]) -> Option<&Module> {
        let ways_up = (0..=from.file.matches('/').count()).map(|levels| "../".repeat(levels));
        let mut files = ways_up
            .flat_map(|up| names.iter().filter_map(move |name| beside(&from.file, &format!("{up}{name}"))));
        self.module(&files.find(|file| self.has(file))?).ok()
    }

    /// The config, then those in the project that it extends, in the order in which they count.
    fn with_extended<'s>(&'s self, config: Option<&'s Module>) -> Vec<&'s Module> {
        let (mut configs, mut waiting) = (Vec::new(), Vec::from_iter(config));
        while let Some(config) = waiting.pop().filter(|_| configs.len() < MOST_EXTENDED) {
            configs.push(config);
            let extended = setting(config, &["extends"]).into_iter().flat_map(strings);
            waiting
                .extend(extended.filter(|it| it.starts_with('.')).filter_map(|it| self.imported(config, it)));
        }
        configs
    }
}
