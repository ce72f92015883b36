//! One pull request for each package, of the repairs that `run` proved. Proposals are listed, and not committed.

use std::collections::{BTreeMap, BTreeSet};

use self_heal_core::locator::Link;
use self_heal_core::store::{Project, Review};

use super::body;
use super::github::PullRequest;
use super::publish::{Branch, Draft, Published, Publisher};
use crate::failure::Failure;
use crate::markdown::quoted;
use crate::repair::app_change::{self, AppChange};
use crate::repair::marks::Proven;
use crate::repair::{self, Repair};
use crate::terminal::counted;

/// The same in every clone, whichever tests met the broken locator there.
fn id(repair: &Repair, link: &Link) -> String {
    body::id(&[repair.place.as_ref().map_or("", |place| &place.file), &repair.old, &link.to_string()])
}

fn was_in(repair: &Repair, pull: &PullRequest) -> bool {
    let ids: Vec<String> = repair.selectors.iter().map(|link| id(repair, link)).collect();
    body::ids_in(pull).any(|published| ids.iter().any(|id| id == published))
}

/// Hands each package's result to `done` at once, so that a later failure does not hide it.
pub fn publish(
    project: &Project,
    publisher: &Publisher,
    mut done: impl FnMut(Published),
) -> Result<(), Failure> {
    let mut packages: BTreeMap<String, (Branch, Vec<String>)> = BTreeMap::new();
    let mut rejected = BTreeSet::new();
    let Proven { repairs, proposals, .. } = Proven::read(project)?;
    for repair in repairs.iter().chain(&proposals) {
        if !packages.contains_key(&repair.package) {
            packages.insert(
                repair.package.clone(),
                (publisher.branch(&format!("repair {}", repair.package))?, Vec::new()),
            );
        }
    }
    for repair in repairs {
        let (branch, notes) = packages.get_mut(&repair.package).expect("it was added above");
        if let Some(pull) = rejecting(project, &repair, branch)? {
            notes.push(format!("{} is rejected: #{} was closed without merging.", repair.old, pull.number));
            if !publisher.is_dry_run {
                for (file, mark) in repair.marks(Review::Rejected) {
                    project.registry().update(&file, |registry| registry.put_mark(mark))?;
                }
            }
            rejected.insert(repair.id);
        }
    }
    // Read again: a rejection also bars the other uses of a shared constant.
    let proven = Proven::read(project)?;
    for (package, (branch, mut notes)) in packages {
        let repairs = proven
            .repairs
            .iter()
            .filter(|repair| repair.package == package && !rejected.contains(&repair.id));
        let changes = app_change::group(proven.proposals.iter().filter(|repair| repair.package == package));
        let draft = draft(project, publisher, &branch, repairs.collect(), &changes, &mut notes)?;
        done(Published { package: Some(package), ..publisher.publish(&branch, draft, notes)? });
    }
    Ok(())
}

/// The closed pull request that held the repair, unless a person has accepted the repair since.
fn rejecting<'b>(
    project: &Project,
    repair: &Repair,
    branch: &'b Branch,
) -> Result<Option<&'b PullRequest>, Failure> {
    let closed = branch.history.iter().filter(|pull| pull.is_rejected() && was_in(repair, pull));
    let Some(pull) = closed.max_by_key(|pull| pull.closed_at) else { return Ok(None) };
    for (file, accepted) in repair.marks(Review::Accepted) {
        let marks = project.registry().read(&file)?.marks;
        let mut later = marks.iter().filter(|mark| Some(mark.marked_at) > pull.closed_at);
        if later.any(|mark| mark.review == Review::Accepted && mark.same_subject(&accepted)) {
            return Ok(None);
        }
    }
    Ok(Some(pull))
}

fn draft(
    project: &Project,
    publisher: &Publisher,
    branch: &Branch,
    mut waiting: Vec<&Repair>,
    changes: &[AppChange],
    notes: &mut Vec<String>,
) -> Result<Option<Draft>, Failure> {
    let Publisher { git, base, base_branch, .. } = publisher;
    let (mut texts, mut included) = (BTreeMap::<String, String>::new(), Vec::<&Repair>::new());
    // A repair that was proven after `run --write` builds on the ones that were written.
    loop {
        let read =
            |file: &str| texts.get(file).cloned().map_or_else(|| git.read(base, &git.path_of(file)), Ok);
        let files: BTreeSet<&String> = waiting.iter().flat_map(|repair| repair.digests.keys()).collect();
        let digests: BTreeMap<&String, String> = files
            .into_iter()
            .filter_map(|file| Some((file, repair::text_digest(&read(file).ok()?))))
            .collect();
        let fits = |repair: &mut &Repair| {
            repair.digests.iter().all(|(file, digest)| digests.get(file) == Some(digest))
        };
        let ready: Vec<&Repair> = waiting.extract_if(.., fits).collect();
        if ready.is_empty() {
            break;
        }
        let changes = repair::changes(project, &ready, read)?;
        texts.extend(changes.into_iter().map(|change| (change.file, change.after)));
        included.extend(ready);
    }
    for repair in waiting {
        if !branch.history.iter().any(|pull| pull.merged_at.is_some() && was_in(repair, pull)) {
            let files = repair.digests.keys().cloned().collect::<Vec<_>>().join(", ");
            notes.push(format!(
                "{} is left out: {files} on the remote's {base_branch} is not what it was proven on. \
                Push or pull, then run `npx self-heal run`.",
                repair.old
            ));
        }
    }
    included.sort_by_key(|repair| (&repair.place, &repair.id));
    included.retain(|_| !texts.is_empty());
    let asked: Vec<String> = changes.iter().map(|change| body::id(&[&change.element().question])).collect();
    let was_asked = |id: &String| {
        branch.history.iter().any(|pull| !pull.is_open() && body::ids_in(pull).any(|it| it == id))
    };
    if included.is_empty() && asked.iter().all(was_asked) {
        notes.extend(
            changes
                .iter()
                .map(|change| format!("An earlier pull request asked: {}", change.element().question)),
        );
        return Ok(None);
    }
    let proposed = || changes.iter().flat_map(|change| &change.repairs);
    let package = match included.iter().copied().chain(proposed()).next().map(|it| it.package.as_str()) {
        Some(".") | None => String::new(),
        Some(name) => format!(" in {}", quoted(&format!("{name:.70}"))),
    };
    let (locators, proposals) = (counted(included.len(), "locator"), counted(changes.len(), "proposal"));
    let ids = included.iter().filter_map(|it| Some(id(it, it.selectors.first()?))).chain(asked);
    // The questions come first: a body that is cut short still has the diff for its repairs.
    let sections =
        body::proposals(changes, !included.is_empty()).chain(included.iter().map(|it| body::section(it)));
    Ok(Some(Draft {
        title: match (included.len(), changes.len()) {
            (_, 0) => format!("Repair {locators}{package}"),
            (0, _) => format!("Review {proposals}{package}"),
            _ => format!("Repair {locators} and review {proposals}{package}"),
        },
        body: body::assemble(&Vec::from_iter(ids), &body::introduction(&included), &Vec::from_iter(sections)),
        files: texts.into_iter().map(|(file, text)| (git.path_of(&file), text)).collect(),
        mentioned: proposed()
            .flat_map(|repair| repair.digests.keys())
            .map(|file| git.path_of(file))
            .collect(),
    }))
}
