//! Finds a program as a shell would.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

/// On Windows, npm and its kin are `.cmd` shims, beside a Unix script that has the bare name.
const WINDOWS_ENDINGS: [&str; 4] = [".com", ".exe", ".bat", ".cmd"];
const ENDINGS: &[&str] = if cfg!(windows) { &WINDOWS_ENDINGS } else { &[""] };

/// `Command::new` for a program that is to run in `cwd`. That alone finds only `.exe` files on Windows.
pub fn command(program: impl AsRef<OsStr>, cwd: &Path) -> Command {
    let shim = cfg!(windows).then(|| find(&program, cwd)).flatten();
    let mut command = Command::new(shim.as_ref().map_or(program.as_ref(), |path| path.as_os_str()));
    command.current_dir(cwd);
    command
}

/// The file that `program` names: from `cwd` if it is a path, or else on the `PATH`.
pub fn find(program: impl AsRef<OsStr>, cwd: &Path) -> Option<PathBuf> {
    let (program, path) = (Path::new(&program), env::var_os("PATH").unwrap_or_default());
    match program.components().count() {
        1 => find_in(env::split_paths(&path), program, ENDINGS),
        _ => find_in([cwd.into()], program, ENDINGS),
    }
}

fn find_in(folders: impl IntoIterator<Item = PathBuf>, program: &Path, endings: &[&str]) -> Option<PathBuf> {
    let name = program.to_string_lossy();
    let is_complete = endings.iter().any(|ending| name.to_lowercase().ends_with(ending));
    let endings = if is_complete { &[""] } else { endings };
    let files =
        |folder: PathBuf| endings.iter().map(|end| folder.join(format!("{name}{end}"))).collect::<Vec<_>>();
    folders.into_iter().flat_map(files).find(|file| file.is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_takes_the_shim_of_the_first_folder_and_unix_never_does() {
        let root = tempfile::tempdir().unwrap();
        for file in
            ["a/npm", "a/npm.cmd", "a/python.exe", "a/yarn.cmd", "b/npm.exe", "b/python.cmd", "b/yarn"]
        {
            self_heal_core::store::write_atomically(&root.path().join(file), b"").unwrap();
        }
        let found =
            |name, endings| find_in(["a", "b"].map(|it| root.path().join(it)), Path::new(name), endings);
        for (name, endings, expected) in [
            ("npm", &WINDOWS_ENDINGS[..], "a/npm.cmd"),
            ("npm.cmd", &WINDOWS_ENDINGS, "a/npm.cmd"),
            ("python", &WINDOWS_ENDINGS, "a/python.exe"),
            ("yarn", &[""], "b/yarn"),
        ] {
            assert_eq!(found(name, endings), Some(root.path().join(expected)), "{name}");
        }
    }
}
