//! Secrets that no single text of a page reveals: spread over elements, or named by a label beside them.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::literals::Literals;
use super::shapes;
use super::spans::{Span, changed, replaced};
use crate::snapshot::{Node, Snapshot};

/// All the text of a page as one string, with a line for each cell or block.
pub struct PageText<'a> {
    pub text: String,
    pieces: Vec<(Node<'a>, Range<usize>)>,
}

impl<'a> PageText<'a> {
    pub fn of(snapshot: &'a Snapshot) -> Self {
        let (mut text, mut pieces) = (String::new(), Vec::<(Node, Range<usize>)>::new());
        let is_cell = |node: Node| node.role().ends_with("cell") || node.role().ends_with("header");
        for (node, piece) in snapshot.nodes().filter(|it| it.parent().is_none()).flat_map(Node::texts) {
            let is_beside =
                |(last, _): &(Node, _)| last.parent() == node.parent() && last.tag() == node.tag();
            text.push(if pieces.last().is_some_and(is_beside) && !is_cell(node) { ' ' } else { '\n' });
            pieces.push((node, text.len()..text.len() + piece.len()));
            text.push_str(piece);
        }
        Self { text, pieces }
    }

    fn piece(&self, index: usize) -> &str {
        &self.text[self.pieces[index].1.clone()]
    }

    /// Keys, numbers and phrases. Words side by side are a phrase by stricter rules than those in one text.
    pub fn shaped_secrets(&self) -> Vec<Span> {
        let pieces: Vec<_> = (0..self.pieces.len()).map(|index| self.piece(index)).collect();
        let words = shapes::phrases_in_pieces(&pieces).into_iter();
        let words = words.map(|(index, mask)| Span { bytes: self.pieces[index].1.clone(), mask });
        words.chain(shapes::across_pieces(&self.text)).collect()
    }

    /// The replacement for each string of the snapshot that shows part of a span: the pieces of text
    /// themselves, and the names and attributes of the elements around them.
    pub fn replacements(&self, spans: Vec<Span>) -> FxHashMap<String, String> {
        let mut by_piece = BTreeMap::<usize, Vec<Span>>::new();
        for Span { bytes, mask } in spans {
            let first = self.pieces.partition_point(|(_, piece)| piece.end <= bytes.start);
            let covered = self.pieces[first..].iter().take_while(|(_, piece)| piece.start < bytes.end);
            for (offset, (_, piece)) in covered.enumerate() {
                let bytes = bytes.start.saturating_sub(piece.start)..bytes.end.min(piece.end) - piece.start;
                by_piece.entry(first + offset).or_default().push(Span { bytes, mask: mask.clone() });
            }
        }
        let (mut replacements, mut parts, mut around) =
            (FxHashMap::default(), Literals::default(), Vec::new());
        for (index, spans) in by_piece {
            let (node, piece) = (self.pieces[index].0, self.piece(index));
            spans.iter().for_each(|span| parts.add_verbatim(&piece[span.bytes.clone()], span.mask.clone()));
            replacements.insert(piece.to_owned(), replaced(piece, spans).into_owned());
            around.extend(node.lineage());
        }
        around.sort_by_key(|node| node.id());
        around.dedup();
        for node in around {
            let attributes = node.attributes().filter(|(name, _)| *name != "class").map(|(_, value)| value);
            for text in attributes.chain([node.name(), node.label()]) {
                if let Some(masked) = changed(parts.mask(text)) {
                    replacements.entry(text.to_owned()).or_insert(masked);
                }
            }
        }
        replacements
    }
}
