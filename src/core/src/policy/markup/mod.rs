//! The ids, classes and attributes that a selector names, and what became of each on today's page.

mod fate;
mod named;
mod pattern;

pub(super) use self::fate::{Fate, Loss, losses};
pub(super) use self::named::{Named, is_in_other_row};
