//! The package that is being set up, and the changes planned for it.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::failure::Failure;

pub const MANIFEST: &str = "package.json";

pub struct Package {
    pub folder: PathBuf,
    pub manifest: Value,
}

impl Package {
    /// The nearest npm package from `cwd` up.
    pub fn around(cwd: &Path) -> Result<Self, Failure> {
        let Some(folder) = cwd.ancestors().find(|folder| folder.join(MANIFEST).exists()) else {
            let problem = format!("there is no {MANIFEST} in {} or above it", cwd.display());
            return Err(Failure::bad_input(problem, "Run init in the package that holds the browser tests."));
        };
        let path = folder.join(MANIFEST);
        let text = fs::read_to_string(&path).map_err(Failure::at(&path))?;
        let manifest = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
            Failure::bad_input(
                format!("{} is not JSON: {error}", path.display()),
                "Correct it and run init again.",
            )
        })?;
        Ok(Self { folder: folder.into(), manifest })
    }

    pub fn depends_on(&self, name: &str) -> bool {
        ["dependencies", "devDependencies", "peerDependencies"]
            .iter()
            .any(|it| !self.manifest[it][name].is_null())
    }

    /// The name of the first file that exists among `stem` with each of `extensions`.
    pub fn file(&self, stem: &str, extensions: &[&str]) -> Option<String> {
        extensions.iter().map(|it| format!("{stem}.{it}")).find(|name| self.folder.join(name).exists())
    }
}

/// New text for a range of bytes.
pub type Edit = (Range<usize>, String);

pub struct Change {
    pub before: String,
    pub after: String,
}

pub struct Setup {
    folder: PathBuf,
    /// By path from the package.
    pub changes: BTreeMap<String, Change>,
    /// Steps that are not safe to make for the user.
    pub by_hand: Vec<String>,
}

impl Setup {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), changes: BTreeMap::new(), by_hand: Vec::new() }
    }

    /// Plans the edits that `edits_for` finds in a file, which is empty if it does not exist.
    /// Its error is a step that the user has to take there.
    pub fn edit(
        &mut self,
        file: &str,
        edits_for: impl FnOnce(&str) -> Result<Vec<Edit>, String>,
    ) -> Result<(), Failure> {
        let path = self.folder.join(file);
        let before = match fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                self.by_hand.push(format!("save {file} as UTF-8, then run init again"));
                return Ok(());
            }
            read => read.map_err(Failure::at(&path))?,
        };
        let mut after = self.changes.get(file).map_or(&before, |change| &change.after).clone();
        let mut edits = edits_for(&after).unwrap_or_else(|step| {
            self.by_hand.push(format!("in {file}, {step}"));
            Vec::new()
        });
        let line_end = if after.contains("\r\n") { "\r\n" } else { "\n" };
        edits.sort_by_key(|(range, _)| range.start);
        for (range, text) in edits.into_iter().rev() {
            after.replace_range(range, &text.replace('\n', line_end));
        }
        if after != before {
            self.changes.insert(file.into(), Change { before, after });
        }
        Ok(())
    }
}
