//! Turns the chosen elements into stand-ins for a chain's broken link.

use super::Miss;
use crate::fingerprint::{Facet, Fingerprint};
use crate::locator::{Link, StandIn, TextMatch};
use crate::look_up::{LookUp, Reads};
use crate::selector::{self, BrokenLink};
use crate::snapshot::{Node, Snapshot};
use crate::verdict::NodeId;

/// The stand-ins, best first: edits of the link that is there, then new links. Filters and positions
/// after the link stay where they can: for an assertion or a read they are part of what the test checks.
/// A call that `takes_first` of several matches gets those of the same locator with `first()`.
pub(super) fn for_miss(
    snapshot: &Snapshot,
    chosen: &[NodeId],
    look_up: &LookUp,
    miss: &Miss,
    recorded: &Fingerprint,
    takes_first: bool,
) -> Vec<StandIn> {
    let Some(&first) = chosen.first() else { return Vec::new() };
    let tail = look_up.chain.0.get(miss.broken_link..).unwrap_or_default();
    let written = tail.len();
    let tail = Vec::from_iter(tail.iter().cloned().chain(takes_first.then_some(Link::Nth { index: 0 })));
    let (replaced, refinements) = tail.split_at(tail.iter().rposition(Link::selects).map_or(0, |at| at + 1));
    let request = Request { element: snapshot.node(first), chosen, look_up, miss, replaced, refinements };
    let mut stand_ins = [request.revisions(recorded), request.new_links(recorded)].concat();
    if look_up.is_check() {
        stand_ins = request.fit_for_a_check(stand_ins);
    }
    let mut distinct = Vec::new();
    for stand_in in stand_ins {
        if (!takes_first || stand_in.replaces <= written) && !distinct.contains(&stand_in) {
            distinct.push(stand_in);
        }
    }
    distinct
}

struct Request<'a> {
    /// The first of the chosen elements.
    element: Node<'a>,
    chosen: &'a [NodeId],
    look_up: &'a LookUp,
    miss: &'a Miss,
    /// The broken link, and any after it up to the one that selects the element.
    replaced: &'a [Link],
    /// The filters and positions after those.
    refinements: &'a [Link],
}

impl Request<'_> {
    fn revisions(&self, recorded: &Fingerprint) -> Vec<StandIn> {
        let Some((link, containers)) = self.replaced.split_last() else { return Vec::new() };
        let facets = [Facet::Id, Facet::Class, Facet::Attribute, Facet::Home, Facet::Ancestor];
        let old_tokens = Vec::from_iter(facets.into_iter().flat_map(|facet| recorded.values(facet)));
        let broken = BrokenLink { link, refinements: self.refinements, old_tokens: &old_tokens };
        let snapshot = self.element.snapshot();
        let revisions =
            selector::revise(snapshot, self.chosen, self.miss.within, self.look_up.dialect, &broken);
        // A list may hold one item today. What names that item would not find the next.
        let suits = |it: &StandIn| !self.is_list_of_one() || selector::is_revision(link, &it.link);
        (revisions.into_iter().filter(suits))
            .map(|it| StandIn { replaces: containers.len() + it.replaces, ..it })
            .collect()
    }

    fn is_list_of_one(&self) -> bool {
        self.look_up.list && self.chosen.len() == 1 && self.refinements.is_empty()
    }

    fn new_links(&self, recorded: &Fingerprint) -> Vec<StandIn> {
        let (snapshot, first) = (self.element.snapshot(), self.element.id());
        let (within, dialect, acts) = (self.miss.within, self.look_up.dialect, self.look_up.action.acts());
        let of_kin = || selector::write_for_kin(snapshot, first, within, dialect);
        let mut unique = if self.is_list_of_one() {
            of_kin()
        } else {
            selector::write(snapshot, self.chosen, within, dialect)
        };
        if self.look_up.is_check() && !self.look_up.list {
            let names_it = |link: &Link| match link {
                Link::Selector { selector } => selector.starts_with(['#', '[']) && !selector.contains(" >"),
                _ => true,
            };
            let at = unique.iter().position(|link| !names_it(link)).unwrap_or(unique.len());
            unique.splice(at..at, selector::write_by_surroundings(snapshot, first, within, dialect));
        }
        let kin = if self.refinements.is_empty() { Vec::new() } else { of_kin() };
        let counts_position = self.refinements.iter().any(|link| matches!(link, Link::Nth { .. }));
        // `first()` of a selector for one element would hold wherever that element has moved. A step may
        // follow its control, but a position among rows of data says how they are sorted.
        let is_in_each_row = recorded.twins > 0 && recorded.values(Facet::Row).next().is_some();
        let keeps_meaning = (acts && !is_in_each_row) || !counts_position || kin.is_empty();

        let standing_for = |links: &[Link], replaces: usize| {
            let with_values = |link: &Link| match self.replaced.last() {
                Some(old) => selector::keeping_values(snapshot, first, old, link.clone()),
                None => Some(link.clone()),
            };
            Vec::from_iter(links.iter().filter_map(with_values).map(|link| StandIn { link, replaces }))
        };
        let mut stand_ins = standing_for(&kin, self.replaced.len());
        if keeps_meaning {
            stand_ins.extend(standing_for(&unique, self.replaced.len()));
        }
        if acts && keeps_meaning && !self.refinements.is_empty() {
            stand_ins.extend(standing_for(&unique, self.replaced.len() + self.refinements.len()));
        }
        stand_ins
    }

    /// Whether the link finds nothing once the text or value that the test looks at changes.
    fn selects_by_what_is_checked(&self, link: &Link) -> bool {
        let looks_at_text = matches!(self.look_up.reads, Reads::Text | Reads::Anything);
        let own_text = self.element.text();
        selector::selected_texts(link).iter().any(|selected| {
            let TextMatch::Literal { text, .. } = selected else { return false };
            let is_expected = |expected: &TextMatch| {
                expected.matcher()(text)
                    || matches!(expected, TextMatch::Literal { text: whole, .. } if whole.contains(text))
            };
            let is_own_text = *text == own_text || self.element.own_texts().any(|own| own == text);
            (looks_at_text && is_own_text) || self.look_up.expected.iter().any(is_expected)
        })
    }

    fn fit_for_a_check(&self, stand_ins: Vec<StandIn>) -> Vec<StandIn> {
        let Some(old) = self.replaced.last() else { return stand_ins };
        let went_by_text = !selector::selected_texts(old).is_empty();
        if self.look_up.reads == Reads::Presence
            && !self.look_up.list
            && self.refinements.is_empty()
            && !went_by_text
        {
            let tied = stand_ins.first().and_then(|best| {
                let link = selector::write_with_message(self.element, old, &best.link, self.look_up.dialect)?;
                Some(StandIn { link, ..*best })
            });
            return tied.into_iter().chain(stand_ins).collect();
        }
        let (circular, sound): (Vec<_>, Vec<_>) = stand_ins.into_iter().partition(|it| {
            let is_as_before = went_by_text && selector::is_revision(old, &it.link);
            !is_as_before && self.selects_by_what_is_checked(&it.link)
        });
        if sound.is_empty() { circular } else { sound }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::locator::Chain;
    use crate::look_up::Action;

    fn links(old: &str, reads: Reads, expected: &[&str], html: &str) -> Vec<String> {
        let snapshot = Snapshot::from_html(html).unwrap();
        let chosen = snapshot.nodes().find(|node| node.attribute("want").is_some()).unwrap().id();
        let look_up = LookUp {
            chain: Link::selector(old).into(),
            action: Action::Assert,
            reads,
            expected: expected.iter().map(|text| TextMatch::literal(*text, true)).collect(),
            ..LookUp::default()
        };
        let stand_ins =
            for_miss(&snapshot, &[chosen], &look_up, &Miss::default(), &Fingerprint::default(), false);
        stand_ins.into_iter().map(|it| Chain::from(it.link).to_string()).collect()
    }

    #[test]
    fn no_stand_in_selects_by_what_the_test_asserts() {
        let links_for = |reads, expected, html| links("#it", reads, expected, html).join("\n");
        for written in [
            links_for(Reads::Text, &["Totals"], "<h2 want>Totals</h2><h2>Notes</h2>"),
            links_for(Reads::Text, &[], "<h2 want title=Totals>Totals</h2><h2>Notes</h2>"),
            links_for(Reads::Attribute, &["/Totals"], "<a want href=/Totals></a><a></a>"),
        ] {
            assert!(!written.is_empty() && !written.contains("Totals"), "{written}");
        }
    }

    #[test]
    fn a_check_stays_tied_to_its_label_value_or_message() {
        let fields = "<div class=field><label>Street</label></div>
            <div class=field><label>Town</label><p class=error want>Fill in</p></div>";
        let sums = "<dl><dt>Tax<dd>5<dt>Price<dd class=big want>55</dl>";
        for (old, reads, html, best) in [
            ("#town-error", Reads::Text, fields, r#"div.field:has(:text-is("Town")) p.error"#),
            ("#price", Reads::Text, sums, r#"dt:text-is("Price") + dd"#),
            ("#sync-ok", Reads::Presence, "<p id=banner want>Synced</p>", r#"#banner:has-text("Synced")"#),
            ("#sync-ok", Reads::Presence, "<p id=app-sync-ok want>Synced</p>", "#app-sync-ok"),
        ] {
            assert_eq!(links(old, reads, &[], html)[0], best);
        }
        let all = links("a.get[href='/a.pdf']", Reads::Presence, &[], "<a id=x href=/a.pdf want>Get</a>");
        assert!(all.len() > 1 && all.iter().all(|link| link.contains("/a.pdf")), "{all:?}");
    }
}
