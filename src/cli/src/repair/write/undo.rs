//! Whether git could undo an edit to a file.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use self_heal_core::store::repository_of;

use super::patched;
use crate::repair::record::Repair;
use crate::repair::worktree::text_digest;

const ANYWAY: &str = "or run `npx self-heal run --write --allow-dirty`";

/// Whether the file is as committed, but for the edits of earlier repairs.
fn has_only_our_edits(path: &Path, file: &str, earlier: &[Repair]) -> Option<bool> {
    let mut git = Command::new("git");
    git.args(["cat-file", "--filters"]).arg(format!("HEAD:./{}", path.file_name()?.to_str()?));
    let committed = git.current_dir(path.parent()?).stdin(Stdio::null()).output().ok()?;
    let committed =
        text_digest(&String::from_utf8(committed.status.success().then_some(committed.stdout)?).ok()?);
    Some(patched::as_proven(file, &fs::read_to_string(path).ok()?, &committed, earlier).is_some())
}

/// Why `file` must wait for a commit, and what to do. Outside git there is no commit to wait for.
pub fn objection(root: &Path, file: &str, earlier: &[Repair]) -> Option<String> {
    // Asked in the folder of the real file, git answers for a submodule and a link's target too.
    let path = root.join(file).canonicalize().ok().filter(|path| repository_of(path).is_some())?;
    let mut git = Command::new("git");
    git.args(["--no-optional-locks", "--literal-pathspecs", "status", "--porcelain"]);
    git.args(["--untracked-files=all", "--ignored", "--"]).arg(path.file_name()?);
    let output = git.current_dir(path.parent()?).stdin(Stdio::null()).output();
    let status = output.ok().filter(|output| output.status.success()).map(|output| output.stdout);
    Some(match status.as_deref() {
        Some([]) => return None,
        Some([b'?' | b'!', ..]) => {
            format!("{file} is not in git, which could not undo the edit; add and commit it, {ANYWAY}")
        }
        Some(_) if has_only_our_edits(&path, file, earlier) == Some(true) => return None,
        Some(_) => format!("{file} has uncommitted edits; commit them, {ANYWAY}"),
        None => format!("git cannot tell whether {file} is committed; get `git status` to work, {ANYWAY}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn git(folder: &Path, line: &str) {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(line.split(' '));
        let output = git.env("GIT_CONFIG_GLOBAL", "/dev/null").current_dir(folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    #[test]
    fn in_a_repository_only_a_committed_file_may_be_edited() {
        let top = tempfile::tempdir().unwrap();
        let (top, root) = (top.path(), top.path().join("shop"));
        fs::create_dir_all(root.join("new")).unwrap();
        let write = |file: &str, text: &str| fs::write(root.join(file), text).unwrap();
        let objects = |file: &str, words: &str| {
            let why = objection(&root, file, &[]).unwrap();
            assert!([file, words, "--allow-dirty"].iter().all(|part| why.contains(part)), "{why}");
        };
        write("[a].js", "");
        assert_eq!(objection(&root, "[a].js", &[]), None);

        git(top, "init");
        objects("[a].js", "is not in git");
        git(top, "add .");
        objects("[a].js", "has uncommitted edits");
        git(top, "commit -m Save");
        git(top, "config status.showUntrackedFiles no");
        for (file, text) in [("a.js", ""), ("new/b.js", ""), (".gitignore", "c.js"), ("c.js", "")] {
            write(file, text);
            objects(file, "is not in git");
        }
        assert_eq!(objection(&root, "[a].js", &[]), None);
        write("[a].js", "// draft");
        objects("[a].js", "has uncommitted edits");
        fs::write(top.join(".git/index"), "damaged").unwrap();
        objects("[a].js", "cannot tell");
    }
}
