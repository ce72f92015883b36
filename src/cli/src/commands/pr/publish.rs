//! Keeps one branch and its pull request in step with a set of files.

use std::collections::BTreeSet;

use regex::regex;
use self_heal_core::digest::digest;
use serde::Serialize;

use super::git::{Git, NewFile};
use super::github::{GitHub, PullRequest};
use super::owners::{self, CodeOwners, Owner};
use crate::failure::Failure;

/// What a pull request should hold.
pub struct Draft {
    pub title: String,
    pub body: String,
    pub files: Vec<NewFile>,
    /// Files that it does not change, and whose owners it concerns.
    pub mentioned: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Opened,
    Updated,
    Unchanged,
    /// There is nothing to propose, or a person has taken the branch over.
    Skipped,
}

/// What became of one pull request.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Published {
    /// `None` for the registry's.
    pub package: Option<String>,
    pub branch: String,
    pub action: Action,
    pub number: Option<u64>,
    pub url: Option<String>,
    pub files: Vec<String>,
    pub reviewers: Vec<String>,
    pub notes: Vec<String>,
    /// Only in a dry run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<String>,
}

/// One of our branches, as the remote and GitHub have it.
pub struct Branch {
    name: String,
    tip: Option<String>,
    /// The tip's tree and parent, if we made it.
    own: Option<(String, String)>,
    pub history: Vec<PullRequest>,
}

impl Branch {
    fn open_pull(&self) -> Option<&PullRequest> {
        self.history.iter().find(|pull| pull.is_open())
    }

    /// The parent and the commit that are under review.
    pub fn under_review(&self) -> Option<(&str, &str)> {
        self.open_pull()?;
        Some((&self.own.as_ref()?.1, self.tip.as_ref()?))
    }
}

pub struct Publisher {
    pub git: Git,
    pub github: GitHub,
    pub base_branch: String,
    /// The remote's commit, so that nothing unpushed is published along.
    pub base: String,
    pub is_dry_run: bool,
}

impl Publisher {
    /// The branch for `topic`: the same in every clone, and another for each base branch and project.
    pub fn branch(&self, topic: &str) -> Result<Branch, Failure> {
        let words: Vec<&str> = regex!("[A-Za-z0-9]+").find_iter(topic).map(|word| word.as_str()).collect();
        let tag = digest(&[topic, &self.base_branch, &self.git.prefix], 6);
        let name = format!("self-heal/{:.60}-{tag}", words.join("-").to_lowercase());
        let (history, tip) = (self.github.history(&name)?, self.git.fetch(&name)?);
        let own = tip.as_ref().map(|tip| self.git.own_commit(tip)).transpose()?.flatten();
        Ok(Branch { name, tip, own, history })
    }

    pub fn publish(
        &self,
        branch: &Branch,
        draft: Option<Draft>,
        notes: Vec<String>,
    ) -> Result<Published, Failure> {
        let open = branch.open_pull();
        let mut published = Published {
            package: None,
            branch: branch.name.clone(),
            action: Action::Skipped,
            number: open.map(|pull| pull.number),
            url: open.map(|pull| pull.html_url.clone()),
            files: Vec::new(),
            reviewers: Vec::new(),
            notes,
            body: None,
        };
        let Some(Draft { title, body, files, mentioned }) = draft else {
            published
                .notes
                .extend(open.map(|pull| format!("#{} is still open, and was left as it is.", pull.number)));
            return Ok(published);
        };
        // A closed pull request keeps its commits, so its branch may be used again.
        if branch.tip.is_some() && branch.own.is_none() && (open.is_some() || branch.history.is_empty()) {
            published
                .notes
                .push(format!("{} has commits by someone else, and was left as it is.", branch.name));
            return Ok(published);
        }

        let tree = self.git.tree(&self.base, &files)?;
        let has_new_content = branch.own != Some((tree.clone(), self.base.clone()));
        let has_new_text = open.is_none_or(|pull| pull.title != title || pull.body.as_ref() != Some(&body));
        published.files = files.into_iter().map(|(path, _)| path).collect();
        let owners = self.owners(&[published.files.clone(), mentioned].concat());
        published.action = match open {
            None => Action::Opened,
            Some(_) if has_new_content || has_new_text => Action::Updated,
            Some(_) => Action::Unchanged,
        };
        if self.is_dry_run {
            published.reviewers = owners.iter().map(Owner::to_string).collect();
            return Ok(Published { body: Some(body), ..published });
        }
        if has_new_content {
            self.git.push(
                &self.git.commit(&tree, &self.base, &title)?,
                &branch.name,
                branch.tip.as_deref(),
            )?;
        }
        let pull = match open {
            None => self.github.create(&branch.name, &self.base_branch, &title, &body)?,
            Some(pull) if has_new_text => self.github.update(pull.number, &title, &body)?,
            // Moving onto a newer base gives reviewers nothing new to read.
            Some(_) => return Ok(published),
        };
        self.request_reviews(&pull, &owners, &mut published)?;
        Ok(Published { number: Some(pull.number), url: Some(pull.html_url), ..published })
    }

    fn owners(&self, files: &[String]) -> BTreeSet<Owner> {
        let text = owners::PLACES.iter().find_map(|path| self.git.read(&self.base, path).ok());
        let owners = CodeOwners::parse(&text.unwrap_or_default());
        files.iter().flat_map(|path| owners.of(path)).cloned().collect()
    }

    fn request_reviews(
        &self,
        pull: &PullRequest,
        owners: &BTreeSet<Owner>,
        published: &mut Published,
    ) -> Result<(), Failure> {
        for owner in owners.iter().filter(|owner| !pull.is_by(owner)) {
            match self.github.request_review(pull.number, owner) {
                Ok(()) => published.reviewers.push(owner.to_string()),
                Err(Failure::Interrupted) => return Err(Failure::Interrupted),
                Err(refusal) => published.notes.push(format!("{owner} was not asked to review: {refusal}")),
            }
        }
        Ok(())
    }
}
