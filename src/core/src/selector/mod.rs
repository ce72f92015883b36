//! Writes the most stable selectors for the elements that a heal chose.
//!
//! Uniqueness is judged on the snapshot, in a bounded number of passes over it. A snapshot leaves
//! out a few things that a browser sees, such as typed text, so callers try a link before they use it.

mod checks;
mod evaluate;
mod get_by;
mod hooks;
mod position;
mod revise;
mod scoped;
mod search;
mod step;
mod syntax;
#[cfg(test)]
mod tests;

pub use self::checks::{selected_texts, write_by_surroundings, write_with_message};
pub use self::evaluate::matches;
pub use self::revise::{BrokenLink, as_css, is_revision, keeping_values, revise, split_at_has};
use self::search::Search;
use crate::locator::{Dialect, Link};
use crate::snapshot::{Node, Snapshot};
use crate::verdict::NodeId;

/// What a selector relies on, from what lasts longest to what breaks first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Basis {
    GetByTestId,
    TestId,
    Id,
    Role,
    Label,
    FieldName,
    /// A placeholder, `alt` or `title`.
    Hint,
    Attribute,
    /// The text on a control.
    Caption,
    Class,
    /// Another basis, inside a row, card or dialog.
    Scoped,
    /// A value that may count rows, and so move to another row on a re-sort.
    Numbered,
    /// Text that the page may change, and that the test may be about to check.
    Content,
    /// A tag or a role, and nothing else.
    Kind,
    Position,
}

/// A link, with all that it matches in document order.
struct Written<'a> {
    basis: Basis,
    link: Link,
    matches: Vec<Node<'a>>,
}

/// Links that each match exactly `nodes`, when used inside `within` or else on the whole document.
///
/// The most stable comes first and a positional path last. None is built on masked text. The result
/// is empty if the dialect cannot reach the nodes, or if no rule describes the list.
pub fn write(snapshot: &Snapshot, nodes: &[NodeId], within: Option<NodeId>, dialect: Dialect) -> Vec<Link> {
    let mut ids = nodes.to_vec();
    ids.sort_unstable();
    ids.dedup();
    let Some(search) = Search::new(snapshot, &ids, within, dialect) else { return Vec::new() };
    let mut written = unscoped(&search);
    written.retain(|candidate| candidate.matches == search.wanted);
    // A lone `button` is the only one by chance; after a change it would be another button.
    written.retain(|candidate| {
        candidate.basis != Basis::Kind || search.is_list() || is_landmark(search.first())
    });
    if written.iter().all(|candidate| candidate.basis > Basis::Scoped) {
        written.extend(scoped::write(&search));
    }
    written.extend(position::write(&search));
    best_of_each_basis(written)
}

/// Links that match `node` and its like, so that a following `nth()` or `filter()` can stay.
pub fn write_for_kin(
    snapshot: &Snapshot,
    node: NodeId,
    within: Option<NodeId>,
    dialect: Dialect,
) -> Vec<Link> {
    let Some(search) = Search::new(snapshot, &[node], within, dialect) else { return Vec::new() };
    let node = search.first();
    let mut written = unscoped(&search);
    written.extend(scoped::siblings(&search));
    written.retain(|Written { matches, .. }| {
        matches.contains(&node) && matches.iter().all(|other| other.tag() == node.tag())
    });
    let (shared, mut alone): (Vec<_>, Vec<_>) = written.into_iter().partition(|kin| kin.matches.len() > 1);
    // A list may hold one item today. What names that item would not find the next.
    alone.retain(|kin| {
        matches!(kin.basis, Basis::GetByTestId | Basis::TestId | Basis::Class | Basis::Scoped | Basis::Kind)
    });
    [best_of_each_basis(shared), best_of_each_basis(alone)].concat()
}

fn unscoped<'a>(search: &Search<'a>) -> Vec<Written<'a>> {
    let mut written = get_by::write(search);
    for (basis, step) in hooks::shared(search) {
        // `getByText` says the same more plainly.
        if !(search.dialect == Dialect::Playwright && step.reads_text()) {
            written.push(search.written(basis, &syntax::step(&step, search.dialect), search.matches(&step)));
        }
    }
    written
}

/// Whether a page has one such element by design.
fn is_landmark(node: Node) -> bool {
    const ROLES: &str = "main banner contentinfo navigation search dialog alertdialog";
    ROLES.split(' ').any(|role| role == node.role()) || matches!(node.tag(), "html" | "body" | "h1")
}

fn best_of_each_basis(mut written: Vec<Written>) -> Vec<Link> {
    written.sort_by_key(|candidate| candidate.basis);
    written.dedup_by_key(|candidate| candidate.basis);
    let mut links = Vec::new();
    for Written { link, .. } in written {
        if !links.contains(&link) {
            links.push(link);
        }
    }
    links
}
