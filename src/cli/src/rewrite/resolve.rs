//! Where an import leads.

use std::path::Path;

use self_heal_core::store::package_json;

use super::aliases::beside;
use super::json::is_json;
use super::module::Module;
use super::sources::{EXTENSIONS, Sources};

/// Packages that need no declaration: the runners, which bring one another along, and Node's own.
const WELL_KNOWN: &str = "self-heal @playwright/test playwright playwright-core puppeteer puppeteer-core \
    @jest/globals assert buffer child_process crypto events fs http https module net os path process \
    stream timers url util zlib";
const DATA_EXTENSIONS: [&str; 3] = [".json", ".css", ".svg"];

/// What an import names.
pub enum Imported<'s> {
    Source(&'s Module),
    /// A published package, a part of Node, or data: none of the project's code.
    Foreign,
    /// It may be any of the project's code: a bundler's alias, a workspace package, an unreadable file.
    Unknown,
}

impl Sources {
    /// Where each of the module's imports leads.
    pub(super) fn imports_of<'s>(&'s self, from: &'s Module) -> impl Iterator<Item = Imported<'s>> {
        let resolve = |specifier: &String| match self.imported(from, specifier) {
            Some(module) => Imported::Source(module),
            None if self.is_foreign(from, specifier) => Imported::Foreign,
            None => Imported::Unknown,
        };
        from.imports.iter().map(resolve).chain(from.has_computed_import.then_some(Imported::Unknown))
    }

    /// The file of the project that an import names.
    pub(super) fn imported(&self, from: &Module, specifier: &str) -> Option<&Module> {
        let paths = if specifier.starts_with('.') {
            // A file that is read with `fs` is named from the folder in which the tests run.
            let from_the_root = beside("", specifier).filter(|_| is_json(specifier));
            beside(&from.file, specifier).into_iter().chain(from_the_root).collect()
        } else {
            self.aliased(from, specifier)
        };
        self.module(&paths.iter().flat_map(|path| files_for(path)).find(|file| self.has(file))?).ok()
    }

    /// An alias can look like any package, so a package must be both declared and installed.
    fn is_foreign(&self, from: &Module, specifier: &str) -> bool {
        let parts = specifier.split('/').take(if specifier.starts_with('@') { 2 } else { 1 });
        let package = Vec::from_iter(parts).join("/");
        let file = self.root.join(&from.file);
        let folders = || file.ancestors().skip(1);
        specifier.starts_with("node:")
            || DATA_EXTENSIONS.iter().any(|end| specifier.ends_with(end))
            || WELL_KNOWN.split(' ').any(|known| known == package)
            || (folders().any(|it| has_installed(it, &package)) && folders().any(|it| declares(it, &package)))
    }
}

/// The files that a path without its extension, or a folder, may mean.
fn files_for(path: &str) -> impl Iterator<Item = String> {
    // TypeScript imports `a.ts` as `a.js`.
    let stem =
        path.rsplit_once('.').filter(|(_, end)| EXTENSIONS.contains(end)).map_or(path, |(stem, _)| stem);
    let stems = [stem.to_owned(), format!("{path}/index").trim_start_matches('/').to_owned()];
    let sources = stems.into_iter().flat_map(|stem| EXTENSIONS.map(|end| format!("{stem}.{end}")));
    [path.to_owned()].into_iter().chain(sources).chain([format!("{path}.json")])
}

fn declares(folder: &Path, package: &str) -> bool {
    let manifest = package_json(folder);
    ["dependencies", "devDependencies", "peerDependencies"]
        .iter()
        .any(|key| manifest[key][package].is_string())
}

/// A workspace package is a link that leads out of `node_modules`.
fn has_installed(folder: &Path, package: &str) -> bool {
    let real = folder.join("node_modules").join(package).canonicalize();
    real.is_ok_and(|real| real.iter().any(|part| part == "node_modules"))
}
