//! The one pull request through which recorded fingerprints and verdicts reach git.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::Path;

use self_heal_core::store::{Project, RegistryFile, STORE_FOLDER, parse_versioned};

use super::body;
use super::publish::{Draft, Published, Publisher};
use crate::failure::Failure;
use crate::markdown::quoted;
use crate::terminal::counted;

const INTRODUCTION: &str = "Test runs recorded these fingerprints and verdicts. A locator can heal only once its \
    fingerprint is in git.\n\nIf this pull request is closed without merging, the same changes are not proposed again.";

/// A registry file on the base branch, and with our changes.
struct Update {
    base: RegistryFile,
    merged: RegistryFile,
}

fn parse(path: &str, text: io::Result<String>) -> Result<Option<RegistryFile>, Failure> {
    match text {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        text => {
            let mut file: RegistryFile = parse_versioned(&text.map_err(Failure::at(path))?, Path::new(path))?;
            file.sort();
            Ok(Some(file))
        }
    }
}

impl Update {
    /// Takes what changed from `before` to `after`, except where the base branch has changed too.
    fn take(&mut self, before: &RegistryFile, after: RegistryFile) {
        for entry in after.entries {
            let known = before.entry(&entry.key);
            if known != Some(&entry) && known == self.base.entry(&entry.key) {
                self.merged.put(entry);
            }
        }
        for mark in after.marks.into_iter().filter(|mark| !before.marks.contains(mark)) {
            // Each CI run records a rejection anew; only another verdict is news.
            let mut rivals = self.merged.marks.iter().filter(|known| known.same_subject(&mark));
            if rivals.all(|known| known.review != mark.review && known.marked_at < mark.marked_at) {
                self.merged.put_mark(mark);
            }
        }
        self.merged.sort();
    }

    fn summary(&self) -> String {
        let changed = self.merged.entries.iter().filter(|entry| self.base.entry(&entry.key) != Some(entry));
        let (replaced, new): (Vec<_>, Vec<_>) =
            changed.partition(|entry| self.base.entry(&entry.key).is_some());
        let verdicts = self.merged.marks.iter().filter(|mark| !self.base.marks.contains(mark)).count();
        let file = quoted(&self.merged.file);
        format!("- {file}: {} new, {} changed, {}", new.len(), replaced.len(), counted(verdicts, "verdict"))
    }
}

/// What the open pull request holds already, and then what this working tree adds to its HEAD.
fn updates(
    project: &Project,
    publisher: &Publisher,
    open: Option<(&str, &str)>,
) -> Result<BTreeMap<String, Update>, Failure> {
    let Publisher { git, base, .. } = publisher;
    let folder = git.path_of(&project.relative(&project.config.registry_path));
    let mut updates = BTreeMap::new();
    let mut take = |path: String, before: &str, after: io::Result<String>| -> Result<(), Failure> {
        let Some(after) = parse(&path, after)? else { return Ok(()) };
        let at = |commit| {
            Ok::<_, Failure>(
                parse(&path, git.read(commit, &path))?.unwrap_or_else(|| RegistryFile::empty(&after.file)),
            )
        };
        let (before, base) = (at(before)?, at(base)?);
        updates.entry(path).or_insert(Update { merged: base.clone(), base }).take(&before, after);
        Ok(())
    };
    let only_json = |paths: Vec<String>| {
        paths.into_iter().filter(|path| path.ends_with(".json")).collect::<BTreeSet<_>>()
    };
    if let Some((parent, tip)) = open {
        for path in only_json(git.changed_between(parent, tip, &folder)?) {
            take(path.clone(), parent, git.read(tip, &path))?;
        }
    }
    for path in only_json(git.uncommitted(&folder)?) {
        take(path.clone(), "HEAD", git.read_working_file(&path))?;
    }
    updates.retain(|_, update| update.merged != update.base);
    Ok(updates)
}

pub fn publish(project: &Project, publisher: &Publisher) -> Result<Published, Failure> {
    let Publisher { git, base, .. } = publisher;
    let branch = publisher.branch("registry")?;
    let updates = updates(project, publisher, branch.under_review())?;
    let mut files: Vec<_> =
        updates.iter().map(|(path, update)| (path.clone(), update.merged.to_text())).collect();
    let id = body::id(&files.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>());
    if let Some(pull) =
        branch.history.iter().find(|pull| pull.is_rejected() && body::ids_in(pull).any(|it| it == id))
    {
        let note = format!("These recordings are rejected: #{} was closed without merging.", pull.number);
        return publisher.publish(&branch, None, vec![note]);
    }
    // Without this file, every clone would show the logs and the queue as changes.
    let ignore = git.path_of(&format!("{STORE_FOLDER}/.gitignore"));
    if git.read(base, &ignore).is_err() {
        files.extend(git.read_working_file(&ignore).map(|text| (ignore, text)));
    }
    let draft = (!updates.is_empty()).then(|| Draft {
        title: format!("Record fingerprints for {}", counted(updates.len(), "test file")),
        body: body::assemble(&[id], INTRODUCTION, &updates.values().map(Update::summary).collect::<Vec<_>>()),
        files,
        mentioned: Vec::new(),
    });
    publisher.publish(&branch, draft, Vec::new())
}
