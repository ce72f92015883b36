//! The short list of things that doctor may do, and the checks that each must pass.

use std::fmt;
use std::path::{Component, Path, PathBuf};

use regex::regex;
use serde::Serialize;

use super::command::TestCommand;
use super::declared::{self, Declared, comparable};
use super::diagnosis::{Access, Diagnosis, Ecosystem, Lack};
use super::local;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Fix {
    InstallDeclared { ecosystem: Ecosystem },
    InstallPackage { ecosystem: Ecosystem, package: String },
    InstallBrowser { driver: &'static str, browser: String },
    CreateFolder { folder: PathBuf },
    Retry,
}

impl fmt::Display for Ecosystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InstallDeclared { ecosystem } => write!(f, "install the declared {ecosystem} dependencies"),
            Self::InstallPackage { ecosystem, package } => {
                write!(f, "install the {ecosystem} package {package}")
            }
            Self::InstallBrowser { driver, browser } => write!(f, "install {browser} for {driver}"),
            Self::CreateFolder { folder } => write!(f, "create the folder {}", folder.display()),
            Self::Retry => f.write_str("run the command again"),
        }
    }
}

impl Fix {
    /// Whether both do the same, however the package is spelt.
    pub fn repeats(&self, other: &Self) -> bool {
        let canonical = |fix: &Self| match fix.clone() {
            Self::InstallPackage { ecosystem, package } => {
                Self::InstallPackage { ecosystem, package: comparable(ecosystem, &package) }
            }
            fix => fix,
        };
        canonical(self) == canonical(other)
    }

    /// Says why the fix may not be applied to a run with these failures, whoever proposed it.
    pub fn check(&self, failures: &[Diagnosis], command: &TestCommand) -> Result<(), String> {
        let mut lacks = failures.iter().filter_map(|failure| failure.lack.as_ref());
        match self {
            Self::InstallPackage { ecosystem, package } if !is_package_name(*ecosystem, package) => {
                Err("that is no plain package name".into())
            }
            Self::InstallPackage { ecosystem, package } if local::is_local(*ecosystem, package, command) => {
                Err("that names a module of the project itself".into())
            }
            Self::InstallPackage { ecosystem, package } => Declared::read(*ecosystem, command)?
                .kept_from_the_index(*ecosystem, package)
                .map_or(Ok(()), Err),
            Self::InstallDeclared { ecosystem } => {
                let declared = Declared::read(*ecosystem, command)?;
                declared
                    .dependencies
                    .iter()
                    .any(|it| it.is_needed)
                    .then_some(())
                    .ok_or("the project declares none".into())
            }
            Self::CreateFolder { folder }
                if !lacks.any(|it| output_folder(it, command).as_ref() == Some(folder)) =>
            {
                Err("no test failed to write into that folder, or it is outside the project".into())
            }
            Self::Retry if failures.iter().any(Diagnosis::is_assertion) => {
                Err("an assertion failed, and a second run could only hide that".into())
            }
            _ => Ok(()),
        }
    }
}

/// Whether `name` can only be read as a package of the registry: no URL, flag, path, archive or version.
pub fn is_package_name(ecosystem: Ecosystem, name: &str) -> bool {
    let pattern = match ecosystem {
        Ecosystem::Npm => regex!(r"^(?:@[a-z0-9][a-z0-9._-]*/)?[A-Za-z0-9][A-Za-z0-9._-]*$"),
        Ecosystem::Pip => regex!(r"^[A-Za-z0-9](?:[A-Za-z0-9._-]*[A-Za-z0-9])?$"),
    };
    name.len() <= 214 && pattern.is_match(name) && !declared::is_archive(name)
}

/// The missing folder, from the project's root, into which a test may have been writing.
pub fn output_folder(lack: &Lack, command: &TestCommand) -> Option<PathBuf> {
    match lack {
        Lack::Path(path, Access::Write | Access::Unsure) => new_folder(Path::new(path).parent()?, command),
        Lack::Path(path, Access::WriteInside) => new_folder(Path::new(path), command),
        _ => None,
    }
}

/// `path` from the project's root, if it does not exist yet and would be inside, links followed.
pub fn new_folder(path: &Path, command: &TestCommand) -> Option<PathBuf> {
    let path = command.cwd.join(path);
    let existing = path.ancestors().find(|it| it.symlink_metadata().is_ok())?;
    let missing = path.strip_prefix(existing).ok().filter(|rest| !rest.as_os_str().is_empty())?;
    let whole = existing.canonicalize().ok()?.join(missing);
    let inside = whole.strip_prefix(command.root.canonicalize().ok()?).ok()?;
    let is_plain = |part| matches!(part, Component::Normal(name) if name != ".git");
    inside.components().all(is_plain).then(|| inside.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_name_is_a_package() {
        for ecosystem in [Ecosystem::Npm, Ecosystem::Pip] {
            assert!(is_package_name(ecosystem, "left-pad.js"));
            for name in [
                "",
                "-e",
                "--pre",
                ".",
                "../a",
                "a/b",
                "a b",
                "a;b",
                "a\n",
                "a==1",
                "a@1",
                "https://a.example",
                "a.tgz",
                "a.whl",
            ] {
                assert!(!is_package_name(ecosystem, name), "{name:?}");
            }
        }
        assert!(is_package_name(Ecosystem::Npm, "@types/node"));
    }

    #[test]
    #[cfg(unix)]
    fn a_new_folder_stays_inside_the_project() {
        let (project, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(elsewhere.path(), project.path().join("link")).unwrap();
        let new = |path: &str| new_folder(Path::new(path), &TestCommand::at(project.path(), "pytest"));
        assert_eq!(new("./out/a"), Some("out/a".into()));
        for path in [
            "",
            "../out",
            "a/../../out",
            "link/out",
            ".git/hooks",
            &format!("{}/a", elsewhere.path().display()),
        ] {
            assert_eq!(new(path), None, "{path}");
        }
    }
}
