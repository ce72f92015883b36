//! Git's plumbing. Commits are built in an index of their own, so the working tree and HEAD are never touched.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use regex::regex;

use crate::failure::Failure;
use crate::interrupt;

/// Names the tree that we committed, so that an amended commit does not pass for ours.
const TRAILER: &str = "Self-heal-tree";

/// A file's path from the top of the repository, and its new text.
pub type NewFile = (String, String);

pub struct Git {
    top: PathBuf,
    /// The project's folder from the top: empty, or ending in a slash.
    pub prefix: String,
    remote: String,
}

fn finish(command: &mut Command, input: &str) -> Result<String, Failure> {
    let name = command.get_args().next().unwrap_or_default().to_string_lossy().into_owned();
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped
        .spawn()
        .map_err(|error| Failure::bad_input(format!("cannot start git: {error}"), "Install git."))?;
    // The commands that take input read all of it before they print, and one that fails says why.
    let _ = child.stdin.take().expect("it is piped").write_all(input.as_bytes());
    let output = child.wait_with_output().map_err(Failure::at("git"))?;
    interrupt::check()?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into());
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let problem = format!("git {name} failed: {}", regex!(r"://[^\s/]+@").replace_all(said.trim(), "://"));
    Err(Failure::bad_input(problem, "Run this in a clone from which `git push` works."))
}

impl Git {
    pub fn open(project_root: &Path, remote: &str) -> Result<Self, Failure> {
        let args = ["rev-parse", "--show-toplevel", "--show-prefix"];
        let places = finish(Command::new("git").current_dir(project_root).args(args), "")?;
        let mut lines = places.lines().map(String::from);
        Ok(Self {
            top: lines.next().unwrap_or_default().into(),
            prefix: lines.next().unwrap_or_default(),
            remote: remote.into(),
        })
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new("git");
        command
            .current_dir(&self.top)
            .args(args)
            .env("GIT_OPTIONAL_LOCKS", "0")
            .env("GIT_LITERAL_PATHSPECS", "1");
        command
    }

    fn line(&self, args: &[&str]) -> Result<String, Failure> {
        Ok(finish(&mut self.command(args), "")?.trim_end().into())
    }

    /// A path from the project's root as one from the top.
    pub fn path_of(&self, file: &str) -> String {
        let mut parts = Vec::new();
        for part in self.prefix.split('/').chain(file.split('/')).filter(|part| !matches!(*part, "" | ".")) {
            if part != ".." || parts.pop().is_none() {
                parts.push(part);
            }
        }
        parts.join("/")
    }

    pub fn remote_url(&self) -> Result<String, Failure> {
        self.line(&["config", "--get", &format!("remote.{}.url", self.remote)]).map_err(|_| {
            Failure::bad_input(
                format!("git has no remote named {}", self.remote),
                "Name the right one with --remote.",
            )
        })
    }

    /// The remote's address as it is written, then as `insteadOf` rewrites it.
    pub fn remote_urls(&self) -> Result<[String; 2], Failure> {
        Ok([self.remote_url()?, self.line(&["ls-remote", "--get-url", "--", &self.remote])?])
    }

    pub fn current_branch(&self) -> Option<String> {
        self.line(&["branch", "--show-current"]).ok().filter(|name| !name.is_empty())
    }

    /// Fetches a branch of the remote, moving no local ref, and gives its commit if it exists.
    pub fn fetch(&self, branch: &str) -> Result<Option<String>, Failure> {
        let name = format!("refs/heads/{branch}");
        let listed = self.line(&["ls-remote", "--", &self.remote, &name])?;
        let tip = listed.lines().filter_map(|line| line.split_once('\t')).find(|(_, listed)| *listed == name);
        let Some((commit, _)) = tip else { return Ok(None) };
        self.line(&[
            "fetch",
            "--quiet",
            "--no-tags",
            "--no-write-fetch-head",
            "--refmap=",
            "--",
            &self.remote,
            &name,
        ])?;
        Ok(Some(commit.into()))
    }

    /// A file of a commit as a checkout would write it, line ends included.
    pub fn read(&self, commit: &str, path: &str) -> io::Result<String> {
        let output = self.command(&["cat-file", "--filters", &format!("{commit}:{path}")]).output()?;
        if !output.status.success() {
            return Err(io::Error::new(io::ErrorKind::NotFound, "it is not in the base branch"));
        }
        String::from_utf8(output.stdout).map_err(io::Error::other)
    }

    /// The files under `folder` that differ between two commits.
    pub fn changed_between(&self, from: &str, to: &str, folder: &str) -> Result<Vec<String>, Failure> {
        self.paths(&["diff-tree", "-r", "-z", "--name-only", "--diff-filter=AM", from, to, "--", folder])
    }

    /// The files under `folder` that are new or may have changed since HEAD.
    pub fn uncommitted(&self, folder: &str) -> Result<Vec<String>, Failure> {
        let changed =
            self.paths(&["diff-index", "-z", "--name-only", "--diff-filter=AM", "HEAD", "--", folder])?;
        Ok([changed, self.paths(&["ls-files", "-z", "--others", "--", folder])?].concat())
    }

    fn paths(&self, args: &[&str]) -> Result<Vec<String>, Failure> {
        Ok(self.line(args)?.split_terminator('\0').map(String::from).collect())
    }

    pub fn read_working_file(&self, path: &str) -> io::Result<String> {
        std::fs::read_to_string(self.top.join(path))
    }

    /// The tree of `base` with `files` in it.
    pub fn tree(&self, base: &str, files: &[NewFile]) -> Result<String, Failure> {
        let folder = tempfile::tempdir().map_err(Failure::at(std::env::temp_dir()))?;
        let in_index = |args: &[&str], input: &str| {
            finish(self.command(args).env("GIT_INDEX_FILE", folder.path().join("index")), input)
        };
        in_index(&["read-tree", base], "")?;
        let listing = in_index(&["ls-files", "-z", "--stage"], "")?;
        let executables = listing.split('\0').filter(|line| line.starts_with("100755"));
        let executables: Vec<&str> = executables.filter_map(|line| Some(line.split_once('\t')?.1)).collect();
        let mut entries = String::new();
        for (path, text) in files {
            let blob = in_index(&["hash-object", "-w", "--stdin", &format!("--path={path}")], text)?;
            let mode = if executables.contains(&path.as_str()) { "100755" } else { "100644" };
            entries += &format!("{mode} {}\t{path}\0", blob.trim());
        }
        in_index(&["update-index", "-z", "--index-info"], &entries)?;
        Ok(in_index(&["write-tree"], "")?.trim().into())
    }

    /// Commits as the user, or as self-heal where git knows nobody, as on a CI runner.
    pub fn commit(&self, tree: &str, parent: &str, subject: &str) -> Result<String, Failure> {
        let mut command = self.command(&["commit-tree", tree, "-p", parent]);
        for role in ["AUTHOR", "COMMITTER"] {
            if self.line(&["var", &format!("GIT_{role}_IDENT")]).is_err() {
                command
                    .env(format!("GIT_{role}_NAME"), "self-heal")
                    .env(format!("GIT_{role}_EMAIL"), "self-heal@invalid");
            }
        }
        Ok(finish(&mut command, &format!("{subject}\n\n{TRAILER}: {tree}\n"))?.trim().into())
    }

    /// The tree and the parent of `commit`, unless a person made or changed it.
    pub fn own_commit(&self, commit: &str) -> Result<Option<(String, String)>, Failure> {
        let text = self.line(&["cat-file", "commit", commit])?;
        let head = regex!(r"^tree (\w+)\nparent (\w+)\n").captures(&text).map(|found| found.extract().1);
        let own = head.filter(|[tree, _]| text.ends_with(&format!("{TRAILER}: {tree}")));
        Ok(own.map(|[tree, parent]| (tree.into(), parent.into())))
    }

    /// Moves the remote's branch to `commit`, unless someone has moved it from `seen` since.
    pub fn push(&self, commit: &str, branch: &str, seen: Option<&str>) -> Result<(), Failure> {
        let lease = format!("--force-with-lease=refs/heads/{branch}:{}", seen.unwrap_or_default());
        let refspec = format!("{commit}:refs/heads/{branch}");
        self.line(&["push", "--quiet", "--no-follow-tags", &lease, "--", &self.remote, &refspec]).map(drop)
    }
}
