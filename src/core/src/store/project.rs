//! A user's project: where its root is, and where its stores are.

use std::path::{Component, Path, PathBuf};

use super::{AuditLog, Queue, Registry, StoreError, write_atomically};
use crate::config::{CONFIG_FILE, Config, ConfigError};

/// The folder at the project's root that holds self-heal's files.
pub const STORE_FOLDER: &str = ".self-heal";
const GITIGNORE: &str =
    "# Only the registry is for git.\n/*\n!/.gitignore\n!/registry/\n!/registry/**\n*.tmp\n";
/// Version 1 lacked this line, so a project that ignores `build` lost the registry of `build/a.spec.ts`.
const WHOLE_REGISTRY: &str = "!/registry/**\n";

/// A project and the options that hold in it.
#[derive(Debug, Clone)]
pub struct Project {
    /// The folder that holds `.self-heal`. Stored paths are relative to it.
    pub root: PathBuf,
    /// Its options.
    pub config: Config,
}

impl Project {
    /// The project that a command in the folder `cwd` works on.
    pub fn discover(cwd: &Path) -> Result<Self, ConfigError> {
        let root = Self::root_of(cwd);
        Ok(Self { config: Config::load(&root, cwd, None)?, root })
    }

    /// The nearest folder in this git repository that has `.self-heal`, so that the packages of a
    /// monorepo can share one; or else the nearest with a config file or a `package.json`.
    pub fn root_of(cwd: &Path) -> PathBuf {
        let has = |folder: &Path, names: &[&str]| names.iter().any(|name| folder.join(name).exists());
        let repository = repository_of(cwd);
        let in_repository =
            || cwd.ancestors().take_while(|it| repository.is_some_and(|top| it.starts_with(top)));
        (in_repository().find(|folder| has(folder, &[STORE_FOLDER])))
            .or_else(|| {
                cwd.ancestors().find(|it| has(it, &[STORE_FOLDER, CONFIG_FILE, "package.json", ".git"]))
            })
            .unwrap_or(cwd)
            .to_owned()
    }

    /// The `.self-heal` folder.
    pub fn store_folder(&self) -> PathBuf {
        self.root.join(STORE_FOLDER)
    }

    /// Makes the `.self-heal` folder with its `.gitignore`. Call it before writing there.
    pub fn prepare(&self) -> Result<(), StoreError> {
        let path = self.store_folder().join(".gitignore");
        if path.exists() { Ok(()) } else { write_atomically(&path, GITIGNORE.as_bytes()) }
    }

    /// Replaces the `.gitignore` of version 1, unless a person has edited it. Only a run that changes the
    /// registry calls this, since the file is committed too.
    pub fn renew_gitignore(&self) -> Result<(), StoreError> {
        let path = self.store_folder().join(".gitignore");
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        let is_of_version_1 = text.lines().eq(GITIGNORE.replace(WHOLE_REGISTRY, "").lines());
        if is_of_version_1 { write_atomically(&path, GITIGNORE.as_bytes()) } else { Ok(()) }
    }

    /// The fingerprints and verdicts.
    pub fn registry(&self) -> Registry {
        Registry::at(&self.config.registry_path)
    }

    /// The history of heals and refusals.
    pub fn audit_log(&self) -> AuditLog {
        AuditLog::at(&self.config.audit_log_path)
    }

    /// The cases for offline repair.
    pub fn queue(&self) -> Queue {
        Queue::at(&self.config.queue_path)
    }

    /// `path` as it is stored: from the root, with forward slashes.
    pub fn relative(&self, path: &Path) -> String {
        let path = self.root.join(path);
        let shared = self.root.components().zip(path.components()).take_while(|(a, b)| a == b).count();
        let up = self.root.components().skip(shared).map(|_| Component::ParentDir);
        let parts = up.chain(path.components().skip(shared)).map(|part| part.as_os_str().to_string_lossy());
        parts.collect::<Vec<_>>().join("/")
    }

    /// The name of the npm package that holds `file`, or that package's folder if it has no name.
    pub fn package_of(&self, file: &str) -> String {
        let file = self.root.join(file);
        let mut folders = file.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.root));
        let folder = folders.find(|folder| folder.join("package.json").exists()).unwrap_or(&self.root);
        match (package_json(folder)["name"].as_str(), self.relative(folder)) {
            (Some(name), _) => name.into(),
            (None, folder) if folder.is_empty() => ".".into(),
            (None, folder) => folder,
        }
    }
}

/// The top of the git repository that holds `path`.
pub fn repository_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// The folder's `package.json`, or null if it has none that can be read.
pub fn package_json(folder: &Path) -> serde_json::Value {
    let text = std::fs::read_to_string(folder.join("package.json")).unwrap_or_default();
    serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::process::Command;

    use super::*;

    #[test]
    fn git_takes_the_whole_registry_and_nothing_else_whatever_the_project_ignores() {
        let top = tempfile::tempdir().unwrap();
        let git = |args: &str| Command::new("git").args(args.split(' ')).current_dir(&top).output().unwrap();
        git("init");
        let project = Project::discover(top.path()).unwrap();
        let write =
            |path: &str, text: &str| write_atomically(&top.path().join(path), text.as_bytes()).unwrap();
        write(".gitignore", ".gitignore\nbuild\n.features-gen/\nregistry\n*.json\n");
        let wanted = [".gitignore", "registry/.features-gen/a.js.json", "registry/e2e/build/b.js.json"];
        for path in wanted.iter().chain(&["registry/draft.tmp", "queue/case.json"]) {
            write(&format!(".self-heal/{path}"), "");
        }
        write(".self-heal/.gitignore", &GITIGNORE.replace(WHOLE_REGISTRY, "").replace('\n', "\r\n"));
        project.renew_gitignore().unwrap();
        let listed =
            String::from_utf8(git("-C .self-heal ls-files --others --exclude-standard").stdout).unwrap();
        assert_eq!(Vec::from_iter(listed.lines()), wanted);

        write(".self-heal/.gitignore", "/queue\n");
        project.renew_gitignore().unwrap();
        assert_eq!(fs::read_to_string(project.store_folder().join(".gitignore")).unwrap(), "/queue\n");
    }

    #[test]
    fn packages_share_the_store_at_the_top_of_their_repository_once_it_exists() {
        let top = tempfile::tempdir().unwrap();
        let package = top.path().join("packages/a");
        fs::create_dir_all(package.join("tests")).unwrap();
        fs::create_dir(top.path().join(".git")).unwrap();
        fs::write(package.join("package.json"), "\u{feff}{\"name\": \"@shop/a\"}").unwrap();
        assert_eq!(Project::root_of(&package.join("tests")), package);

        fs::create_dir(top.path().join(STORE_FOLDER)).unwrap();
        let project = Project::discover(&package).unwrap();
        assert_eq!(project.root, top.path());
        assert_eq!(project.relative(&package.join("tests/a.js")), "packages/a/tests/a.js");
        assert_eq!(project.package_of("packages/a/tests/a.js"), "@shop/a");
    }
}
