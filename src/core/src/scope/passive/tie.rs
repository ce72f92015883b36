//! Chooses, on a green run, the element and the witness of each absence check and probe.

use super::{PageSeen, Passive, tie_of, witness_of};
use crate::fingerprint::Fingerprint;
use crate::locator::{Chain, Link};
use crate::look_up::Action;
use crate::policy;
use crate::scope::Scope;
use crate::snapshot::{Node, Snapshot, is_masked};
use crate::store::{Cue, Entry, Recorded, Subject, Witness};
use crate::verdict::NodeId;

/// What shows without a snapshot that a locator of one link still finds `node`.
fn cue_for(chain: &Chain, node: Node) -> Option<Cue> {
    let attribute = |name: &str| Some(format!("[{name}={}]", serde_json::json!(node.attribute(name)?)));
    let cue = match chain.0.as_slice() {
        [Link::Selector { selector }] => Cue { selector: selector.clone(), text: String::new() },
        [Link::TestId { .. }] => Cue { selector: attribute(node.test_id()?.0)?, text: String::new() },
        [link @ (Link::Role { .. } | Link::Text { .. })] => {
            let attributes: String = ["role", "aria-label"].into_iter().filter_map(attribute).collect();
            let is_by_text =
                !matches!(link, Link::Role { name: None, .. }) && attribute("aria-label").is_none();
            let text = if is_by_text { node.texts().next()?.1.to_owned() } else { String::new() };
            Cue { selector: format!("{}{attributes}", node.tag()), text }
        }
        _ => return None,
    };
    (!is_masked(&cue.selector) && !is_masked(&cue.text)).then_some(cue)
}

/// A text that the page must show for `node` to be there, if it has a steady one.
fn telltale(node: Node) -> Option<String> {
    let is_steady = |text: &&str| !is_masked(text) && !text.contains(|c: char| c.is_ascii_digit());
    let shown = node.texts().filter(|(owner, _)| owner.is_visible()).map(|(_, text)| text);
    shown.filter(is_steady).find(|text| text.len() <= 60).map(str::to_owned)
}

impl Scope {
    /// What a passed test's absence checks and probes are to be filed as.
    pub(in crate::scope) fn passive_entries_to_save(&self) -> impl Iterator<Item = Entry> {
        self.passives.iter().filter_map(|(key, passive)| {
            let stored = self.entry(key).or_else(|| self.unused_entry_for(key));
            let has_its_witness = stored.and_then(tie_of).is_some_and(|tie| {
                tie.at == witness_of(key) || self.pages.iter().any(|page| page.witness == tie.at)
            });
            let found = self.tie(passive).filter(|_| !has_its_witness || self.is_outdated(passive));
            let has_seen_all = self.unseen_steps == 0;
            let sites = match (&found, stored) {
                (Some(_), _) => vec![vec![Some(0)]],
                (None, Some(_)) if has_its_witness => return None,
                (None, Some(stored)) if stored.found.is_empty() && !stored.sites.is_empty() => return None,
                // A test that healed has not shown that the locator finds nothing anywhere.
                _ if !self.incidents.is_empty() => return None,
                // No sites ask the next green run to see the page at every step.
                _ => Vec::from_iter(has_seen_all.then(|| vec![None])),
            };
            Some(Entry { key: key.clone(), sites, found: found.into_iter().collect(), ..Entry::default() })
        })
    }

    fn is_outdated(&self, passive: &Passive) -> bool {
        let Some((_, stored)) = &passive.used.recalled else { return true };
        let is_witness = |page: &&PageSeen| stored.witness.as_ref().is_some_and(|it| it.at == page.witness);
        let sightings = self.pages.iter().filter(is_witness).filter_map(|page| self.shown_on(passive, page));
        let fits: Vec<bool> = (sightings.zip(std::iter::repeat(stored.fingerprint())))
            .map(|((snapshot, nodes), old)| {
                old.is_some_and(|it| policy::still_matches(it, snapshot, &nodes, &self.settings))
            })
            .collect();
        !fits.is_empty() && !fits.contains(&true)
    }

    fn shown_on<'p>(&self, passive: &Passive, page: &'p PageSeen) -> Option<(&'p Snapshot, Vec<NodeId>)> {
        let snapshot = page.snapshot.as_deref()?;
        let found = self.finds(&passive.used, usize::MAX, page)?;
        let shown: Vec<_> = found.into_iter().filter(|node| node.is_visible()).map(Node::id).collect();
        (!shown.is_empty()).then_some((snapshot, shown))
    }

    /// Records the element that the locator finds at the look-up that will be cheapest to check.
    fn tie(&self, passive: &Passive) -> Option<Recorded> {
        let (key, own) = (&passive.used.key, witness_of(&passive.used.key));
        let mut pages: Vec<_> = self.pages.iter().collect();
        pages.sort_by_key(|page| {
            let is_free = if page.witness == own { passive.has_found } else { page.locator == key.locator };
            // A probe that found it is its own best witness, since the test may skip the rest when it does not.
            let is_second_best = (page.witness == own) != passive.has_found;
            (!is_free, is_second_best, page.at.0 > passive.at.0, page.at.0.abs_diff(passive.at.0))
        });
        let (page, (snapshot, nodes)) =
            pages.into_iter().find_map(|it| Some((it, self.shown_on(passive, it)?)))?;
        let fingerprint = match nodes.as_slice() {
            [node] => Fingerprint::capture(snapshot, *node),
            all => Fingerprint::capture_list(snapshot, all),
        };
        let (node, look_up) = (snapshot.node(nodes[0]), self.redacted(&passive.used));
        let was_found = passive.has_found && look_up.action == Action::Read;
        let stays = was_found
            || passive.after.as_deref().is_none_or(|after| {
                let verdict =
                    policy::decide(&policy::Question::new(&fingerprint, after, &look_up, &self.settings));
                verdict.chosen.first().is_some_and(|&it| after.node(it).is_visible())
            });
        let witness = Witness {
            at: page.witness.clone(),
            cue: cue_for(&look_up.chain, node),
            telltale: telltale(node),
            stays,
            found: was_found,
        };
        Some(Recorded {
            witness: Some(witness),
            ..Recorded::of(String::new(), Subject::Fingerprint(Box::new(fingerprint)))
        })
    }
}
