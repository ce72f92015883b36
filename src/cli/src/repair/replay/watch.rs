//! Shows how far a replay has come: a bar on a terminal, and now and then a line in a log.

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::Target;
use super::notes::{self, TestResult, key};
use crate::terminal::{one_line, printable, progress, remark};

const POLL: Duration = Duration::from_millis(500);
const BETWEEN_LINES: Duration = Duration::from_secs(15);

pub struct Watch {
    bar: ProgressBar,
    tests: usize,
    /// How many tests the earlier starts of the runner had.
    done: usize,
    last_line: Instant,
}

impl Watch {
    pub fn new(tests: usize) -> Self {
        Self { bar: progress("Replaying", tests), tests, done: 0, last_line: Instant::now() }
    }

    /// Follows the notes in `folder` while `run` starts the runner for some `tests`.
    /// `run` can ask how long it is since a test ended.
    pub fn during<T>(
        &mut self,
        folder: &Path,
        tests: &[&Target],
        run: impl FnOnce(&dyn Fn() -> Duration) -> T,
    ) -> T {
        let (running, ended) = mpsc::channel::<()>();
        let (started, last_end_ms) = (Instant::now(), &AtomicU64::new(0));
        thread::scope(|threads| {
            threads.spawn(move || {
                let mut known = 0;
                while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    let count = self.show(folder, tests);
                    if count > known {
                        known = count;
                        last_end_ms.store(started.elapsed().as_millis() as u64, Ordering::Relaxed);
                    }
                }
                self.done += tests.len();
            });
            let last_end = || started + Duration::from_millis(last_end_ms.load(Ordering::Relaxed));
            let result = run(&|| last_end().elapsed());
            drop(running);
            result
        })
    }

    /// Gives the number of tests that have ended, with those that only run along.
    fn show(&mut self, folder: &Path, tests: &[&Target]) -> usize {
        let runs = notes::read_all(folder, "").unwrap_or_default();
        let (running, ended): (Vec<_>, Vec<_>) =
            runs.values().partition(|run| run.result == TestResult::NoResult(String::new()));
        let wanted = HashSet::<_>::from_iter(tests.iter().map(|target| key(&target.test)));
        let done = self.done + ended.iter().filter(|run| wanted.contains(&key(&run.test))).count();
        let title = running.iter().map(|run| &run.test.title).min().map(|title| one_line(&printable(title)));
        self.bar.set_position(done as u64);
        self.bar.set_message(title.clone().unwrap_or_default());
        if self.bar.is_hidden() && self.last_line.elapsed() >= BETWEEN_LINES {
            let now = title.map(|title| format!(", now at \"{title}\"")).unwrap_or_default();
            remark(format!("  {done} of {} done{now}", self.tests));
            self.last_line = Instant::now();
        }
        ended.len()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
