//! A project's source files, each parsed when it is first needed.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::Obstacle;
use super::json::is_json;
use super::module::{Call, Module, Span, Value};
use super::parse::parse;
use super::reach::Importers;

pub(super) const EXTENSIONS: [&str; 8] = ["ts", "tsx", "js", "jsx", "mts", "mjs", "cts", "cjs"];

/// Larger files are bundles, not tests.
const LARGEST_FILE: u64 = 2 << 20;

/// A stretch of one file, as a key.
pub type Spot = (String, Span);

/// Values from all files by name, each with its file.
type ByName = HashMap<String, Vec<(String, Value)>>;

/// The JavaScript and TypeScript files under a root that git does not ignore.
pub struct Sources {
    pub(super) root: PathBuf,
    files: BTreeMap<String, OnceCell<Result<Module, Obstacle>>>,
    /// JSON files, which are read only where a test imports one.
    data: BTreeMap<String, OnceCell<Result<Module, Obstacle>>>,
    calls: OnceCell<HashMap<String, Vec<(String, usize)>>>,
    class_fields: OnceCell<ByName>,
    exports: OnceCell<ByName>,
    pub(super) importers: OnceCell<Importers>,
    /// For each string, the mentions of variables and fields that can stand for it.
    pub(super) uses: OnceCell<HashMap<Spot, Vec<Spot>>>,
}

impl Sources {
    /// Lists the files under `root`.
    pub fn under(root: &Path) -> Self {
        let walk = ignore::WalkBuilder::new(root)
            .hidden(false)
            .parents(false)
            .require_git(false)
            .filter_entry(|entry| {
                !matches!(entry.file_name().to_str(), Some("node_modules" | ".git" | ".self-heal"))
            })
            .build();
        let files = walk.flatten().filter_map(|entry| {
            let extension = entry.path().extension()?.to_str()?.to_lowercase();
            let file =
                entry.path().strip_prefix(root).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
            ((EXTENSIONS.contains(&extension.as_str()) || is_json(&file)) && entry.path().is_file())
                .then(|| (file, OnceCell::new()))
        });
        let (data, files) = files.partition(|(file, _)| is_json(file));
        Self {
            root: root.to_owned(),
            files,
            data,
            calls: OnceCell::new(),
            class_fields: OnceCell::new(),
            exports: OnceCell::new(),
            importers: OnceCell::new(),
            uses: OnceCell::new(),
        }
    }

    /// The file at this path from the root.
    pub fn module(&self, file: &str) -> Result<&Module, Obstacle> {
        let unreadable = |why: String| Obstacle::Unreadable { file: file.to_owned(), why };
        let parsed = self.files.get(file).or(self.data.get(file)).ok_or_else(|| {
            unreadable("it is gone, ignored by git, or no source file of this project".into())
        })?;
        let load = || {
            let path = self.root.join(file);
            if path.metadata().is_ok_and(|facts| facts.len() > LARGEST_FILE) {
                return Err(unreadable(format!("it is over {} MB", LARGEST_FILE >> 20)));
            }
            let bytes = std::fs::read(path).map_err(|error| unreadable(error.to_string()))?;
            parse(file, String::from_utf8(bytes).map_err(|_| unreadable("it is not saved as UTF-8".into()))?)
        };
        parsed.get_or_init(load).as_ref().map_err(Obstacle::clone)
    }

    /// What keeps the file from parsing, if it is there and does not.
    pub fn syntax_error(&self, file: &str) -> Option<Obstacle> {
        self.module(file).err().filter(|obstacle| matches!(obstacle, Obstacle::Unparsable { .. }))
    }

    /// Whether the path from the root names a folder.
    pub fn is_folder(&self, path: &str) -> bool {
        self.root.join(path).is_dir()
    }

    /// Whether the path from the root names one of the files.
    pub(super) fn has(&self, file: &str) -> bool {
        self.files.contains_key(file) || self.data.contains_key(file)
    }

    /// The paths of all files.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Every file that parses.
    pub fn modules(&self) -> impl Iterator<Item = &Module> {
        self.files().filter_map(|file| self.module(file).ok())
    }

    /// Every call of a function or method of this name.
    pub fn calls_of(&self, name: &str) -> impl Iterator<Item = (&Module, &Call)> {
        let index = self.calls.get_or_init(|| {
            let mut index: HashMap<_, Vec<_>> = HashMap::new();
            for module in self.modules() {
                for (position, call) in module.calls.iter().enumerate() {
                    index.entry(call.name.clone()).or_default().push((module.file.clone(), position));
                }
            }
            index
        });
        index.get(name).into_iter().flatten().filter_map(|(file, position)| {
            self.module(file).ok().map(|module| (module, &module.calls[*position]))
        })
    }

    /// The field of this name in every class.
    pub fn class_fields(&self, name: &str) -> Vec<(&Module, &Value)> {
        self.named(&self.class_fields, name, |module| {
            module.classes.values().flat_map(|class| class.fields.clone()).collect()
        })
    }

    /// The export of this name in every file.
    pub fn exports(&self, name: &str) -> Vec<(&Module, &Value)> {
        self.named(&self.exports, name, |module| {
            module.exports.iter().filter_map(|(name, value)| Some((name.clone()?, value.clone()))).collect()
        })
    }

    fn named<'s>(
        &'s self,
        index: &'s OnceCell<ByName>,
        name: &str,
        entries: impl Fn(&Module) -> Vec<(String, Value)>,
    ) -> Vec<(&'s Module, &'s Value)> {
        let index = index.get_or_init(|| {
            let mut index = ByName::new();
            for module in self.modules() {
                for (name, value) in entries(module) {
                    index.entry(name).or_default().push((module.file.clone(), value));
                }
            }
            index
        });
        let found = index.get(name).into_iter().flatten();
        found.filter_map(|(file, value)| Some((self.module(file).ok()?, value))).collect()
    }
}
