//! Short, stable names for longer things.

use sha2::{Digest, Sha256};

/// The first `length` hex digits of the SHA-256 of `parts`. Stored files hold these, so it never changes.
pub fn digest(parts: &[&str], length: usize) -> String {
    let hash = parts.iter().fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0]));
    let mut hex = format!("{:x}", hash.finalize());
    hex.truncate(length);
    hex
}

/// A name that no other process or machine comes up with.
pub fn unique_id() -> String {
    use std::hash::{BuildHasher, RandomState};
    format!("{:016x}", RandomState::new().hash_one(std::time::SystemTime::now()))
}
