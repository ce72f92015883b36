//! The dependencies that a project declares: which, at what versions, and from where.

mod lock;
mod poetry;
mod pyproject;
mod requirements;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use regex::regex;
use reqwest::Url;
use self_heal_core::store::package_json;
use serde_json::Value;

use super::command::TestCommand;
use super::diagnosis::Ecosystem;

#[derive(Debug, Clone, PartialEq)]
pub struct Dependency {
    /// As `comparable` spells it.
    pub name: String,
    /// What asks the installer for it.
    pub line: String,
    /// False for one that the tests may do without, such as one of the docs.
    pub is_needed: bool,
}

/// Where a package comes from, if not from the project's usual index.
#[derive(Debug, Clone, PartialEq)]
pub enum Origin {
    /// The options that name its index.
    Index(Vec<String>),
    /// A repository, a URL or a folder. Installing from there runs the package's own code.
    Direct(String),
    /// It is the project.
    Project,
}

#[derive(Debug, Default)]
pub struct Declared {
    pub dependencies: Vec<Dependency>,
    /// The lines that tell pip where packages come from.
    pub sources: Vec<String>,
    /// By the package's name. It may be a dependency of a dependency.
    pub origins: BTreeMap<String, Origin>,
    /// The lock file's versions, as constraints, each with its package's name.
    pub pins: Vec<(String, String)>,
}

/// One spelling for all the names that a registry takes as the same.
pub fn comparable(ecosystem: Ecosystem, name: &str) -> String {
    match ecosystem {
        Ecosystem::Npm => name.into(),
        Ecosystem::Pip => regex!("[-_.]+").replace_all(&name.to_lowercase(), "-").into(),
    }
}

/// Pip and npm take such a name for a file.
pub fn is_archive(name: &str) -> bool {
    regex!(r"(?i)\.(?:whl|zip|tar|tgz|tbz|txz|tlz|gz|bz2|xz|lz|lzma)$").is_match(name)
}

/// A text file's content, or nothing. PowerShell's `>` writes UTF-16, which pip accepts.
fn read(path: &Path) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match fs::read(path).unwrap_or_default().as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        bytes => String::from_utf8_lossy(bytes).into(),
    };
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}

/// A path as a requirements file takes it.
fn quoted(path: &Path) -> String {
    format!("\"{}\"", path.to_string_lossy().replace('\\', "/"))
}

/// The options that name an index. The public one needs none, which leaves the user's mirror in force.
fn index_options(address: &str, folder: &Path) -> Vec<String> {
    if regex!(r"^https://pypi(?:\.python)?\.org/simple/?$").is_match(address) {
        Vec::new()
    } else if address.contains("://") {
        vec![format!("--index-url {}", address.replace(char::is_whitespace, "%20"))]
    } else {
        let url = Url::from_directory_path(folder.join(address)).map_or(address.into(), String::from);
        ["--index-url", "--find-links"].map(|flag| format!("{flag} {url}")).into()
    }
}

impl Declared {
    /// Fails on a manifest or a lock file that cannot be read, since it may name a private source.
    pub fn read(ecosystem: Ecosystem, command: &TestCommand) -> Result<Self, String> {
        let mut declared = Self::default();
        for folder in command.folders() {
            match ecosystem {
                Ecosystem::Npm => declared.add_package_json(&package_json(folder)),
                Ecosystem::Pip => {
                    // A workspace's root holds the sources and the lock file of its members.
                    let is_nearest = declared.needed().next().is_none();
                    requirements::add_folder(&mut declared, folder, is_nearest);
                    pyproject::add_folder(&mut declared, folder, is_nearest)?;
                    lock::add_folder(&mut declared, folder)?;
                }
            }
        }
        Ok(declared)
    }

    /// As `read`, with nothing declared where that fails.
    pub fn of(ecosystem: Ecosystem, command: &TestCommand) -> Self {
        Self::read(ecosystem, command).unwrap_or_default()
    }

    /// What the tests need, and an index has. Only these are given to pip.
    pub fn needed(&self) -> impl Iterator<Item = &Dependency> {
        let is_in_an_index = |name| matches!(self.origins.get(name), None | Some(Origin::Index(_)));
        self.dependencies.iter().filter(move |it| it.is_needed && is_in_an_index(&it.name))
    }

    /// The line that declares the package.
    pub fn line(&self, ecosystem: Ecosystem, name: &str) -> Option<&str> {
        let name = comparable(ecosystem, name);
        let named = self.dependencies.iter().filter(|it| it.name == name);
        let pin = || self.pins.iter().find(|(pinned, _)| *pinned == name).map(|(name, _)| name.as_str());
        named.min_by_key(|it| !it.is_needed).map(|it| it.line.as_str()).or_else(pin)
    }

    /// What to ask a package's own index for. Any locked package may be a dependency of one that is `wanted`.
    pub fn lines_from_its_own_index(&self, name: &str, wanted: &[String]) -> Vec<String> {
        let pins = self.pins.iter().filter(|(pinned, _)| pinned == name).map(|(_, pin)| pin.clone());
        let declared = self.dependencies.iter().filter(|it| it.name == name && wanted.contains(&it.line));
        pins.chain(declared.map(|it| it.line.clone())).collect()
    }

    /// Why the package may not be fetched by its name, if that is so.
    pub fn kept_from_the_index(&self, ecosystem: Ecosystem, name: &str) -> Option<String> {
        match self.origins.get(&comparable(ecosystem, name))? {
            Origin::Index(_) => None,
            Origin::Project => Some(format!("{name} is the project itself: install it as you usually do")),
            Origin::Direct(place) => Some(format!(
                "the project takes {name} from {place}, and a public package of that name may be anyone's. \
                 Install it yourself, since that runs its build script"
            )),
        }
    }

    fn set_origin(&mut self, name: &str, origin: Origin) {
        self.origins.entry(comparable(Ecosystem::Pip, name)).or_insert(origin);
    }

    fn add_package_json(&mut self, manifest: &Value) {
        for group in ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"] {
            for (name, version) in entries(&manifest[group]) {
                let (name, version) = (name.clone(), version.as_str().unwrap_or_default());
                let is_needed = matches!(group, "dependencies" | "devDependencies");
                self.dependencies.push(Dependency {
                    line: format!("{name}@{version}"),
                    name: name.clone(),
                    is_needed,
                });
                if version.contains([':', '/']) || is_archive(version) {
                    self.origins.insert(name, Origin::Direct(version.into()));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests;
