//! Compares perceptual hashes.

/// Restyling changes a smaller share of a hash's bits, and another icon a larger one.
const RESTYLING: f64 = 0.15;
/// This far from [`RESTYLING`], there is no doubt either way.
const DOUBT: f64 = 0.06;

/// From 1 for the same picture to -1 for another. `None` unless both have a hash of one kind.
pub(crate) fn likeness(a: Option<&str>, b: Option<&str>) -> Option<f64> {
    let (a, b) = a.zip(b).filter(|(a, b)| a.len() == b.len() && !a.is_empty())?;
    let bits = a.chars().zip(b.chars()).map(|(a, b)| Some((a.to_digit(16)? ^ b.to_digit(16)?).count_ones()));
    let difference = f64::from(bits.sum::<Option<u32>>()?) / (4 * a.len()) as f64;
    Some(((RESTYLING - difference) / DOUBT).clamp(-1.0, 1.0))
}
