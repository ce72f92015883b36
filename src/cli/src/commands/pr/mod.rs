//! `self-heal pr`: publishes proven repairs, or new recordings, as pull requests. It never merges.

mod body;
mod git;
mod github;
mod owners;
mod publish;
mod recordings;
mod repairs;

use std::process::ExitCode;

use self_heal_core::store::Project;

use crate::failure::Failure;
use crate::repair::marks::Proven;
use crate::terminal::{one_line, remark, say, say_json, warn};
use crate::{here, http, interrupt, repair};
use git::Git;
use github::GitHub;
use publish::{Action, Published, Publisher};

#[derive(clap::Args)]
pub struct Args {
    /// Publish newly recorded fingerprints and verdicts, instead of repairs
    #[arg(long)]
    registry: bool,
    /// The branch to merge into [default: the current one]
    #[arg(long, value_name = "BRANCH")]
    base: Option<String>,
    /// The git remote to push to
    #[arg(long, value_name = "NAME", default_value = "origin")]
    remote: String,
    /// The repository on GitHub [default: GITHUB_REPOSITORY, or the remote's]
    #[arg(long, value_name = "OWNER/NAME")]
    repo: Option<String>,
    /// Show the pull requests, and publish nothing
    #[arg(long)]
    dry_run: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

fn publisher(args: &Args, project: &Project) -> Result<Publisher, Failure> {
    let git = Git::open(&project.root, &args.remote)?;
    let url = git.remote_url()?;
    let address = args.repo.clone().or_else(|| http::setting("GITHUB_REPOSITORY")).unwrap_or(url);
    let repository = github::repository_in(&address).ok_or_else(|| {
        Failure::bad_input("the repository on GitHub is not known", "Name it with --repo OWNER/NAME.")
    })?;
    let github = GitHub::behind(&git, repository)?;
    // GitHub Actions checks a pull request out with no branch, and names that in a variable.
    let base_branch =
        (args.base.clone().or_else(|| git.current_branch()).or_else(|| http::setting("GITHUB_HEAD_REF")))
            .ok_or_else(|| {
                Failure::bad_input("no branch is checked out", "Name the branch to merge into with --base.")
            })?;
    let base = git.fetch(&base_branch)?.ok_or_else(|| {
        let problem = format!("the remote {} has no branch {base_branch}", args.remote);
        Failure::bad_input(problem, "Push it first, or name another with --base.")
    })?;
    Ok(Publisher { git, github, base_branch, base, is_dry_run: args.dry_run })
}

fn show(published: &Published, is_dry_run: bool) {
    let action = match (published.action, is_dry_run) {
        (Action::Opened, false) => "opened",
        (Action::Opened, true) => "would open",
        (Action::Updated, false) => "updated",
        (Action::Updated, true) => "would update",
        (Action::Unchanged, _) => "up to date",
        (Action::Skipped, _) => "nothing published",
    };
    let place = published.url.as_ref().unwrap_or(&published.branch);
    say(format!("{}: {action} ({place})", one_line(published.package.as_deref().unwrap_or("registry"))));
    if !published.reviewers.is_empty() {
        say(format!("  Reviewers: {}", published.reviewers.join(", ")));
    }
    published.notes.iter().for_each(|note| say(format!("  {}", one_line(note))));
    published.body.iter().for_each(|body| say(format!("\n{body}\n")));
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let project = here::project()?;
    interrupt::watch();
    let mut results = Vec::new();
    let mut done = |published: Published| {
        if !args.json {
            show(&published, args.dry_run);
        }
        results.push(published);
    };
    if args.registry {
        done(recordings::publish(&project, &publisher(args, &project)?)?);
    } else {
        repair::stored(&project)?.problems.iter().for_each(warn);
        let Proven { repairs, proposals, .. } = Proven::read(&project)?;
        if repairs.is_empty() && proposals.is_empty() {
            remark("There is no proven repair to publish. `npx self-heal run` proves them.");
        } else {
            repairs::publish(&project, &publisher(args, &project)?, done)?;
        }
    }
    if args.json {
        say_json(&serde_json::json!({ "dryRun": args.dry_run, "pullRequests": results }));
    }
    Ok(ExitCode::SUCCESS)
}
