//! The snapshot as text: JSON with two string tables and flat columns of numbers.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Flags, MAX_DEPTH, MAX_ELEMENTS, Page, Row, Run, Snapshot};
use crate::verdict::Bounds;

const VERSION: u32 = 1;

/// Why a text is no usable snapshot.
#[derive(Debug, thiserror::Error)]
pub enum SnapshotError {
    /// It is not JSON of the right shape.
    #[error("the page snapshot is damaged: {0}")]
    Syntax(#[from] serde_json::Error),
    /// Its numbers do not describe a tree.
    #[error("the page snapshot is damaged: its {0} do not fit together")]
    Inconsistent(&'static str),
    /// Another release of self-heal wrote it.
    #[error("the page snapshot has format {0}, and this release reads format {VERSION}; run the tests again")]
    Version(u32),
    /// It has too many elements.
    #[error("the page has over {MAX_ELEMENTS} elements, too many to heal")]
    TooLarge,
    /// It is nested too deeply.
    #[error("the page nests elements over {MAX_DEPTH} deep, too deep to heal")]
    TooDeep,
}

/// The columns are described in `js/page/collector/columns.ts`.
#[derive(Serialize, Deserialize)]
struct Columns<'a> {
    version: u32,
    page: Cow<'a, Page>,
    symbols: Cow<'a, [String]>,
    strings: Cow<'a, [String]>,
    nodes: Vec<i32>,
    boxes: Vec<i32>,
    attributes: Vec<u32>,
    runs: Vec<u32>,
    widgets: Vec<u32>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pictures: BTreeMap<u32, String>,
    #[serde(default, skip_serializing)]
    copies: Vec<u32>,
}

fn check(holds: bool, part: &'static str) -> Result<(), SnapshotError> {
    if holds { Ok(()) } else { Err(SnapshotError::Inconsistent(part)) }
}

fn rows_of<'a, T, const WIDTH: usize>(
    column: &'a [T],
    part: &'static str,
) -> Result<&'a [[T; WIDTH]], SnapshotError> {
    let (rows, rest) = column.as_chunks();
    check(rest.is_empty(), part).map(|()| rows)
}

fn read_rows(nodes: &[[i32; 9]]) -> Result<Vec<Row>, SnapshotError> {
    if nodes.len() > MAX_ELEMENTS {
        return Err(SnapshotError::TooLarge);
    }
    let mut rows: Vec<Row> = Vec::with_capacity(nodes.len());
    let mut open: Vec<u32> = Vec::new();
    let mut next_attribute = 0_u32;
    for (index, numbers) in (0..).zip(nodes) {
        let parent = u32::try_from(numbers[0]).ok();
        let [_, tag, role, name, label, flags, attributes, first_run, end_run] = numbers.map(|n| n as u32);
        while let Some(closed) = open.pop_if(|top| Some(*top) != parent) {
            rows[closed as usize].end = index;
        }
        check(open.is_empty() == (index == 0) && parent.is_none() == (index == 0), "parents")?;
        if open.len() >= MAX_DEPTH {
            return Err(SnapshotError::TooDeep);
        }
        open.push(index);
        let attributes = next_attribute..next_attribute.saturating_add(attributes);
        next_attribute = attributes.end;
        let (end, flags) = (nodes.len() as u32, Flags(flags as u16));
        rows.push(Row { parent, end, tag, role, name, label, flags, attributes, runs: first_run..end_run });
    }
    Ok(rows)
}

impl Snapshot {
    /// Reads what the page collector or [`Snapshot::to_text`] wrote. A patch follows the snapshot that it
    /// changes.
    pub fn parse(text: &str) -> Result<Self, SnapshotError> {
        let mut parts = serde_json::Deserializer::from_str(text);
        let first = Self::of_columns(Columns::deserialize(&mut parts)?)?;
        let Some(mut patch) = parts.into_iter::<Columns>().next().transpose()? else { return Ok(first) };
        let copies = std::mem::take(&mut patch.copies);
        Self::of_columns(patch)?.completed(&first, rows_of(&copies, "copies")?)
    }

    fn of_columns(columns: Columns) -> Result<Self, SnapshotError> {
        if columns.version != VERSION {
            return Err(SnapshotError::Version(columns.version));
        }
        let snapshot = Self {
            rows: read_rows(rows_of(&columns.nodes, "elements")?)?,
            boxes: (rows_of(&columns.boxes, "boxes")?.iter())
                .map(|&[x, y, width, height]| Bounds { x, y, width, height })
                .collect(),
            attributes: (rows_of(&columns.attributes, "attributes")?.iter())
                .map(|&[name, value]| (name, value))
                .collect(),
            runs: (rows_of(&columns.runs, "texts")?.iter())
                .map(|&[owner, text, space]| Run { owner, text, follows_space: space != 0 })
                .collect(),
            widgets: (rows_of(&columns.widgets, "widgets")?.iter())
                .map(|&[root, kind, title]| (root, (kind, title)))
                .collect(),
            page: columns.page.into_owned(),
            symbols: columns.symbols.into_owned(),
            strings: columns.strings.into_owned(),
            pictures: columns.pictures,
        };
        snapshot.check_indices().map(|()| snapshot)
    }

    /// After this, no accessor of a node can be out of range.
    fn check_indices(&self) -> Result<(), SnapshotError> {
        let symbol = |index: u32| (index as usize) < self.symbols.len();
        let string = |index: u32| (index as usize) < self.strings.len();
        let pair = |&(name, value): &(u32, u32)| symbol(name) && string(value);
        let row_fits = |row: &Row| {
            pair(&(row.tag, row.name))
                && pair(&(row.role, row.label))
                && row.attributes.end as usize <= self.attributes.len()
                && row.runs.start <= row.runs.end
                && row.runs.end as usize <= self.runs.len()
        };
        check(self.rows.iter().all(row_fits), "elements")?;
        check(self.boxes.is_empty() || self.boxes.len() == self.len(), "boxes")?;
        check(self.attributes.iter().all(pair), "attributes")?;
        check(self.runs.iter().all(|run| (run.owner as usize) < self.len() && string(run.text)), "texts")?;
        check(self.widgets.values().all(pair), "widgets")
    }

    /// The text that [`Snapshot::parse`] reads back.
    pub fn to_text(&self) -> String {
        let numbers = |row: &Row| {
            let Row { parent, tag, role, name, label, flags, attributes, runs, .. } = row;
            let (parent, count) = (parent.unwrap_or(u32::MAX), attributes.len() as u32);
            [parent, *tag, *role, *name, *label, flags.0.into(), count, runs.start, runs.end]
                .map(|n| n as i32)
        };
        let columns = Columns {
            version: VERSION,
            page: Cow::Borrowed(&self.page),
            symbols: Cow::Borrowed(&self.symbols),
            strings: Cow::Borrowed(&self.strings),
            nodes: self.rows.iter().flat_map(numbers).collect(),
            boxes: self.boxes.iter().flat_map(|b| [b.x, b.y, b.width, b.height]).collect(),
            attributes: self.attributes.iter().flat_map(|&(name, value)| [name, value]).collect(),
            runs: self.runs.iter().flat_map(|run| [run.owner, run.text, run.follows_space.into()]).collect(),
            widgets: self.widgets.iter().flat_map(|(&root, &(kind, title))| [root, kind, title]).collect(),
            pictures: self.pictures.clone(),
            copies: Vec::new(),
        };
        serde_json::to_string(&columns).expect("strings and numbers always serialise")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::fingerprint::Fingerprint;
    use crate::fixture::{Page, seeded};
    use crate::snapshot::Snapshot;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn a_damaged_snapshot_is_refused_or_safe_to_use(
            column in prop::sample::select(&["nodes", "attributes", "runs", "copies"][..]),
            at: prop::sample::Index,
            number in prop_oneof![-2..12_i64, Just(i32::MAX.into())],
        ) {
            let page = Page::new("<ul><li id=a>One <b>two</b><button>Go</button><li><input name=q></ul>");
            let mut json: serde_json::Value = serde_json::from_str(&page.0.to_text()).unwrap();
            json["copies"] = vec![4, 5].into();
            *at.get_mut(json[column].as_array_mut().unwrap()) = number.into();
            let texts = [json.to_string(), format!("{}\n{json}", page.0.to_text())];
            for snapshot in texts.iter().filter_map(|text| Snapshot::parse(text).ok()) {
                for node in snapshot.nodes() {
                    prop_assert!(!Fingerprint::capture(&snapshot, node.id()).description().is_empty());
                }
            }
        }
    }
}
