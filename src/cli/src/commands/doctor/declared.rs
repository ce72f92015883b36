//! The dependencies that a project's manifests declare.

use std::fs;
use std::path::Path;

use regex::regex;
use self_heal_core::store::package_json;
use serde_json::Value;

use super::command::TestCommand;
use super::diagnosis::Ecosystem;

const REQUIREMENTS_FILES: [&str; 6] = [
    "requirements.txt",
    "requirements-dev.txt",
    "requirements-test.txt",
    "requirements_dev.txt",
    "dev-requirements.txt",
    "test-requirements.txt",
];
const TEST_GROUPS: [&str; 4] = ["test", "tests", "testing", "dev"];
const MOST_INCLUDED_FILES: usize = 50;

#[derive(Debug, Default)]
pub struct Declared {
    /// Each package's name, as `comparable` spells it, and the line that declares it.
    pub packages: Vec<(String, String)>,
    /// The lines that tell pip where packages come from.
    pub sources: Vec<String>,
}

/// One spelling for all the names that a registry takes as the same.
pub fn comparable(ecosystem: Ecosystem, name: &str) -> String {
    match ecosystem {
        Ecosystem::Npm => name.into(),
        Ecosystem::Pip => regex!("[-_.]+").replace_all(&name.to_lowercase(), "-").into(),
    }
}

/// A text file's content, or nothing. PowerShell's `>` writes UTF-16, which pip accepts.
fn read(path: &Path) -> String {
    let text = match fs::read(path).unwrap_or_default().as_slice() {
        [0xff, 0xfe, rest @ ..] => String::from_utf16_lossy(
            &rest.as_chunks().0.iter().map(|&it| u16::from_le_bytes(it)).collect::<Vec<_>>(),
        ),
        bytes => String::from_utf8_lossy(bytes).into(),
    };
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

impl Declared {
    pub fn of(ecosystem: Ecosystem, command: &TestCommand) -> Self {
        let mut declared = Self::default();
        for folder in command.folders() {
            match ecosystem {
                Ecosystem::Npm => declared.add_package_json(&package_json(folder)),
                Ecosystem::Pip if declared.packages.is_empty() => {
                    let mut files_left = MOST_INCLUDED_FILES;
                    for name in REQUIREMENTS_FILES {
                        declared.add_requirements(&read(&folder.join(name)), folder, &mut files_left);
                    }
                    declared.add_pyproject(&read(&folder.join("pyproject.toml")));
                }
                Ecosystem::Pip => break,
            }
        }
        declared
    }

    /// The line that declares the package.
    pub fn line(&self, ecosystem: Ecosystem, name: &str) -> Option<&str> {
        let name = comparable(ecosystem, name);
        self.packages.iter().find(|(known, _)| *known == name).map(|(_, line)| line.as_str())
    }

    fn add_package_json(&mut self, manifest: &Value) {
        let groups = ["dependencies", "devDependencies"].map(|group| manifest[group].as_object());
        let names = groups.into_iter().flatten().flat_map(|group| group.keys());
        self.packages.extend(names.map(|name| (name.clone(), name.clone())));
    }

    fn add_requirements(&mut self, text: &str, folder: &Path, files_left: &mut usize) {
        for line in text.replace("\\\n", " ").lines() {
            let line = regex!(r"(?:^|\s)#.*").replace(line, "");
            let option = regex!(r"^(-[a-z]|--[a-z-]+)[ =]*(.*)$").captures(line.trim());
            match option.map(|option| option.extract().1) {
                Some(["-r" | "--requirement", file]) if *files_left > 0 => {
                    *files_left -= 1;
                    let path = folder.join(file);
                    self.add_requirements(&read(&path), path.parent().unwrap_or(folder), files_left);
                }
                Some([flag @ ("-c" | "--constraint" | "-f" | "--find-links"), place])
                    if !place.contains("://") =>
                {
                    self.sources.push(format!(
                        "{flag} \"{}\"",
                        folder.join(place).to_string_lossy().replace('\\', "/")
                    ));
                }
                Some(
                    ["-i" | "--index-url" | "--extra-index-url" | "--no-index" | "-f" | "--find-links", _],
                ) => {
                    self.sources.push(line.trim().into());
                }
                Some(_) => {}
                None => self.add_requirement(line.trim()),
            }
        }
    }

    fn add_pyproject(&mut self, text: &str) {
        let manifest: Value = toml::from_str(text).unwrap_or_default();
        let groups = [&manifest["project"]["optional-dependencies"], &manifest["dependency-groups"]];
        let lists = groups.into_iter().flat_map(|groups| TEST_GROUPS.map(|name| &groups[name]));
        let lists = [&manifest["project"]["dependencies"]].into_iter().chain(lists);
        for line in lists.filter_map(Value::as_array).flatten().filter_map(Value::as_str) {
            self.add_requirement(line.trim());
        }
    }

    /// Leaves out paths and URLs: installing one runs its build script.
    fn add_requirement(&mut self, line: &str) {
        let plain = regex!(
            r"^([A-Za-z0-9][A-Za-z0-9._-]*) *(?:\[[\w ,.-]*\])? *(?:[(<>=!~][\w<>=!~.,*+() ]*)?(?:;[^\n@/\\]*?)?(?: +--hash[= ]\w+:\w+)*$"
        );
        if let Some(found) = plain.captures(line).filter(|found| !is_archive(&found[1])) {
            self.packages.push((comparable(Ecosystem::Pip, &found[1]), line.into()));
        }
    }
}

/// Pip and npm take such a name for a file.
pub fn is_archive(name: &str) -> bool {
    regex!(r"(?i)\.(?:whl|zip|tar|tgz|tbz|txz|tlz|gz|bz2|xz|lz|lzma)$").is_match(name)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fuzz;

    fn lines(files: &[(&str, &[u8])]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        let declared = Declared::of(Ecosystem::Pip, &TestCommand::at(folder.path(), "pytest"));
        declared.sources.into_iter().chain(declared.packages.into_iter().map(|(_, line)| line)).collect()
    }

    #[test]
    fn requirements_are_read_as_people_save_them() {
        let main = "\u{feff}# tools\r\n\r\nPyYAML >= 6 # config\r\n-e .\r\n--no-index\r\n-r more.txt\r\nb @ https://b.example\r\n";
        let more: Vec<u8> =
            "\u{feff}c==1 \\\r\n --hash=sha256:ab\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let pyproject = b"[project]\ndependencies = ['d[x]; os_name == \"nt\"']\n[dependency-groups]\ndocs = ['e']\ntest = ['f']";
        assert_eq!(
            lines(&[
                ("requirements.txt", main.as_bytes()),
                ("more.txt", &more),
                ("pyproject.toml", pyproject)
            ]),
            ["--no-index", "PyYAML >= 6", "c==1   --hash=sha256:ab", "d[x]; os_name == \"nt\"", "f"]
        );
    }

    #[test]
    fn a_file_that_includes_itself_ends() {
        assert_eq!(lines(&[("requirements.txt", b"-r requirements.txt\n-r requirements.txt")]), [""; 0]);
    }

    proptest! {
        #![proptest_config(fuzz::seeded())]

        #[test]
        fn no_declared_line_is_a_path_a_url_or_an_option(
            text in fuzz::text_from(&["\n", "a", " ", "==1", "@", "https://", "./", "-e", ";", "\\\n", "#", "[b]", ".zip"]),
        ) {
            let mut declared = Declared::default();
            declared.add_requirements(&text, Path::new("."), &mut 0);
            declared.add_pyproject(&text);
            for (name, line) in declared.packages {
                prop_assert!(!line.starts_with(['-', '.']) && !line.contains(['/', '@', '\n']) && !name.is_empty());
            }
        }
    }
}
