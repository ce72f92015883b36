//! `self-heal record`: runs today's tests against the app as it was at a git ref, and keeps what they record.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{fs, io};

use self_heal_core::store::{Project, STORE_FOLDER, repository_of};
use serde_json::json;

use crate::failure::Failure;
use crate::terminal::{counted, remark, say, say_json};
use crate::{here, interrupt, test_command};

/// The options of `self-heal record`.
#[derive(clap::Args)]
pub struct Args {
    /// The last commit, tag or branch at which the tests passed
    #[arg(long = "ref", value_name = "REF")]
    reference: String,
    /// The app's files or folders. They are taken from that commit, and all else from the working tree
    #[arg(long, value_name = "PATH", num_args = 1.., required = true)]
    app: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// The command that starts the app and runs the tests
    #[arg(last = true, required = true, value_name = "TEST COMMAND")]
    command: Vec<String>,
}

fn git(cwd: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(cwd).stdin(Stdio::null());
    git
}

fn output_of(git: &mut Command) -> Result<String, Failure> {
    let output = git.output().map_err(Failure::at("git"))?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let problem = format!("git says: {}", String::from_utf8_lossy(&output.stderr).trim());
    Err(Failure::bad_input(problem, "--ref names a commit, and --app paths that it has."))
}

fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    #[cfg(unix)]
    if from.is_symlink() {
        return std::os::unix::fs::symlink(fs::read_link(from)?, to);
    }
    fs::copy(from, to).map(drop)
}

/// Fills `copy` with the repository at `top`: the app as it was, and the rest as it is, without ignored folders.
fn check_out(args: &Args, cwd: &Path, top: &Path, copy: &Path) -> Result<(), Failure> {
    let not_the_app = || args.app.iter().map(|path| format!(":(exclude,literal){}", path.display()));
    // An ignored file, such as `.env`, is listed as itself, and an ignored folder as one name.
    for kinds in [["--cached", "--others", "--deduplicate"], ["--ignored", "--others", "--directory"]] {
        let mut list = git(cwd);
        list.args(["ls-files", "-z", "--full-name", "--exclude-standard"]).args(kinds).args(["--", ":(top)"]);
        for file in output_of(list.args(not_the_app()))?.split('\0') {
            let from = top.join(file);
            if from.is_file() && !from.starts_with(copy) {
                copy_file(&from, &copy.join(file)).map_err(Failure::at(from))?;
            }
        }
    }
    let index = tempfile::tempdir().map_err(Failure::at(std::env::temp_dir()))?;
    let in_index = || {
        let mut git = git(cwd);
        git.env("GIT_INDEX_FILE", index.path().join("index")).arg("--literal-pathspecs");
        git
    };
    output_of(
        in_index()
            .args(["restore", "--staged", &format!("--source={}", args.reference), "--"])
            .args(&args.app),
    )?;
    output_of(in_index().current_dir(top).args([
        "checkout-index",
        "--all",
        "--force",
        &format!("--prefix={}/", copy.display()),
    ]))?;
    Ok(())
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    interrupt::watch();
    let (cwd, project) = (here::folder()?, here::project()?);
    let top = repository_of(&project.root).ok_or_else(|| {
        Failure::bad_input(
            "this project is not in git",
            "Run the tests against the old build's address instead.",
        )
    })?;
    project.prepare()?;
    // From inside the project, Node finds the packages that are installed above the copy.
    let copy = tempfile::Builder::new().prefix("last-good-").tempdir_in(project.store_folder());
    let copy = copy.map_err(Failure::at(project.store_folder()))?;
    let in_copy = |path: &Path| copy.path().join(path.strip_prefix(top).unwrap_or(path));
    check_out(args, &cwd, top, copy.path())?;
    for folder in [in_copy(&project.root).join(STORE_FOLDER), in_copy(&cwd)] {
        fs::create_dir_all(&folder).map_err(Failure::at(folder))?;
    }
    let has_passed = test_command::run(&args.command, &in_copy(&cwd), Some("capture"))?;

    let mut files = Vec::new();
    for recorded in Project::discover(&in_copy(&cwd))?.registry().read_all()?.items {
        let test_file = recorded.file.clone();
        project.registry().update(&test_file, |registry| *registry = recorded)?;
        files.push(test_file);
    }
    if files.is_empty() {
        let fix =
            "Only tests that pass record. Check the output above, and that `npx self-heal init` is done.";
        return Err(Failure::bad_input(format!("the tests recorded nothing at {}", args.reference), fix));
    }
    if !has_passed {
        remark("The command failed. A test that fails there records nothing, and cannot be repaired.");
    }
    if args.json {
        say_json(&json!({ "ref": args.reference, "passed": has_passed, "files": files }));
    } else {
        say(format!(
            "The registry has {}. Next: `npx self-heal run --write -- {}`",
            counted(files.len(), "test file"),
            args.command.join(" ")
        ));
    }
    Ok(ExitCode::SUCCESS)
}
