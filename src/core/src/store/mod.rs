//! What self-heal keeps on disk: the registry, the audit log and the queue.
//!
//! Every file carries a `schemaVersion`. One that is damaged or newer is reported and never overwritten.

mod audit;
mod case;
mod entry;
mod event;
mod file;
#[cfg(test)]
mod fuzz;
mod layout;
mod merge;
mod project;
mod queue;
mod registry;
mod repeats;
mod upgrade;

pub use self::audit::{AuditLog, LogWriter};
pub use self::case::{AbsenceCheck, Case, CaseId, CaseState, Rerun, Runner};
pub use self::entry::{Cue, Entry, EntryKey, Mark, Recorded, Review, Step, Subject, Witness};
pub use self::event::{AuditEvent, EventKind, Replacement, RunnerUp, Tally, TestRef};
pub use self::file::{Loaded, SCHEMA_VERSION, StoreError, parse_versioned, read_versioned, write_atomically};
pub use self::merge::{Merged, Stores};
pub use self::project::{Project, STORE_FOLDER, package_json, repository_of};
pub use self::queue::Queue;
pub use self::registry::{LatestFile, Registry, RegistryFile};
