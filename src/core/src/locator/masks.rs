//! Puts back into a link what redaction took out of it.

use regex::{Captures, Regex, regex};

use super::Link;

fn mask() -> &'static Regex {
    regex!("‹[^‹›]*›")
}

/// Each mask in `masked`, with the part of `plain` that it hides. `None` if redaction cannot have made one of the other.
fn hidden_parts<'t>(masked: &'t str, plain: &'t str) -> Option<Vec<(&'t str, &'t str)>> {
    let shown = Vec::from_iter(mask().split(masked).map(regex::escape));
    let found = Regex::new(&format!("(?s)^{}$", shown.join("(.+?)"))).ok()?.captures(plain)?;
    let parts = found.iter().skip(1).flatten();
    Some(mask().find_iter(masked).zip(parts).map(|(mask, part)| (mask.as_str(), part.as_str())).collect())
}

impl Link {
    /// Whether redaction could have made this link's string of `plain`.
    pub fn may_mask(&self, plain: &str) -> bool {
        self.string().is_some_and(|own| mask().is_match(own) && hidden_parts(own, plain).is_some())
    }

    /// How many bytes of this link's string no mask hides.
    pub fn unmasked_length(&self) -> usize {
        mask().split(self.string().unwrap_or_default()).map(str::len).sum()
    }

    /// Whether `other` has every mask that this link has, so that [`unmasked`](Self::unmasked) can fill them.
    pub fn has_only_masks_of(&self, other: &Self) -> bool {
        let known = other.string().unwrap_or_default();
        mask().find_iter(self.string().unwrap_or_default()).all(|mask| known.contains(mask.as_str()))
    }

    /// This link with its masks filled in from a link that redaction turned from `plain` into `masked`.
    pub fn unmasked(&self, masked: &Self, plain: &Self) -> Self {
        let fill = || {
            let own = self.string().filter(|own| mask().is_match(own))?;
            let parts = hidden_parts(masked.string()?, plain.string()?)?;
            let part_for = |found: &Captures| {
                parts
                    .iter()
                    .find(|(mask, _)| *mask == &found[0])
                    .map_or(&found[0], |(_, part)| part)
                    .to_owned()
            };
            Some(self.with_string(&mask().replace_all(own, part_for)))
        };
        fill().unwrap_or_else(|| self.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_link_gets_the_values_that_the_old_one_hid() {
        let masked = Link::selector("[title='‹typed 1› to ‹typed 2›']");
        let plain = Link::selector("[title='$1 Oslo to Lima']");
        let new = Link::selector("a[title='‹typed 2› from ‹typed 1›']");
        assert!(new.has_only_masks_of(&masked));
        assert_eq!(new.unmasked(&masked, &plain), Link::selector("a[title='Lima from $1 Oslo']"));
        assert!(!Link::selector("text=‹typed 3›").has_only_masks_of(&masked));
    }
}
