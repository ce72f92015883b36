//! The kinds of evidence. Each is one function that compares a candidate with the recorded element.

mod memory;
mod neighbourhood;
mod semantic;
mod structural;
mod text;
mod visual;

use super::comparison::{Comparison, Reading};
use crate::fingerprint::Facet;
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

impl Signal {
    /// One that compares the clues of a facet.
    const fn of_clues(
        name: &'static str,
        tier: Tier,
        prior: (f64, f64),
        facet: Facet,
        read: fn(&Comparison) -> Reading,
    ) -> Self {
        Self { name, tier, prior, read, subject: Subject::Clues(facet) }
    }
}

/// What a signal compares, for the log.
pub(super) enum Subject {
    Clues(Facet),
    Other(fn(&Comparison) -> String),
}

/// Every signal.
pub const SIGNALS: [Signal; 33] = [
    semantic::TEST_ID,
    semantic::ID,
    semantic::ATTRIBUTE,
    semantic::RESPELLING,
    semantic::LINK,
    semantic::NAME,
    semantic::REWORDING,
    semantic::ROLE,
    semantic::HINT,
    structural::TAG,
    structural::CLASS,
    structural::ICON,
    structural::DRAWING,
    structural::ROW,
    structural::COLUMN,
    structural::HOME,
    structural::ANCESTORS,
    structural::PLACE,
    structural::TWINS,
    memory::LOOK_ALIKE,
    memory::BYSTANDER,
    memory::HEAD_COUNT,
    memory::ONLY_FIELD,
    neighbourhood::SLOT,
    neighbourhood::GAP,
    text::CONTENT,
    text::SECTION,
    neighbourhood::COMPANY,
    neighbourhood::NEIGHBOURS,
    visual::VISIBILITY,
    visual::POSITION,
    visual::SIZE,
    visual::PICTURE,
];
