//! Tier 3: the text in and around an element.

use super::Signal;
use crate::fingerprint::row::is_small_number;
use crate::fingerprint::{Facet, Kind};
use crate::matching::comparison::Reading;
use crate::verdict::Tier;
use crate::wording::Change;

/// Text that a test reads may be a value that changed, so a difference says less than it does on a button.
pub const CONTENT: Signal =
    Signal::of_clues("text", Tier::Text, (5.0, 1.0), Facet::Caption, |it| match it.recorded.kind {
        Kind::Plain if it.search.may_change_text => it.caption(),
        // A badge's count changes, and hidden words that were its name count as that.
        _ if it.recorded.unwritten => {
            let is_counted = |text: &str| is_small_number(text) || it.recorded.caption() == Some(text);
            it.tally(Facet::Text, |piece| f64::from(!is_counted(&piece.value))).scaled(0.4)
        }
        _ => Reading::NONE,
    });

/// The heading tells the billing form's Street from the shipping form's.
pub const SECTION: Signal = Signal::of_clues("heading", Tier::Text, (1.2, 1.2), Facet::Section, |it| {
    let kept = it.wording(Facet::Section);
    let mut headings = it.recorded.all(Facet::Section).zip(it.candidate.all(Facet::Section));
    let is_reworded = headings.any(|(old, new)| {
        it.line_up.holders(old.key) == 0 && Change::between(&old.value, &new.value) <= Change::Reworded
    });
    if is_reworded { Reading::support(kept.support) } else { kept }
});
