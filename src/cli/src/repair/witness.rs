//! What the history of the app's source says about a change, where that source is in the same repository.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, Stdio};

use regex::regex;
use self_heal_core::printable::abridged;
use self_heal_core::replay::ElementChange;
use serde::{Deserialize, Serialize};

/// Searching a commit costs as much as its diff, and a change that broke a test is recent.
const MOST_COMMITS: usize = 300;
const MOST_VALUES: usize = 4;
const LONGEST_LINE: usize = 160;

/// Files that name captions without being the app.
const NOT_THE_APP: [&str; 7] = [
    "**/.self-heal/**",
    "**/*.spec.*",
    "**/*.test.*",
    "**/*.snap",
    "**/*.md",
    "**/*.lock",
    "**/package-lock.json",
];

/// A commit, in the words of `git log`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Commit {
    pub hash: String,
    pub date: String,
    pub author: String,
    pub subject: String,
}

/// Paths start at the top of the repository.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Witness {
    /// A line went from the old value to the new one. Without a commit, it did so in the working tree.
    Changed { commit: Option<Commit>, file: String, line: usize, removed: String, added: String },
    /// No such line was found, and the old value is still there.
    StillThere { value: String, file: String, line: usize },
}

impl Witness {
    /// For a person: a sentence, and then any lines that it cites.
    pub fn lines(&self) -> Vec<String> {
        match self {
            Self::Changed { commit, file, line, removed, added } => {
                let who = commit
                    .as_ref()
                    .map_or("not committed yet".into(), |Commit { hash, date, author, subject }| {
                        format!("{hash} {subject} ({author}, {date})")
                    });
                vec![who, format!("{file}:{line}"), format!("- {removed}"), format!("+ {added}")]
            }
            Self::StillThere { value, file, line } => {
                vec![format!("no recent commit changes \"{value}\", which is still in {file}:{line}")]
            }
        }
    }
}

fn git(root: &Path, arguments: &[&str], paths: &[String]) -> String {
    let mut git = Command::new("git");
    git.args(["--no-optional-locks", "-c", "core.quotePath=false"]).args(arguments).arg("--").args(paths);
    let output = git.current_dir(root).stdin(Stdio::null()).output().map(|output| output.stdout);
    String::from_utf8_lossy(&output.unwrap_or_default()).into_owned()
}

/// Whether `value` stands in `line`, and not as part of a longer name.
fn names(line: &str, value: &str) -> bool {
    let goes_on =
        |next: Option<char>| next.is_some_and(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
    line.match_indices(value).any(|(at, _)| {
        !goes_on(line[..at].chars().next_back()) && !goes_on(line[at + value.len()..].chars().next())
    })
}

/// The first line of `patches` that went from `lost` to one of `gained`. A commit's own line starts with NUL.
fn change_in(patches: &str, lost: &str, gained: &[&str]) -> Option<Witness> {
    let (mut commit, mut file, mut number, mut removed) = (None, "", 0, Vec::new());
    let mut is_in_hunk = false;
    for line in patches.lines() {
        if let ["", hash, date, author, subject] = line.split('\0').collect::<Vec<_>>()[..] {
            let [hash, date, author, subject] =
                [hash, date, author, subject].map(|it| abridged(it, LONGEST_LINE));
            commit = Some(Commit { hash, date, author, subject });
        } else if line.starts_with("diff ") {
            is_in_hunk = false;
        } else if let Some(hunk) = regex!(r"^@@ \S+ \+(\d+)").captures(line) {
            (number, removed, is_in_hunk) = (hunk[1].parse().ok()?, Vec::new(), true);
        } else if !is_in_hunk {
            file = line.strip_prefix("+++ ").map_or(file, str::trim_end);
        } else if let Some(old) = line.strip_prefix('-') {
            removed.extend(names(old, lost).then_some(old));
        } else if let Some(new) = line.strip_prefix('+') {
            let is_it = |old: &&&str| {
                gained.iter().any(|value| names(new, value) && (!names(old, value) || !names(new, lost)))
            };
            if let Some(old) = removed.iter().find(is_it) {
                let [removed, added] = [old, new].map(|line| abridged(line.trim(), LONGEST_LINE));
                return Some(Witness::Changed { commit, file: file.into(), line: number, removed, added });
            }
            number += 1;
        }
    }
    None
}

/// Looks for the change in the repository around `root`, outside the `tests`, whose paths start at `root`.
pub fn find(root: &Path, change: &ElementChange, tests: &BTreeSet<&str>) -> Option<Witness> {
    fn searchable(values: &[String]) -> Vec<&str> {
        let is_fit = |value: &&str| !value.is_empty() && !value.contains(['‹', '\n', '\0']);
        values.iter().map(String::as_str).filter(is_fit).collect()
    }
    let (mut lost, gained) = (searchable(&change.lost), searchable(&change.gained));
    lost.truncate(MOST_VALUES);
    let paths: Vec<String> = (NOT_THE_APP.iter().map(|pattern| format!(":(top,exclude,glob){pattern}")))
        .chain(tests.iter().map(|file| format!(":(exclude,literal){file}")))
        .chain([":(top)".into()])
        .collect();
    let commits = git(root, &["rev-list", &format!("--max-count={MOST_COMMITS}"), "HEAD"], &[]);
    if commits.is_empty() {
        return None;
    }
    let format = "--format=%x00%h%x00%as%x00%an%x00%s";
    let log: Vec<&str> =
        ["log", "--no-walk", "--no-show-signature", format].into_iter().chain(commits.lines()).collect();
    let changed = |value: &&str| {
        let pattern = format!("-G{}", regex!(r"[\\^$.*+?()\[{|]").replace_all(value, r"\$0"));
        let plain = [
            "--patch",
            "--unified=0",
            "--inter-hunk-context=0",
            "--no-prefix",
            "--no-color",
            "--no-ext-diff",
            "--no-relative",
            &pattern,
        ];
        let search =
            |command: &[&str]| change_in(&git(root, &[command, &plain].concat(), &paths), value, &gained);
        search(&["diff", "HEAD"]).or_else(|| search(&log))
    };
    let still_there = |value: &&str| {
        let grep = [
            "grep",
            "-I",
            "--null",
            "--line-number",
            "--no-column",
            "--full-name",
            "--no-color",
            "-F",
            "-e",
            value,
        ];
        git(root, &grep, &paths).lines().find_map(|hit| match hit.splitn(3, '\0').collect::<Vec<_>>()[..] {
            [file, line, text] if names(text, value) => Some(Witness::StillThere {
                value: (*value).into(),
                file: file.into(),
                line: line.parse().ok()?,
            }),
            _ => None,
        })
    };
    lost.iter().find_map(changed).or_else(|| lost.first().and_then(still_there))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    struct Repository(tempfile::TempDir);

    impl Repository {
        fn new() -> Self {
            let repository = Self(tempfile::tempdir().unwrap());
            fs::create_dir(repository.0.path().join("e2e")).unwrap();
            repository.git(&["init"]);
            repository
        }

        fn git(&self, arguments: &[&str]) {
            let mut git = Command::new("git");
            git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(arguments);
            assert!(
                git.env("GIT_CONFIG_GLOBAL", "/dev/null")
                    .current_dir(&self.0)
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
        }

        fn write(&self, file: &str, text: &str) {
            fs::write(self.0.path().join(file), text).unwrap();
        }

        fn commit(&self, subject: &str, file: &str, text: &str) {
            self.write(file, text);
            self.git(&["add", "--all"]);
            self.git(&["commit", "--message", subject]);
        }

        fn says(&self, lost: &str, gained: &str) -> String {
            let change = ElementChange {
                lost: vec![lost.into()],
                gained: vec![gained.into()],
                ..ElementChange::default()
            };
            let witness = find(&self.0.path().join("e2e"), &change, &["thread.js"].into());
            let text = witness.iter().flat_map(Witness::lines).collect::<Vec<_>>().join(" | ");
            regex!(r"^\w{7,} | \(Test, [\d-]+\)").replace_all(&text, "").into_owned()
        }
    }

    #[test]
    fn the_commit_that_changed_the_app_is_found_among_later_ones() {
        let repository = Repository::new();
        repository.commit("Start", "e2e/thread.js", "click('Reply (all)')");
        repository.commit("Add", "the bär.html", "<p>\r\n<b>Reply (all)</b>\r\n<i>Save</i>\r\n");
        repository.commit("Reword", "the bär.html", "<p>\r\n<b>Comment</b>\r\n<i>Save</i>\r\n");
        repository.commit("Mend a test", "e2e/thread.js", "click('Comment')");
        repository.commit("Lengthen", "the bär.html", "<p>\r\n<b>Comment</b>\r\n<i>Save all</i>\r\n");
        repository.commit("Indent", "the bär.html", "<p>\r\n<b>Comment</b>\r\n  <i>Save all</i>\r\n");
        assert_eq!(
            repository.says("Reply (all)", "Comment"),
            "Reword | the bär.html:2 | - <b>Reply (all)</b> | + <b>Comment</b>"
        );
        assert_eq!(
            repository.says("Save", "Save all"),
            "Lengthen | the bär.html:3 | - <i>Save</i> | + <i>Save all</i>"
        );
    }

    #[test]
    fn a_value_that_is_still_there_or_changed_without_a_commit_is_told_apart() {
        let repository = Repository::new();
        assert_eq!(repository.says("Reply", "Comment"), "");
        repository.commit("Start", "bar.html", "<b>Replying</b>\n<b>Reply</b>\n");
        assert_eq!(
            repository.says("Reply", "Comment"),
            "no recent commit changes \"Reply\", which is still in bar.html:2"
        );
        assert_eq!(repository.says("--Rep", "Comment"), "");
        repository.write("bar.html", "<b>Replying</b>\n<b>Comment</b>\n");
        assert_eq!(
            repository.says("Reply", "Comment"),
            "not committed yet | bar.html:2 | - <b>Reply</b> | + <b>Comment</b>"
        );
    }
}
