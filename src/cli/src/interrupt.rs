//! Ctrl-C as a flag, so that a command stops between steps and never in the middle of a write.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::failure::Failure;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C and termination signals only set the flag.
pub fn watch() {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        ctrlc::set_handler(|| REQUESTED.store(true, Ordering::Relaxed))
            .expect("no other signal handler is installed");
    });
}

/// Whether the user asked to stop.
pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Fails once the user has asked to stop.
pub fn check() -> Result<(), Failure> {
    if requested() { Err(Failure::Interrupted) } else { Ok(()) }
}
