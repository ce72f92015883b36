//! `pyproject.toml` with the tables of uv, Poetry and PDM, and the manifests that it replaced.

use std::path::Path;

use regex::regex;
use serde_json::Value;

use super::{Declared, Origin, entries, index_options, items, poetry, read, requirements};

const TEST_GROUPS: [&str; 4] = ["test", "tests", "testing", "dev"];

/// A TOML file, which is empty if it is missing.
pub fn read_toml(path: &Path) -> Result<Value, String> {
    toml::from_str(&read(path)).map_err(|error| {
        format!("{} is not valid TOML ({})", path.file_name().unwrap_or_default().display(), error.message())
    })
}

pub fn add_folder(declared: &mut Declared, folder: &Path, is_nearest: bool) -> Result<(), String> {
    let manifest = read_toml(&folder.join("pyproject.toml"))?;
    let (pipfile, uv_settings) = (read_toml(&folder.join("Pipfile"))?, read_toml(&folder.join("uv.toml"))?);
    let (project, tool) = (&manifest["project"], &manifest["tool"]);
    let (uv, poetry) = (&tool["uv"], &tool["poetry"]);
    for name in [&project["name"], &poetry["name"]].into_iter().filter_map(Value::as_str) {
        declared.set_origin(name, Origin::Project);
    }

    let lists =
        [&uv_settings["index"], &uv["index"], &poetry["source"], &tool["pdm"]["source"], &pipfile["source"]];
    let indexes = Indexes { listed: lists.into_iter().flat_map(items).collect(), folder };
    let older_settings = [&uv_settings, uv].into_iter().filter_map(|it| it["index-url"].as_str());
    if let Some(address) = indexes.usual().or(older_settings.into_iter().next()) {
        declared.sources.extend(index_options(address, folder));
    }
    for (name, sources) in entries(&uv["sources"]) {
        indexes.add_origin(declared, name, sources);
    }

    let is_needed = |group: &str| is_nearest && TEST_GROUPS.contains(&group);
    let mut lists = vec![(&project["dependencies"], is_nearest), (&uv["dev-dependencies"], is_nearest)];
    for groups in
        [&project["optional-dependencies"], &manifest["dependency-groups"], &tool["pdm"]["dev-dependencies"]]
    {
        let included =
            TEST_GROUPS.iter().flat_map(|name| items(&groups[name])).map(|it| &it["include-group"]);
        let included: Vec<&str> = included.filter_map(Value::as_str).collect();
        let is_needed = |name: &str| is_needed(name) || (is_nearest && included.contains(&name));
        lists.extend(entries(groups).map(|(name, list)| (list, is_needed(name))));
    }
    for (list, is_needed) in lists {
        for line in items(list).filter_map(Value::as_str) {
            requirements::add_line(declared, line.trim().trim_start_matches("-e "), is_needed);
        }
    }

    let tables = [
        &poetry["dependencies"],
        &poetry["dev-dependencies"],
        &pipfile["packages"],
        &pipfile["dev-packages"],
    ];
    let groups = entries(&poetry["group"]).map(|(name, group)| (&group["dependencies"], is_needed(name)));
    for (table, is_needed) in tables.map(|table| (table, is_nearest)).into_iter().chain(groups) {
        for (name, wanted) in entries(table).filter(|(name, _)| *name != "python") {
            indexes.add_origin(declared, name, wanted);
            for choice in one_or_many(wanted) {
                let is_needed = is_needed && choice["optional"] != true;
                requirements::add_line(declared, &poetry::requirement(name, choice), is_needed);
            }
        }
    }

    // These are not parsed, but what they take from elsewhere must not come from an index.
    for text in ["setup.py", "setup.cfg"].map(|name| read(&folder.join(name))) {
        for line in regex!(r#"[\w.-]+ *(?:\[[\w ,]*\])? *@ *[\w+]+://[^\s"']+"#).find_iter(&text) {
            requirements::add_direct(declared, line.as_str());
        }
    }
    Ok(())
}

fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// The indexes that a project lists, in its order.
struct Indexes<'a> {
    listed: Vec<&'a Value>,
    folder: &'a Path,
}

impl Indexes<'_> {
    /// The one index for packages that name none. With two, a stranger's newer version could win.
    fn usual(&self) -> Option<&str> {
        let is_general = |index: &&&Value| index["explicit"] != true && index["priority"] != "explicit";
        self.listed.iter().filter(is_general).min_by_key(|index| index["default"] == true)?["url"].as_str()
    }

    fn add_origin(&self, declared: &mut Declared, name: &str, sources: &Value) {
        for source in one_or_many(sources) {
            let text = |keys: &[&str]| keys.iter().find_map(|key| source[key].as_str());
            let workspace = (source["workspace"] == true).then_some("its workspace");
            if let Some(place) = text(&["git", "url", "path", "file"]).or(workspace) {
                declared.set_origin(name, Origin::Direct(place.into()));
            } else if let Some(index) = text(&["index", "source"]) {
                let address =
                    self.listed.iter().find(|it| it["name"] == index).and_then(|it| it["url"].as_str());
                let origin = match address {
                    Some(address) => Origin::Index(index_options(address, self.folder)),
                    None if index.eq_ignore_ascii_case("pypi") => Origin::Index(Vec::new()),
                    None => Origin::Direct(format!("the index {index}")),
                };
                declared.set_origin(name, origin);
            }
        }
    }
}
