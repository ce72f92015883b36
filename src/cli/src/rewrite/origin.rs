//! Spells out the strings that an expression can give, piece by piece.

use std::collections::BTreeMap;

use self_heal_core::locator::Link;
use self_heal_core::snapshot::is_masked;

use super::follow::Found;
use super::module::{Literal, Span, Value};
use super::sources::{Sources, Spot};

/// Bounds on one expression, which end circular definitions.
const MOST_SPELLINGS: usize = 256;
const DEEPEST: usize = 4;

/// One stretch of a string.
#[derive(Clone, Default)]
pub struct Piece<'s> {
    pub text: String,
    /// Where it is written. `None` for a value that only a run shows.
    pub literal: Option<&'s Literal>,
    /// The expression in which it is written, then each that this one is put into.
    pub expressions: Vec<Found<'s>>,
    /// Whether other text can stand here, as for a parameter.
    pub varies: bool,
}

/// One string that an expression can give.
#[derive(Clone)]
pub struct Origin<'s> {
    pub found: Found<'s>,
    pub text: String,
    /// Where the whole expression is written.
    pub span: Span,
    pub pieces: Vec<Piece<'s>>,
}

impl Piece<'_> {
    /// The literal or template that it is written in.
    pub fn spot(&self) -> Option<Spot> {
        self.expressions.first().filter(|_| self.literal.is_some())?.spot()
    }
}

impl<'s> Origin<'s> {
    /// A string of which the source shows nothing.
    pub fn unknown(found: Found<'s>, span: Span, text: &str) -> Self {
        let pieces = vec![Piece { text: text.into(), varies: true, ..Piece::default() }];
        Self { found, text: text.into(), span, pieces }
    }

    /// Where it is written, as a key.
    pub fn spot(&self) -> Spot {
        (self.found.module.file.clone(), self.span)
    }

    /// Whether the source shows all of it.
    pub fn is_known(&self) -> bool {
        self.pieces.iter().all(|piece| piece.literal.is_some())
    }

    /// Whether no variable has a part in it.
    pub fn is_constant(&self) -> bool {
        !self.pieces.iter().any(|piece| piece.varies)
    }

    /// How many bytes of it the source shows.
    pub fn known_length(&self) -> usize {
        self.pieces.iter().filter(|piece| piece.literal.is_some()).map(|piece| piece.text.len()).sum()
    }

    /// Whether a masked link shows enough to tell that it was this string. A mask fits any value of a
    /// variable, so where the source has one to offer, some of that must be in sight.
    pub fn is_shown_by(&self, masked: &Link) -> bool {
        if self.is_constant() {
            return self.found.certain || masked.unmasked_length() > 0;
        }
        let fixed = self.pieces.iter().filter(|piece| !piece.varies).map(|piece| piece.text.len());
        masked.unmasked_length() > fixed.sum::<usize>()
    }

    /// The text of each piece in `text`, if only those that are `free` may differ, and by as little as can be.
    pub fn split(&self, text: &str, free: impl Fn(&Piece) -> bool) -> Option<Vec<String>> {
        // For each offset, the least changed pieces that end there.
        let mut best = BTreeMap::from([(0, (0, Vec::new()))]);
        for piece in &self.pieces {
            let mut next = BTreeMap::<usize, (usize, Vec<String>)>::new();
            for (&start, (change, parts)) in &best {
                let ends = match free(piece) {
                    true => Vec::from_iter((start..=text.len()).filter(|&end| text.is_char_boundary(end))),
                    false => Vec::from_iter(
                        text[start..].starts_with(&piece.text).then(|| start + piece.text.len()),
                    ),
                };
                for end in ends {
                    let change = change + piece.text.len().abs_diff(end - start);
                    if next.get(&end).is_none_or(|(least, _)| change < *least) {
                        next.insert(end, (change, [parts, &[text[start..end].to_owned()][..]].concat()));
                    }
                }
            }
            best = next;
        }
        Some(best.remove(&text.len())?.1)
    }

    /// The string with its unknown pieces taken from `text`, if the rest agrees.
    pub fn filled_from(mut self, text: &str) -> Option<Self> {
        let parts = self.split(text, |piece| piece.literal.is_none())?;
        self.pieces.iter_mut().zip(parts).for_each(|(piece, part)| piece.text = part);
        Some(Self { text: text.into(), ..self })
    }
}

impl Sources {
    /// The strings that a found value can be. With `wanted`, those that cannot be it may be left out.
    pub fn origins<'s>(&'s self, found: &Found<'s>, wanted: Option<&str>) -> Vec<Origin<'s>> {
        let Some((_, span)) = found.spot() else { return Vec::new() };
        let origin = |pieces: Vec<Piece<'s>>| {
            let text = pieces.iter().map(|piece| piece.text.as_str()).collect();
            Origin { found: found.clone(), text, span, pieces }
        };
        self.spellings(found, wanted.filter(|text| !is_masked(text)), 0).into_iter().map(origin).collect()
    }

    /// The string that a found value is, if all of its parts are constant.
    pub fn origin<'s>(&'s self, found: Found<'s>) -> Option<Origin<'s>> {
        self.origins(&found, None).into_iter().find(Origin::is_constant)
    }

    fn spellings<'s>(&'s self, found: &Found<'s>, wanted: Option<&str>, depth: usize) -> Vec<Vec<Piece<'s>>> {
        let parts = match found.value {
            Value::Text(_) => std::slice::from_ref(found.value),
            Value::Joined { parts, .. } if depth < DEEPEST => parts,
            _ => return Vec::new(),
        };
        let mut spellings = vec![Vec::new()];
        for part in parts {
            let mut ways = self.ways_of_part(found, part, wanted, depth);
            ways.retain(|way| {
                wanted.is_none_or(|wanted| way.iter().all(|piece| wanted.contains(&piece.text)))
            });
            let longer =
                spellings.iter().flat_map(|start| ways.iter().map(move |way| [&start[..], way].concat()));
            spellings = longer.take(MOST_SPELLINGS).collect();
        }
        spellings
    }

    fn ways_of_part<'s>(
        &'s self,
        whole: &Found<'s>,
        part: &'s Value,
        wanted: Option<&str>,
        depth: usize,
    ) -> Vec<Vec<Piece<'s>>> {
        if let Value::Text(literal) = part {
            let (text, expressions) = (literal.text.clone(), vec![whole.clone()]);
            return vec![vec![Piece { text, literal: Some(literal), expressions, varies: false }]];
        }
        let mut values = self.follow_part(whole, part);
        // A string that is made of itself has no first value to start from.
        values.retain(|inner| !std::ptr::eq(inner.value, whole.value) || inner.is_built_by_a_call());
        let mut ways: Vec<_> =
            values.iter().flat_map(|inner| self.spellings(inner, wanted, depth + 1)).collect();
        let is_fixed = matches!((&values[..], &ways[..]), ([only], [way]) if only.certain && !way.iter().any(|it| it.varies));
        if !is_fixed {
            ways.insert(0, vec![Piece::default()]);
        }
        for piece in ways.iter_mut().flatten() {
            piece.expressions.push(whole.clone());
            piece.varies |= !is_fixed;
        }
        ways
    }
}
