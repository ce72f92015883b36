//! Which files can run the code of a file.

use std::collections::{BTreeSet, HashMap};

use super::module::Module;
use super::resolve::Imported;
use super::sources::Sources;

/// The project's imports, backwards.
#[derive(Default)]
pub(super) struct Importers {
    by_file: HashMap<String, Vec<String>>,
    /// The files with an import that cannot be followed.
    of_any_file: Vec<String>,
}

impl Sources {
    /// The file itself, and every file that may import it, directly or not.
    pub fn importers(&self, file: &str) -> BTreeSet<String> {
        let direct = self.importers.get_or_init(|| self.index_importers());
        let mut waiting = Vec::from_iter(direct.of_any_file.iter().map(String::as_str).chain([file]));
        let mut reached = BTreeSet::new();
        while let Some(file) = waiting.pop() {
            if reached.insert(file.to_owned()) {
                waiting.extend(direct.by_file.get(file).into_iter().flatten().map(String::as_str));
            }
        }
        reached
    }

    fn index_importers(&self) -> Importers {
        let mut index = Importers::default();
        for module in self.modules() {
            for imported in self.imports_of(module) {
                let importers = match imported {
                    Imported::Source(imported) => index.by_file.entry(imported.file.clone()).or_default(),
                    Imported::Unknown => &mut index.of_any_file,
                    Imported::Foreign => continue,
                };
                importers.push(module.file.clone());
            }
        }
        index
    }

    /// The module, and every one that it imports, directly or not. `None` if an import cannot be followed.
    pub(super) fn with_imports<'s>(&'s self, module: &'s Module) -> Option<Vec<&'s Module>> {
        let (mut reached, mut waiting) = (HashMap::new(), vec![module]);
        while let Some(module) = waiting.pop() {
            if reached.insert(&module.file, module).is_some() {
                continue;
            }
            for imported in self.imports_of(module) {
                match imported {
                    Imported::Source(imported) => waiting.push(imported),
                    Imported::Foreign => {}
                    Imported::Unknown => return None,
                }
            }
        }
        Some(reached.into_values().collect())
    }
}
