//! Bands, reasons and the sentence that explains them.

use super::Question;
use super::members::members;
use super::rules::{self, Objection, Pairing};
use crate::matching::{Contender, Ranking};
use crate::snapshot::Node;
use crate::verdict::{Band, NodeId, Reason, Ruling, Score, Tier, Verdict};

const CANDIDATES_SHOWN: usize = 3;
/// With less of a lead over "it is gone", a candidate is not worth a rule's words.
const PLAUSIBLE: f64 = -2.0;

/// This far behind the leader, a candidate does not change its score.
const NEGLIGIBLE: f64 = 7.0;

/// What was decided about one contender, before it is put into words.
struct Assessment {
    band: Band,
    refusal: Option<(Reason, String)>,
    objections: Vec<Objection>,
}

impl Assessment {
    fn refused(band: Band, reason: Reason, why: String) -> Self {
        Self { band, refusal: Some((reason, why)), objections: Vec::new() }
    }

    /// `self`, demoted by what the rules found.
    fn limited_by(self, objections: Vec<Objection>) -> Self {
        let band = objections.iter().map(|it| it.ruling.limit).fold(self.band, Band::min);
        let first = |limit: Band| {
            let objection = objections.iter().find(|it| it.ruling.limit == limit)?;
            Some((objection.reason?, objection.ruling.detail.clone()))
        };
        // Only an element that is very likely the recorded one is worth proposing.
        let refusal = first(Band::Fail).or(self.refusal).or_else(|| first(Band::Low));
        Self { band, refusal, objections }
    }

    /// What a person must answer, unless the candidate is refused. A proposal's question outranks a trial's.
    fn question(&self) -> Option<String> {
        let is_open = self.refusal.as_ref().is_none_or(|(reason, _)| *reason == Reason::NeedsReview);
        let asking = self.objections.iter().filter(|it| is_open && it.question.is_some());
        asking.min_by_key(|it| it.ruling.limit)?.question.clone()
    }
}

fn by_score(question: &Question, ranking: &Ranking, best: &Contender) -> Assessment {
    let (Score(score), thresholds) = (ranking.score(best), question.settings.thresholds);
    let (recorded, found) = (question.fingerprint.description(), ranking.portrait(best).description());
    match ranking.contenders.get(1).filter(|second| second.lead > 0.0) {
        _ if score >= thresholds.high => {
            Assessment { band: Band::High, refusal: None, objections: Vec::new() }
        }
        _ if score >= thresholds.mid => Assessment { band: Band::Mid, refusal: None, objections: Vec::new() },
        Some(second) => {
            let other = ranking.portrait(second).description();
            Assessment::refused(
                Band::Low,
                Reason::AmbiguousCandidates,
                format!("{found} and {other} are about equally like {recorded}"),
            )
        }
        None if best.lead > PLAUSIBLE => {
            let why = format!("the best candidate for {recorded}, {found}, scores only {score:.2}");
            Assessment::refused(Band::Low, Reason::LowConfidence, why)
        }
        None => gone(question),
    }
}

fn gone(question: &Question) -> Assessment {
    let why =
        format!("{} is gone: nothing on the page is enough like it", question.fingerprint.description());
    Assessment::refused(Band::Fail, Reason::AllTiersMissed, why)
}

fn put_into_words(
    question: &Question,
    ranking: &Ranking,
    assessment: Assessment,
    members: Option<Vec<Node>>,
) -> Verdict {
    let asked = assessment.question();
    let Assessment { band, refusal, objections } = assessment;
    let is_chosen = band.heals() || asked.is_some();
    let candidates: Vec<_> =
        ranking.contenders.iter().take(CANDIDATES_SHOWN).map(|it| ranking.candidate(it)).collect();
    let rulings: Vec<Ruling> = objections.into_iter().map(|it| it.ruling).collect();
    let healed = || {
        let (recorded, found) = (question.fingerprint.description(), &candidates[0].description);
        let flag = rulings.first().map(|ruling| format!("; flagged because {}", ruling.detail));
        match members.as_ref().filter(|_| question.fingerprint.list.is_some()) {
            Some(members) => format!("found the {recorded} again, now with {}", members.len()),
            None if recorded.starts_with(found) => {
                format!("found {recorded} again{}", flag.unwrap_or_default())
            }
            None => format!("found {recorded} again as {found}{}", flag.unwrap_or_default()),
        }
    };
    let (reason, explanation) = refusal.map_or_else(|| (None, healed()), |(reason, why)| (Some(reason), why));
    let best = ranking.contenders.first().filter(|_| is_chosen);
    Verdict {
        band,
        score: candidates.first().map(|it| it.score).unwrap_or_default(),
        tier: best.map_or(Tier::Failed, |best| ranking.tier(best)),
        chosen: members.filter(|_| is_chosen).into_iter().flatten().map(Node::id).collect(),
        candidates,
        rulings,
        reason,
        explanation,
        question: asked,
    }
}

pub(super) fn disqualification(
    question: &Question,
    ranking: &Ranking,
    contender: &Contender,
) -> Option<Objection> {
    rules::disqualification(&Pairing::new(question, ranking, contender, None))
}

/// Drops the contenders that cannot be the element, unless that leaves none worth a verdict.
fn disqualify(question: &Question, ranking: &mut Ranking) -> Option<Objection> {
    let (mut dropped, mut leader) = (Vec::new(), None::<&Contender>);
    for contender in &ranking.contenders {
        if contender.lead < leader.map_or(PLAUSIBLE, |leader| leader.lead - NEGLIGIBLE) {
            break;
        }
        let Some(objection) = disqualification(question, ranking, contender) else {
            leader = leader.or(Some(contender));
            continue;
        };
        // It still has the recorded id, so it is the element, and the rule's refusal is the verdict.
        let has_its_id = ["test-id", "id"].iter().any(|signal| contender.reading(signal).support > 0.9);
        if leader.is_none() && has_its_id && objection.ruling.rule != "row-gone" {
            return None;
        }
        dropped.push((contender.node, objection.ruling.rule));
    }
    let (leader, top) = (leader?, &ranking.contenders[0]);
    let is_outscored = !top.is_one_with(leader) && dropped[0].1 != "row-gone";
    let flag = is_outscored.then(|| rules::outscored(&ranking.portrait(top).description()));
    ranking.contenders.retain(|it| dropped.iter().all(|(node, _)| *node != it.node));
    flag
}

/// The verdict on the best contender.
pub(super) fn on_best(question: &Question, mut ranking: Ranking) -> Verdict {
    let outscored = disqualify(question, &mut ranking);
    ranking.merge_wrappers();
    let Some(best) = ranking.contenders.first().cloned() else {
        let assessment = gone(question).limited_by(rules::on_page(question, None));
        return put_into_words(question, &ranking, assessment, None);
    };
    let members = members(question, &best);
    if question.fingerprint.list.is_some() {
        let is_fellow = |it: &Contender| {
            members.iter().flatten().any(|member| it.unit.contains(*member) || member.contains(it.node))
        };
        ranking.contenders.retain(|it| it.node == best.node || !is_fellow(it));
    }
    let pairing = Pairing::new(question, &ranking, &best, members.as_deref());
    let mut objections = rules::on_page(question, Some(&pairing).filter(|_| best.lead > 0.0));
    let assessment = by_score(question, &ranking, &best);
    let on_candidate = rules::on_candidate(&pairing).into_iter();
    // Of a poor candidate, only say what shows that the element is gone.
    objections.extend(
        on_candidate.filter(|it| best.lead > PLAUSIBLE || assessment.band.heals() || it.explains_absence),
    );
    objections.extend(outscored);
    let assessment = assessment.limited_by(objections);
    put_into_words(question, &ranking, assessment, members)
}

/// The verdict on an element that was picked by other means.
pub(super) fn on_pick(question: &Question, mut ranking: Ranking, pick: NodeId) -> Verdict {
    let is_open = |node: Node| question.is_within(node) && !question.is_taken(node);
    let Some(picked) = ranking.contenders.iter().find(|it| it.node.id() == pick && is_open(it.node)).cloned()
    else {
        let why =
            "the element is outside the locator's container, was rejected, or is used as another element";
        return Verdict::refused(Reason::AllTiersMissed, "no-candidate", why);
    };
    ranking.contenders.retain(|it| !it.is_one_with(&picked) && is_open(it.node));
    ranking.contenders.insert(0, picked.clone());
    ranking.merge_wrappers();
    let members = members(question, &picked);
    let pairing = Pairing::new(question, &ranking, &picked, members.as_deref()).picked();
    let mut objections = rules::on_page(question, Some(&pairing));
    objections.extend(rules::on_candidate(&pairing));
    let band =
        if ranking.score(&picked).0 >= question.settings.thresholds.high { Band::High } else { Band::Mid };
    let assessment = Assessment { band, refusal: None, objections: Vec::new() }.limited_by(objections);
    put_into_words(question, &ranking, assessment, members)
}
