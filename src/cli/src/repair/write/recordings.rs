//! Moves recordings to the new selector, so that it can heal without a green run first.

use std::collections::{HashMap, HashSet};

use self_heal_core::locator::{Chain, Link};
use self_heal_core::redact::without_ids;
use self_heal_core::scope::{identity_of, locator_key, witness_of};
use self_heal_core::store::{CaseId, Cue, Entry, EntryKey, RegistryFile};

use crate::repair::record::{Proof, Repair};

/// The key's locator with `new` in the place of the links `old`, if it has them.
fn relocated(locator: &str, old: &Chain, new: &Chain) -> Option<String> {
    if locator == locator_key(old) {
        return Some(locator_key(new));
    }
    let dotted = |chain: &Chain| format!(".{}.", without_ids(&chain.calls()));
    let whole = format!(".{locator}.");
    let (before, after) = whole.split_once(&dotted(old))?;
    let changed = [before, &dotted(new), after].concat();
    Some(changed[1..changed.len() - 1].to_owned())
}

/// Whether the key's locator goes through these links.
pub fn mentions(key: &EntryKey, links: &Chain) -> bool {
    relocated(&key.locator, links, &Chain::default()).is_some()
}

/// The entry with only these of its call sites.
fn with_sites(entry: &Entry, sites: &[usize]) -> Entry {
    fn picked<T: Clone>(all: &[T], sites: &[usize]) -> Vec<T> {
        let sites = sites.iter().filter(|&&site| site < all.len());
        sites.map(|&site| all[site].clone()).collect()
    }
    Entry {
        sites: picked(&entry.sites, sites),
        calls: picked(&entry.calls, sites),
        effects: picked(&entry.effects, sites),
        waits: (0..sites.len()).filter(|at| entry.waits.contains(&sites[*at])).collect(),
        ..entry.clone()
    }
}

/// The sign that an absence check's new locator is alive, if that is only a selector.
fn cue_of(link: &Link, key: &EntryKey) -> Option<Cue> {
    let Link::Selector { selector } = link else { return None };
    (*selector == key.locator).then(|| Cue { selector: selector.clone(), text: String::new() })
}

impl Repair {
    /// The test files whose recordings move.
    pub fn recorded_files(&self) -> impl Iterator<Item = &str> {
        self.proof.iter().flat_map(|proof| &proof.followers).map(|test| test.file.as_str())
    }

    /// Files the recordings of the repaired tests under the new selector.
    pub fn move_recordings(&self, registry: &mut RegistryFile) {
        let Some(Proof { replaced, stand_in, followers, old_stays_in_use, .. }) = &self.proof else { return };
        let members = || self.cases.iter().filter(|member| member.test_ref.file == registry.file);
        let tests = followers.iter().filter(|test| test.file == registry.file).map(|test| test.title.clone());
        let tests: HashSet<String> = tests.chain(members().map(|member| member.key.test.clone())).collect();
        let ids: HashSet<CaseId> = members().map(|member| member.id.clone()).collect();

        let recorded = registry.entries.iter().flat_map(|entry| &entry.found);
        let names_in_use: HashSet<String> = recorded.filter_map(|it| it.same_as.clone()).collect();

        let (mut moved, mut witnesses) = (Vec::new(), HashMap::new());
        registry.entries.retain_mut(|entry| {
            let locator = relocated(&entry.key.locator, replaced, &stand_in.link.clone().into());
            let Some(locator) = locator.filter(|_| tests.contains(&entry.key.test)) else { return true };
            // One selector may find different elements at different call sites, of which only some change.
            let is_repaired = |index: &usize| ids.contains(&CaseId::of(&registry.file, &entry.key, *index));
            let (ours, others): (Vec<_>, Vec<_>) =
                (0..entry.sites.len()).partition(|&site| entry.sites[site].iter().flatten().any(is_repaired));
            let is_split = !ours.is_empty() && !others.is_empty();
            let mut copy = if is_split { with_sites(entry, &ours) } else { entry.clone() };
            copy.key.locator = locator;
            if is_split {
                *entry = with_sites(entry, &others);
            } else {
                witnesses.insert(witness_of(&entry.key), witness_of(&copy.key));
            }
            for recorded in &mut copy.found {
                // Other recordings of the same element know it by a name that its old locator gave.
                let name = identity_of(&entry.key, recorded);
                recorded.same_as = names_in_use.contains(&name).then_some(name);
                recorded.ids.take_if(|_| !copy.key.locator.contains("‹id›"));
                if let Some(witness) = &mut recorded.witness {
                    witness.cue = cue_of(&stand_in.link, &copy.key);
                }
            }
            moved.push(copy);
            is_split || *old_stays_in_use
        });
        for entry in moved {
            if registry.entry(&entry.key).is_none() {
                registry.put(entry);
            }
        }
        let repaired = registry.entries.iter_mut().filter(|entry| tests.contains(&entry.key.test));
        for witness in repaired.flat_map(|entry| &mut entry.found).filter_map(|it| it.witness.as_mut()) {
            witness.at = witnesses.get(&witness.at).unwrap_or(&witness.at).clone();
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_moved_key_is_the_one_that_a_test_run_would_make(texts in prop::array::uniform3(r#"[a.'"\\()é]{1,5}( 12345)?"#), at in 0..2_usize) {
            let [old, new, other] = texts.map(Link::selector);
            prop_assume!(locator_key(&old.clone().into()) != locator_key(&other.clone().into()));
            let key_with = |link: &Link| {
                let mut links = vec![other.clone()];
                links.insert(at, link.clone());
                locator_key(&Chain(links))
            };
            prop_assert_eq!(relocated(&key_with(&old), &old.clone().into(), &new.clone().into()), Some(key_with(&new)));
        }
    }

    #[test]
    fn a_key_follows_the_link_wherever_it_stands_in_the_chain() {
        let (old, new) = (Link::selector("#a").into(), Link::selector("#b").into());
        for (before, after) in [
            ("#a", Some("#b")),
            ("locator('#a').first()", Some("locator('#b').first()")),
            ("getByText('‹typed 1›').locator('#a')", Some("getByText('‹typed 1›').locator('#b')")),
            ("#ab", None),
            ("locator('#a b').first()", None),
        ] {
            assert_eq!(relocated(before, &old, &new).as_deref(), after, "{before}");
        }
    }
}
