//! Which elements a heal would use: one, or those of its list that the locator's filters let through.

use super::demands::{Demand, Place, branches, demands};
use super::markup::{Named, losses};
use super::{Question, rules};
use crate::fingerprint::list::ListShape;
use crate::fingerprint::perceived::tokens::tokens;
use crate::locator::parts::Requirement;
use crate::locator::{Chain, Link};
use crate::matching::{Contender, list};
use crate::snapshot::Node;
use crate::wording::identifier_words;

type Filter<'c> = Box<dyn Fn(Node) -> bool + 'c>;

/// Whether `node` meets a demand, where a name may have gained a prefix or another spelling.
fn meets(node: Node, demand: &Demand) -> bool {
    let has = |named: &Named| {
        named.is_on(node) || tokens(node).any(|it| identifier_words(it.text).ends_with(&named.words()))
    };
    Named::all(demand).iter().all(has)
        && demand.text().is_none_or(|wanted| rules::says(node, &wanted))
        && demand.role().is_none_or(|role| node.role() == role)
        && !matches!(&demand.requirement, Requirement::Tag(tag) if tag != node.tag())
}

/// Tells the elements inside which `chain` finds something.
fn holding(chain: &Chain) -> impl Fn(Node) -> bool + use<> {
    let branches = branches(chain);
    let is_found = move |part: Node| {
        branches.iter().any(|all| all.iter().filter(|it| it.place == Place::Own).all(|it| meets(part, it)))
    };
    move |node| node.descendants().any(&is_found)
}

/// A test for each filter at the chain's end that `best` passes. One that it fails has changed, or was misread.
fn filters<'c>(chain: &'c Chain, best: Node) -> Vec<Filter<'c>> {
    let of_link = |link: &'c Link| -> Option<Filter> {
        match link {
            Link::Visible { visible } => Some(Box::new(|node| node.is_visible() == *visible)),
            Link::Has { chain } => Some(Box::new(holding(chain))),
            Link::HasNot { chain } => {
                let holds = holding(chain);
                Some(Box::new(move |node| !holds(node)))
            }
            _ => None,
        }
    };
    let mut filters = Vec::from_iter(chain.0.iter().rev().take_while(|it| !it.selects()).filter_map(of_link));
    filters.push(Box::new(rules::text_filter(chain)));
    filters.retain(|passes| passes(best));
    filters
}

/// The elements that a heal onto `best` would use. `None` for a list that cannot be made whole.
pub(super) fn members<'a>(question: &Question, best: &Contender<'a>) -> Option<Vec<Node<'a>>> {
    let Some(shape) = &question.fingerprint.list else { return Some(vec![best.node]) };
    let chain = &question.look_up.chain;
    let filters = filters(chain, best.node);
    let is_allowed = |node: Node| question.is_within(node) && filters.iter().all(|passes| passes(node));
    list::members(shape, best.node, is_allowed).or_else(|| {
        // The items were picked out by a token and now are by the one in its place, or by a filter alone.
        let lost = losses(question, best.node);
        let successor = lost.iter().filter_map(|it| it.successor).find(|(bearer, _)| *bearer == best.node);
        let own = demands(chain).filter(|it| it.place == Place::Own).flat_map(|it| Named::all(&it));
        let own = Vec::from_iter(own);
        let has_filter = chain.0.last().is_some_and(|it| !it.selects() && !matches!(it, Link::Nth { .. }));
        let is_member = |node: Node| match successor {
            Some((_, mark)) => tokens(node).any(|it| it == mark),
            None => has_filter && own.iter().all(|it| it.is_on(node)),
        };
        let whole = ListShape { whole: true, ..shape.clone() };
        let members = list::members(&whole, best.node, |node| is_allowed(node) && is_member(node));
        members.filter(|members| members.contains(&best.node))
    })
}

#[cfg(test)]
mod tests {
    use crate::fixture::Case;
    use crate::locator::{Chain, Link};

    #[test]
    fn a_list_that_a_filter_picked_is_picked_so_again() {
        let page = |prefix: &str, wanted: [&str; 2]| {
            let [plain, flagged] = wanted;
            format!(
                "<ul class={prefix}shelf><li {plain}>Mug<li {flagged}>Jug <b class={prefix}sold>Sold</b>\
                 <li {plain}>Bowl<li {flagged}>Vase <b class={prefix}sold>Sold</b></ul>"
            )
        };
        let sold = || Chain::from(Link::selector(".sold"));
        for (filter, wanted) in [
            (Link::Has { chain: sold() }, ["", "it"]),
            (Link::HasNot { chain: sold() }, ["it", ""]),
            (Link::Visible { visible: true }, ["it", "hidden"]),
        ] {
            let case = Case::new("", page("", wanted), page("k-", wanted)).counting();
            let case = case.with(|it| it.chain = Chain(vec![Link::selector(".shelf li"), filter.clone()]));
            assert_eq!(case.verdict().chosen, case.answer(), "{filter:?}");
        }
    }
}
