//! Where an import leads.

use std::path::Path;

use self_heal_core::store::package_json;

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
    /// It may be any of the project's code: a path alias, a workspace package, an unreadable file.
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

    /// The file that a relative import names.
    pub(super) fn imported(&self, from: &Module, specifier: &str) -> Option<&Module> {
        if !specifier.starts_with('.') {
            return None;
        }
        let mut parts: Vec<&str> = from.file.split('/').collect();
        parts.pop();
        for part in specifier.split('/') {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop()?),
                name => parts.push(name),
            }
        }
        let path = parts.join("/");
        // TypeScript imports `a.ts` as `a.js`.
        let stem = path
            .rsplit_once('.')
            .filter(|(_, end)| EXTENSIONS.contains(end))
            .map_or(&*path, |(stem, _)| stem);
        let index = [parts.as_slice(), &["index"]].concat().join("/");
        let guesses =
            [stem, &index].into_iter().flat_map(|stem| EXTENSIONS.map(|end| format!("{stem}.{end}")));
        self.module(&std::iter::once(path.clone()).chain(guesses).find(|file| self.has(file))?).ok()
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
