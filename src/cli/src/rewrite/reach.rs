//! Which files can run the code of a file.

use std::collections::{BTreeSet, HashMap};

use super::sources::Sources;

impl Sources {
    /// The file itself, and every file that imports it by a relative path, directly or not.
    pub fn importers(&self, file: &str) -> BTreeSet<String> {
        let direct = self.importers.get_or_init(|| {
            let mut index: HashMap<String, Vec<String>> = HashMap::new();
            for module in self.modules() {
                for imported in module.imports.iter().filter_map(|specifier| self.imported(module, specifier))
                {
                    index.entry(imported.file.clone()).or_default().push(module.file.clone());
                }
            }
            index
        });
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![file]);
        while let Some(file) = waiting.pop() {
            if reached.insert(file.to_owned()) {
                waiting.extend(direct.get(file).into_iter().flatten().map(String::as_str));
            }
        }
        reached
    }
}
