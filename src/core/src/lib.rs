//! The decisions of self-heal, shared by the addon, the command and the evaluation.
//!
//! The pipeline is `snapshot`, `redact`, `fingerprint`, `matching`, `policy` and `selector`. `scope` runs
//! it for one test. Only `config` and `store` open files. `tests/imports.rs` holds the whole order.

pub mod config;
pub mod digest;
pub mod effect;
pub mod fingerprint;
#[cfg(test)]
mod fixture;
pub mod locator;
pub mod look_up;
pub mod matching;
pub mod overlay;
pub mod pattern;
pub mod picture;
pub mod policy;
pub mod printable;
pub mod redact;
pub mod replay;
pub mod scope;
mod secret_names;
pub mod selector;
pub mod snapshot;
pub mod store;
pub mod tab;
pub mod verdict;
pub mod wait;
pub mod wording;
