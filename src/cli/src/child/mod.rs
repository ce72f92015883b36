//! Runs another program with a time limit, in bounded memory, and leaves none of its processes behind.

mod family;
mod program;
mod transcript;

use std::cell::OnceCell;
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crate::interrupt;
pub use program::{command, find};
use transcript::Transcript;

const POLL: Duration = Duration::from_millis(10);
/// How long a program gets to close its browsers and servers, and we get to read its last output.
const GRACE: Duration = Duration::from_secs(3);

/// Where the program's output goes while it runs.
#[derive(Debug, Clone, Copy)]
pub enum Echo {
    Silent,
    /// Each stream to ours of the same name.
    Streams,
    /// Both to standard error, which keeps `--json` output clean.
    ToStderr,
}

/// How a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// With this status; a fatal signal counts as 128 plus its number, as in a shell.
    Exited(i32),
    TimedOut,
    Interrupted,
}

/// A run that is over.
#[derive(Debug)]
pub struct Finished {
    pub ending: Ending,
    /// The start and the end of both streams, in the order of arrival.
    pub output: String,
}

/// Runs `command` with no input, for at most `timeout`.
pub fn run(command: &mut Command, timeout: Duration, echo: Echo) -> io::Result<Finished> {
    let started = OnceCell::new();
    run_until(command, || started.get_or_init(Instant::now).elapsed() > timeout, echo)
}

/// Runs it until it ends or `is_overdue`. Calls take turns, since strays are known only as "not ours".
pub fn run_until(command: &mut Command, is_overdue: impl Fn() -> bool, echo: Echo) -> io::Result<Finished> {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    interrupt::watch();
    family::set_apart(command);
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;

    let (for_stdout, for_stderr): (Box<dyn Write + Send>, Box<dyn Write + Send>) = match echo {
        Echo::Silent => (Box::new(io::sink()), Box::new(io::sink())),
        Echo::Streams => (Box::new(io::stdout()), Box::new(io::stderr())),
        Echo::ToStderr => (Box::new(io::stderr()), Box::new(io::stderr())),
    };
    let transcript = Arc::new(Mutex::new(Transcript::default()));
    let (reading, all_read) = mpsc::channel::<()>();
    relay(child.stdout.take().expect("it is piped"), for_stdout, &transcript, reading.clone());
    relay(child.stderr.take().expect("it is piped"), for_stderr, &transcript, reading);

    let ending = wait(&mut child, is_overdue);
    family::kill(&mut child);
    let _ = all_read.recv_timeout(GRACE);
    let output = transcript.lock().unwrap_or_else(PoisonError::into_inner).text();
    Ok(Finished { ending: ending?, output })
}

/// Copies a stream on a thread of its own, and drops `reading` at the stream's end.
fn relay(
    mut stream: impl Read + Send + 'static,
    mut echo: Box<dyn Write + Send>,
    transcript: &Arc<Mutex<Transcript>>,
    reading: mpsc::Sender<()>,
) {
    let transcript = Arc::clone(transcript);
    thread::spawn(move || {
        let mut buffer = vec![0; 64 * 1024];
        while let Ok(length @ 1..) = stream.read(&mut buffer) {
            transcript.lock().unwrap_or_else(PoisonError::into_inner).push(&buffer[..length]);
            // A reader that went away, as `| head` does, must not stop the program.
            let _ = echo.write_all(&buffer[..length]).and_then(|()| echo.flush());
        }
        drop(reading);
    });
}

fn wait(child: &mut Child, is_overdue: impl Fn() -> bool) -> io::Result<Ending> {
    let ending = loop {
        if interrupt::requested() {
            break Ending::Interrupted;
        } else if let Some(status) = child.try_wait()? {
            return Ok(Ending::Exited(family::exit_code(status)));
        } else if is_overdue() {
            break Ending::TimedOut;
        }
        thread::sleep(POLL);
    };
    family::ask_to_stop(child);
    let asked = Instant::now();
    while child.try_wait()?.is_none() && asked.elapsed() < GRACE {
        thread::sleep(POLL);
    }
    Ok(ending)
}
