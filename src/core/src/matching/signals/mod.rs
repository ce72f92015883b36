//! The kinds of evidence. Each is one function that compares a candidate with the recorded element.

mod memory;
mod semantic;
mod structural;
mod text;
mod visual;

use super::comparison::{Comparison, Reading};
use crate::verdict::Tier;

/// One kind of evidence.
pub struct Signal {
    /// Its name in logs and in the `weights` option.
    pub name: &'static str,
    /// Its tier.
    pub tier: Tier,
    /// Its weights for and against a candidate before calibration, which stays near them unless data insists.
    pub prior: (f64, f64),
    pub(super) read: fn(&Comparison) -> Reading,
    pub(super) subject: Subject,
}

/// What a signal compares, for the log.
pub(super) enum Subject {
    Clues(crate::fingerprint::Facet),
    Other(fn(&Comparison) -> String),
}

/// Every signal.
pub const SIGNALS: [Signal; 27] = [
    semantic::TEST_ID,
    semantic::ID,
    semantic::ATTRIBUTE,
    semantic::LINK,
    semantic::NAME,
    semantic::ROLE,
    semantic::HINT,
    structural::TAG,
    structural::CLASS,
    structural::ICON,
    structural::ROW,
    structural::COLUMN,
    structural::HOME,
    structural::ANCESTORS,
    structural::PLACE,
    structural::TWINS,
    memory::LOOK_ALIKE,
    memory::BYSTANDER,
    memory::HEAD_COUNT,
    text::CONTENT,
    text::SECTION,
    text::NEAR,
    text::NEIGHBOURS,
    visual::VISIBILITY,
    visual::POSITION,
    visual::SIZE,
    visual::PICTURE,
];
