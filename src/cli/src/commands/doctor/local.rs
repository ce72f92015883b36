//! Tells a module of the project's own from a package, so that a stranger's code never takes its place.

use std::fs;
use std::path::Path;
use std::process::Command;

use ignore::{DirEntry, WalkBuilder};
use self_heal_core::store::package_json;

use super::command::TestCommand;
use super::declared::Declared;
use super::diagnosis::Ecosystem;

/// What projects call their own modules. Registries have packages of most of these names.
const USUAL_NAMES: &str = "api app apps common components config conftest constants core data fixtures helper \
    helpers lib libs main models pages scripts services settings shared src support test tests tools util utils";
const MOST_FILES: usize = 200_000;

/// The package that an import would come from: `a.b` is in `a`, and `@a/b/c` in `@a/b`.
pub fn package_of(ecosystem: Ecosystem, module: &str) -> String {
    let (separator, parts) = match ecosystem {
        Ecosystem::Pip => (".", 1),
        Ecosystem::Npm => ("/", if module.starts_with('@') { 2 } else { 1 }),
    };
    module.split(separator).take(parts).collect::<Vec<_>>().join(separator)
}

/// Whether `module` is, or once was, a file of the project.
pub fn is_local(ecosystem: Ecosystem, module: &str, command: &TestCommand) -> bool {
    let package = package_of(ecosystem, module);
    if module.starts_with(['.', '/', '#', '~', '$']) || module.starts_with("@/") || module.contains(":\\") {
        return !module.contains("node_modules");
    }
    if Declared::of(ecosystem, command).line(ecosystem, &package).is_some() {
        return false;
    }
    let extensions: &[&str] = match ecosystem {
        Ecosystem::Pip => &["py", "pyc", "pyx"],
        Ecosystem::Npm => &["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx"],
    };
    USUAL_NAMES.split(' ').any(|name| name == package)
        || project_files(&command.root).any(|file| provides(file.path(), &package, extensions, &command.root))
        || was_committed(&package, extensions, &command.root)
}

fn project_files(root: &Path) -> impl Iterator<Item = DirEntry> {
    let is_ours = |entry: &DirEntry| {
        !["node_modules", "site-packages"].iter().any(|name| entry.file_name() == *name)
            && !entry.path().join("pyvenv.cfg").exists()
    };
    // Generated modules are the project's own too, so files that git ignores count.
    let mut walk = WalkBuilder::new(root);
    walk.standard_filters(false).hidden(true).filter_entry(is_ours).build().flatten().take(MOST_FILES)
}

fn provides(file: &Path, package: &str, extensions: &[&str], root: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_npm = extensions.contains(&"js");
    match name.rsplit_once('.') {
        Some(("package", "json")) if is_npm => {
            file.parent().is_some_and(|folder| package_json(folder)["name"] == package)
        }
        Some((stem, "json")) if is_npm && (stem.starts_with("tsconfig") || stem == "jsconfig") => {
            let (text, scope) = (fs::read_to_string(file).unwrap_or_default(), package.split('/').next());
            text.contains(&format!("\"{package}\":"))
                || scope.is_some_and(|it| text.contains(&format!("\"{it}/*\"")))
        }
        Some((stem, extension)) if extensions.contains(&extension) => {
            let folders = file.strip_prefix(root).ok().and_then(Path::parent).into_iter().flatten();
            let stem = stem.split(".cpython-").next().unwrap_or(stem);
            stem.eq_ignore_ascii_case(package)
                || folders.into_iter().any(|it| it.eq_ignore_ascii_case(package))
        }
        _ => false,
    }
}

fn was_committed(package: &str, extensions: &[&str], root: &Path) -> bool {
    let paths = extensions.iter().flat_map(|extension| {
        [format!(":(glob)**/{package}.{extension}"), format!(":(glob)**/{package}/**/*.{extension}")]
    });
    let mut git = Command::new("git");
    let log = git.args(["log", "-1", "--all", "--format=%h", "--"]).args(paths).current_dir(root).output();
    log.is_ok_and(|log| !log.stdout.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_is_local_if_anything_in_the_project_provides_it() {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in [
            ("source/orders/__init__.py", ""),
            ("__pycache__/deleted.cpython-312.pyc", ""),
            ("env/pyvenv.cfg", ""),
            ("env/lib/tabulate.py", ""),
            ("packages/ui/package.json", r#"{"name": "@shop/ui"}"#),
            ("tsconfig.json", r#"{"compilerOptions": {"paths": {"@app/*": ["./*"]}}}"#),
            ("package.json", r#"{"dependencies": {"config": "3"}}"#),
        ] {
            self_heal_core::store::write_atomically(&folder.path().join(path), text.as_bytes()).unwrap();
        }
        let is_local =
            |ecosystem, module| is_local(ecosystem, module, &TestCommand::at(folder.path(), "test"));
        assert!(
            ["orders.totals", "deleted", "helpers"].iter().all(|module| is_local(Ecosystem::Pip, module))
        );
        assert!(
            ["./a", "@/a", "@shop/ui/b", "@app/cart", "src/a"].iter().all(|it| is_local(Ecosystem::Npm, it))
        );
        assert!(!is_local(Ecosystem::Pip, "tabulate"));
        assert!(["ms", "orders", "config"].iter().all(|module| !is_local(Ecosystem::Npm, module)));
    }
}
