//! The gate: turns the matcher's ranking into a verdict. Rules only ever demote.

mod conditions;
mod demands;
mod markup;
mod members;
mod rules;
#[cfg(test)]
mod tests;
mod usage;
mod verdict;

pub use self::conditions::dropped_condition;
use self::rules::Pairing;
pub use self::rules::kept::keeping_expectations;
use crate::fingerprint::Fingerprint;
use crate::look_up::{Action, LookUp, Reads};
use crate::matching::{Ranking, Readings, Search, Weights};
use crate::snapshot::{Node, Snapshot};
use crate::verdict::{NodeId, Ruling, Thresholds, Verdict};

/// In log-odds, how much less likely "it is gone" is while the test's own selector finds several elements.
const STILL_SELECTED: f64 = 2.5;

/// The options that decide a verdict.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    /// The lowest scores of the bands that heal.
    pub thresholds: Thresholds,
    /// How much each signal counts.
    pub weights: Weights,
    /// Whether boxes and pictures count as evidence.
    pub visual: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { thresholds: Thresholds::default(), weights: Weights::default(), visual: true }
    }
}

/// The links of a chain that still work. What they name has been judged with their element.
#[derive(Debug, Clone, Copy)]
pub struct Prefix {
    /// How many they are.
    pub links: usize,
    /// Their element, inside which all candidates lie.
    pub found: NodeId,
}

/// Which element of this page, if any, may stand in for the recorded one?
#[derive(Debug, Clone, Copy)]
pub struct Question<'a> {
    /// What the green run recorded.
    pub fingerprint: &'a Fingerprint,
    /// The page now.
    pub snapshot: &'a Snapshot,
    /// What the test asks for.
    pub look_up: &'a LookUp,
    /// The options.
    pub settings: &'a Settings,
    /// The start of the chain, if that still finds one element.
    pub within: Option<Prefix>,
    /// What the selector matches now, when that is several elements and one is wanted.
    pub several: &'a [NodeId],
    /// Elements that this test used as another recorded element, or that a person rejected.
    pub taken: &'a [NodeId],
}

impl<'a> Question<'a> {
    /// A question about the whole page.
    pub fn new(
        fingerprint: &'a Fingerprint,
        snapshot: &'a Snapshot,
        look_up: &'a LookUp,
        settings: &'a Settings,
    ) -> Self {
        Self { fingerprint, snapshot, look_up, settings, within: None, several: &[], taken: &[] }
    }

    /// The element that the working prefix of the chain found.
    fn container(&self) -> Option<Node<'a>> {
        self.snapshot.get(self.within?.found)
    }

    fn is_within(&self, node: Node) -> bool {
        self.within.is_none() || self.container().is_some_and(|it| it != node && it.contains(node))
    }

    fn is_taken(&self, node: Node) -> bool {
        let unit = crate::fingerprint::kind::unit;
        let mut taken = self.taken.iter().filter_map(|id| self.snapshot.get(*id));
        taken.any(|it| it == node || ((it.contains(node) || node.contains(it)) && unit(it) == unit(node)))
    }

    /// Taken elements and those outside `within` stay in the line-up, so that rarity and twins are
    /// counted as on the green run.
    fn rank(&self, required: &[NodeId]) -> Ranking<'a> {
        let search = Search::new(self.fingerprint, self.look_up, self.settings.visual);
        let shows = |node: Node| node.is_visible() || !self.look_up.needs_visible;
        let mut required = [required, &self.several[..self.several.len().min(40)]].concat();
        if self.within.is_some() {
            let inside = |node: Node| shows(node) && self.is_within(node);
            required.extend(Ranking::shortlist(&search, self.snapshot, inside));
        }
        let mut ranking = Ranking::new(search, self.snapshot, &self.settings.weights, shows, &required);
        if !self.several.is_empty() {
            ranking.contenders.retain(|it| self.several.contains(&it.node.id()));
            ranking.contenders.iter_mut().for_each(|it| it.lead += STILL_SELECTED);
        }
        ranking
    }

    fn contenders(&self) -> Ranking<'a> {
        let mut ranking = self.rank(&[]);
        ranking.contenders.retain(|it| self.is_within(it.node) && !self.is_taken(it.node));
        if self.look_up.action == Action::Click && self.fingerprint.list.is_none() {
            ranking.prefer_controls();
        }
        ranking
    }
}

/// Finds the recorded element, or says why nothing may stand in for it.
pub fn decide(question: &Question) -> Verdict {
    verdict::on_best(question, question.contenders())
}

/// Judges an element that a model picked. Every rule that refuses applies; the score does not.
pub fn vet(question: &Question, pick: NodeId) -> Verdict {
    verdict::on_pick(question, question.rank(&[pick]), pick)
}

/// Why an element that was healed earlier no longer has the text, state, role or label that the locator
/// itself demands, if it does not. How well it matches the fingerprint plays no part.
pub fn unmet_demand(question: &Question, node: NodeId) -> Option<Ruling> {
    on_healed(question, &[node], rules::on_demands)
}

/// Why elements that were healed earlier may not pass this check, if they may not. Beside what the locator
/// demands, they must be as recorded and their lost tokens explained. It is not for absence checks, which
/// must go on seeing an element that stays in another state.
pub fn unmet_check(question: &Question, nodes: &[NodeId]) -> Option<Ruling> {
    on_healed(question, nodes, rules::on_check)
}

fn on_healed(question: &Question, nodes: &[NodeId], judge: fn(&Pairing) -> Option<Ruling>) -> Option<Ruling> {
    let members: Vec<_> = nodes.iter().filter_map(|id| question.snapshot.get(*id)).collect();
    let ranking = question.rank(nodes.get(..1)?);
    let contender = ranking.contenders.iter().find(|it| it.node.id() == nodes[0])?;
    judge(&Pairing::new(question, &ranking, contender, Some(&members)))
}

/// Whether a recording still describes these very elements, so that a green run can leave it alone.
pub fn still_matches(
    fingerprint: &Fingerprint,
    snapshot: &Snapshot,
    nodes: &[NodeId],
    settings: &Settings,
) -> bool {
    let Some(&first) = nodes.first().filter(|id| snapshot.get(**id).is_some()) else { return false };
    let look_up = LookUp {
        action: Action::Read,
        reads: Reads::Text,
        list: fingerprint.list.is_some(),
        ..LookUp::default()
    };
    // Whether it is in the recorded state is another matter: green runs learn what varies.
    let identity = fingerprint.without_perceived();
    let question = Question::new(&identity, snapshot, &look_up, settings);
    let mut ranking = question.rank(&[first]);
    // The selector found this very element, so its wrappers are no rivals.
    let whole = ranking.contenders.iter().find(|it| it.node.id() == first).map(|it| it.whole);
    ranking.contenders.retain(|it| Some(it.whole) != whole || it.node.id() == first);
    let verdict = verdict::on_best(&question, ranking);
    let is_current = verdict.rulings.iter().all(|ruling| rules::is_no_sign_of_age(&ruling.rule));
    let is_found = verdict.candidates.first().is_some_and(|best| nodes.contains(&best.node));
    let is_whole = fingerprint.list.is_none() || verdict.chosen == nodes;
    let is_same_platform = fingerprint.page.platform_version == snapshot.page().platform_version;
    let recapture = || match fingerprint.list {
        Some(_) => Fingerprint::capture_list(snapshot, nodes),
        None => Fingerprint::capture(snapshot, first),
    };
    (is_current && is_found && is_whole && is_same_platform && verdict.score.0 >= settings.thresholds.high)
        || fingerprint.is_same_apart_from_layout(&recapture())
}

/// The evidence for one element, as calibration needs it.
#[derive(Debug, Clone)]
pub struct Weighed {
    /// The element.
    pub node: NodeId,
    /// The same for a control and its wrappers.
    pub unit: NodeId,
    /// What each signal saw.
    pub readings: Readings,
}

/// The evidence for every element that [`decide`] would consider.
pub fn evidence(question: &Question) -> Vec<Weighed> {
    let ranking = question.contenders();
    let contenders =
        ranking.contenders.iter().filter(|it| verdict::disqualification(question, &ranking, it).is_none());
    contenders.map(|it| Weighed { node: it.node.id(), unit: it.whole.id(), readings: it.readings }).collect()
}
