//! Has a browser lay out the pages, through a Node program that runs the shipped collector.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use self_heal_core::config::Config;
use self_heal_core::digest::digest;
use serde_json::json;

use super::corpus::Screen;
use super::pages::{cuts, selectors};
use crate::child::{self, Echo, Ending};
use crate::failure::Failure;
use crate::terminal::progress;

/// The exit status of `js/eval/snapshots.ts` when it cannot start a browser.
const NO_BROWSER: i32 = 78;
const TIME_PER_SCREEN: Duration = Duration::from_secs(300);

/// The file of each screen's snapshots, or why there is no browser.
pub type Taken = Result<Vec<PathBuf>, String>;

/// Takes the snapshots that `folder` does not hold yet.
pub fn take(screens: &[Screen], config: &Config, folder: &Path) -> Result<Taken, Failure> {
    let (Some(node), Some(package)) = (env::var_os("SELF_HEAL_NODE"), env::var_os("SELF_HEAL_PACKAGE_DIR"))
    else {
        return Ok(Err("the command was not started through `npx self-heal`".into()));
    };
    let options = json!({ "testIdAttributes": config.test_id_attributes, "redactSelectors": [] });
    let output = |screen: &Screen| {
        let job = json!([cuts(screen), options, env!("CARGO_PKG_VERSION")]).to_string()
            + &selectors(screen).join("\n");
        folder.join(format!("{}.jsonl", digest(&[&screen.before, &screen.after, &job], 16)))
    };
    let outputs: Vec<_> = screens.iter().map(output).collect();
    let missing: Vec<_> = (screens.iter().zip(&outputs).filter(|(_, output)| !output.exists()))
        .map(|(screen, output)| {
            let [before, after] = ["before.html", "after.html"].map(|page| screen.folder.join(page));
            let [before, after, output] = [&before, &after, output].map(|path| path.to_string_lossy());
            json!({ "before": before, "after": after, "cuts": cuts(screen), "selectors": selectors(screen), "output": output })
        })
        .collect();
    if missing.is_empty() {
        return Ok(Ok(outputs));
    }
    fs::create_dir_all(folder).map_err(Failure::at(folder))?;
    let job = tempfile::NamedTempFile::new_in(folder).map_err(Failure::at(folder))?;
    let job_text = json!({ "options": options, "screens": missing }).to_string();
    fs::write(&job, job_text).map_err(Failure::at(job.path()))?;

    let mut command = Command::new(&node);
    command.arg(Path::new(&package).join("dist/eval/snapshots.js")).arg(job.path());
    let bar = progress("Laying out", screens.len());
    let finished = thread::scope(|scope| {
        let running =
            scope.spawn(|| child::run(&mut command, TIME_PER_SCREEN * missing.len() as u32, Echo::Silent));
        while !running.is_finished() {
            bar.set_position(outputs.iter().filter(|output| output.exists()).count() as u64);
            thread::sleep(Duration::from_millis(100));
        }
        running.join().expect("running a child does not panic")
    });
    bar.finish_and_clear();
    let finished = finished.map_err(Failure::at(node))?;
    let stuck_at = screens.iter().zip(&outputs).find(|(_, output)| !output.exists());
    match (finished.ending, stuck_at) {
        (Ending::Interrupted, _) => Err(Failure::Interrupted),
        (Ending::Exited(NO_BROWSER), _) => Ok(Err(finished.output.trim().to_owned())),
        (_, None) => Ok(Ok(outputs)),
        (_, Some((screen, _))) => Err(Failure::bad_input(
            format!(
                "the browser did not get through {}: {}",
                screen.folder.display(),
                finished.output.trim()
            ),
            "Check that page, or pass --no-browser.",
        )),
    }
}
