//! The core's imports point one way along the pipeline.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

/// A module may import only those before it. Its tests may import any.
const ORDER: &str = "digest printable pattern locator look_up verdict wording secret_names \
    snapshot redact picture fingerprint matching policy selector tab overlay effect wait \
    config store replay scope";

fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn is_product(file: &Path) -> bool {
    file.extension().is_some_and(|it| it == "rs")
        && !["lib.rs", "fixture.rs", "tests.rs", "fuzz.rs"].iter().any(|name| file.ends_with(name))
}

#[test]
fn no_module_imports_a_later_one() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let import = Regex::new(r"crate::(\w+)").unwrap();
    let place = |module: &str| ORDER.split(' ').position(|it| it == module);
    for file in files_in(&source).iter().filter(|file| is_product(file)) {
        let name = file.strip_prefix(&source).unwrap();
        let module = Path::new(name.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap();
        let own = place(module).unwrap_or_else(|| panic!("give `{module}` its place in ORDER"));
        let text = fs::read_to_string(file).unwrap();
        for found in import.captures_iter(text.split("mod tests {").next().unwrap()) {
            assert!(place(&found[1]) <= Some(own), "{} imports `{}`", name.display(), &found[1]);
        }
    }
}
