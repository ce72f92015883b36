//! Decides which bytes change when sites get new links, so that no other use of the same code is changed unproven.

use std::collections::{BTreeSet, HashMap, HashSet};

use self_heal_core::locator::StandIn;

use super::module::Span;
use super::origin::{Origin, Piece};
use super::plan::{Plan, edit};
use super::site::Site;
use super::sources::{Sources, Spot};
use super::{Edit, Obstacle};

/// The edits for one site.
#[derive(Debug, Default)]
pub struct Rewrite {
    pub edits: Vec<Edit>,
    /// What a reviewer should know, such as a constant that was left alone.
    pub note: Option<String>,
}

/// One site's new link, and the ways to write it while the call stays.
struct Wish<'s> {
    site: Site<'s>,
    new: StandIn,
    /// The container before the site, if that goes.
    container: Option<Span>,
    /// `None` if the call cannot stay.
    option_edits: Option<Vec<Edit>>,
    text: Option<String>,
    /// For each origin of the site.
    plans: Vec<Vec<Plan<'s>>>,
}

impl<'s> Wish<'s> {
    /// One for the link, or one each for it and its filter.
    fn all(site: &Site<'s>, new: &StandIn) -> Vec<Self> {
        if let Some((container, site)) = site.as_edit_of_the_next(new) {
            let wish = Self::new(site, StandIn { link: new.link.clone(), replaces: 1 });
            return vec![Self { container: Some(container), ..wish }];
        }
        let edits = site.as_filter_edits(new).unwrap_or_else(|| vec![(site.clone(), new.clone())]);
        edits.into_iter().map(|(site, new)| Self::new(site, new)).collect()
    }

    fn new(site: Site<'s>, new: StandIn) -> Self {
        let option_edits = site.option_edits(&new.link);
        let text = option_edits.as_ref().and_then(|_| site.new_string(&new.link));
        let plans =
            text.iter().flat_map(|text| site.origins.iter().map(|it| it.plans(text, &site))).collect();
        Self { site, new, container: None, option_edits, text, plans }
    }

    fn has_plan(&self, edits: &[Edit]) -> bool {
        self.plans.iter().flatten().any(|plan| plan.edits == edits)
    }

    fn keeps_the_call(&self) -> bool {
        self.option_edits.is_some() && !self.plans.iter().any(Vec::is_empty)
    }

    fn can_be_written(&self) -> bool {
        let fits = self.keeps_the_call()
            || self.site.new_call(&self.new).is_some()
            || self.text.as_ref().is_some_and(|text| self.site.inline(text).is_some());
        fits && self.site.tail(self.new.replaces).is_some()
    }

    fn pieces(&self) -> impl Iterator<Item = &Piece<'s>> {
        self.site.origins.iter().flat_map(|origin| &origin.pieces)
    }
}

impl Site<'_> {
    /// Whether the stand-in can be written here, with every variable of the call kept.
    pub fn takes(&self, new: &StandIn) -> bool {
        (Wish::all(self, new).iter().all(Wish::can_be_written) || self.cut_before(new).is_some())
            && (new.link != self.link || new.replaces > 1)
    }

    /// Whether the stand-in can be written where the string is, with the call and its names kept.
    pub(super) fn takes_in_place(&self, new: &StandIn) -> bool {
        Wish::all(self, new).iter().all(Wish::keeps_the_call)
    }
}

struct Wishes<'s> {
    sources: &'s Sources,
    all: Vec<Wish<'s>>,
    /// The wishes whose string is written in each expression, or which are made by each call.
    by_spot: HashMap<Spot, BTreeSet<usize>>,
}

impl<'s> Wishes<'s> {
    fn at(&self, spot: &Spot) -> impl Iterator<Item = &Wish<'s>> + use<'_, 's> {
        self.by_spot.get(spot).into_iter().flatten().map(|&index| &self.all[index])
    }

    /// A place that reads what the plan changes, and is not proven to need the same change.
    fn dissent(&self, wish: &Wish<'s>, plan: &Plan) -> Option<Spot> {
        let edited = plan.spots.first()?;
        if let Some(other) =
            self.at(edited).find(|other| other.text.is_some() && !other.has_plan(&plan.edits))
        {
            return Some(other.site.spot());
        }
        let alike =
            self.at(edited).flat_map(|it| it.plans.iter().flatten()).filter(|it| it.edits == plan.edits);
        let agreeing: HashSet<(&str, Span)> =
            alike.flat_map(|it| &it.trail).map(|(module, span)| (module.file.as_str(), *span)).collect();
        let mut uses =
            plan.spots.iter().filter(|_| !plan.trail.is_empty()).flat_map(|it| self.sources.uses_of(it));
        let other_use = uses.find(|(file, span)| !agreeing.contains(&(file.as_str(), *span)));
        other_use.cloned().or_else(|| self.unproven_value(wish, self.at(edited), Some(edited)))
    }

    /// Where the source gives one of the site's variables a value for which no wish agrees.
    /// With `through`, only the strings count that are partly written there.
    fn unproven_value<'w>(
        &self,
        wish: &Wish<'s>,
        agreeing: impl Iterator<Item = &'w Wish<'s>>,
        through: Option<&Spot>,
    ) -> Option<Spot>
    where
        's: 'w,
    {
        let proven: HashSet<&str> =
            agreeing.flat_map(Wish::pieces).map(|piece| piece.text.as_str()).collect();
        let is_changed = |origin: &Origin| {
            through.is_none_or(|spot| origin.pieces.iter().any(|it| it.spot().as_ref() == Some(spot)))
        };
        let others = wish.site.all_origins().into_iter().filter(|it| it.is_known() && is_changed(it));
        let is_given = |piece: &Piece| piece.expressions.iter().all(|it| !it.is_namesake);
        let unproven =
            others.flat_map(|it| it.pieces).filter(|it| is_given(it) && !proven.contains(it.text.as_str()));
        // A check that something is gone has no element to prove anything with.
        unproven.filter_map(|piece| piece.spot()).find(|spot| !self.sources.is_in_an_absence_check(spot))
    }

    fn shared(&self, spot: &Spot, other: &Spot) -> Obstacle {
        Obstacle::Shared { constant: self.sources.describe(spot), other: self.sources.describe(other) }
    }

    /// The edits that give each origin of the site its new string.
    fn string_edits(&self, wish: &Wish<'s>) -> Result<Vec<Edit>, Obstacle> {
        let mut chosen = Vec::new();
        for plans in &wish.plans {
            let mut objection = None;
            let is_unopposed = |plan: &&Plan| {
                let dissent = self.dissent(wish, plan);
                objection =
                    objection.take().or(dissent.as_ref().map(|other| self.shared(&plan.spots[0], other)));
                dissent.is_none()
            };
            let plan = plans.iter().find(is_unopposed);
            chosen.push(plan.ok_or_else(|| objection.unwrap_or_else(|| wish.site.unfit(&wish.new)))?);
        }
        // A replay tries the new link for every caller of a helper, so each of them is proven.
        let is_passed =
            |plan: &&Plan| plan.argument_of.is_some_and(|name| self.sources.names_one_function(name));
        if chosen.iter().any(|plan| plan.edits != chosen[0].edits) && !chosen.iter().all(is_passed) {
            return Err(Obstacle::several(
                chosen.iter().flat_map(|plan| plan.spots.first()).map(|it| self.sources.describe(it)),
            ));
        }
        Ok(Vec::from_iter(chosen.iter().flat_map(|plan| plan.edits.clone()).collect::<BTreeSet<_>>()))
    }

    /// The edits within the call and its string.
    fn own_edits(&self, wish: &Wish<'s>) -> Result<Rewrite, Obstacle> {
        let site = &wish.site;
        let Some(options) = &wish.option_edits else {
            return Ok(Rewrite {
                edits: vec![site.new_call(&wish.new).ok_or_else(|| site.unfit(&wish.new))?],
                note: None,
            });
        };
        if !options.is_empty() && !site.is_fixed {
            if let Some(other) = self.at(&site.spot()).find(|it| it.option_edits != wish.option_edits) {
                let its_string = other.site.origins.first().map_or_else(|| site.spot(), Origin::spot);
                return Err(self.shared(&site.spot(), &its_string));
            }
            let agreeing = self.at(&site.spot()).filter(|it| it.option_edits == wish.option_edits);
            if let Some(other) = self.unproven_value(wish, agreeing, None) {
                return Err(self.shared(&site.spot(), &other));
            }
        }
        let (string, note) = match self.string_edits(wish) {
            Ok(edits) if site.origins.iter().all(Origin::is_known) => (edits, None),
            Ok(edits) => (
                edits,
                Some(format!("{} is proven only for the values that its tests gave it", site.place())),
            ),
            Err(obstacle) => {
                let inline = |text: &String| {
                    site.inline(text).map(|it| vec![it]).or_else(|| site.inline_in_callers(text))
                };
                let inlined = wish.text.as_ref().and_then(inline).ok_or(obstacle.clone())?;
                let is_shared = matches!(obstacle, Obstacle::Shared { .. });
                (inlined, is_shared.then(|| format!("{obstacle}, so it stays as it is")))
            }
        };
        Ok(Rewrite { edits: [&string[..], options].concat(), note })
    }

    fn rewrite(&self, wish: &Wish<'s>) -> Result<Rewrite, Obstacle> {
        let site = &wish.site;
        let cut = |span| edit(site.module, span, String::new());
        if let Some(containers) = site.cut_before(&wish.new) {
            return Ok(Rewrite { edits: vec![cut(containers)], note: None });
        }
        let tail = site.tail(wish.new.replaces).ok_or_else(|| site.unfit(&wish.new))?;
        let mut rewrite = self.own_edits(wish)?;
        let is_covered = |span: &Span| {
            let covers =
                |own: &Edit| (own.offset..own.offset + own.old.len()).contains(&(span.start as usize));
            rewrite.edits.iter().any(|own| own.file == site.module.file && covers(own))
        };
        let cuts =
            Vec::from_iter(tail.into_iter().filter(|span| !is_covered(span)).chain(wish.container).map(cut));
        rewrite.edits.extend(cuts);
        Ok(rewrite)
    }
}

impl Sources {
    /// The edits that give each site its new link, in the order of `wishes`.
    ///
    /// Code that several uses share changes only if each of them wishes the same.
    pub fn rewrite<'s>(&'s self, wishes: &[(&Site<'s>, &StandIn)]) -> Vec<Result<Rewrite, Obstacle>> {
        let parts = Vec::from_iter(wishes.iter().map(|(site, new)| Wish::all(site, new)));
        let counts = Vec::from_iter(parts.iter().map(Vec::len));
        let all = Vec::from_iter(parts.into_iter().flatten());
        let mut by_spot = HashMap::<_, BTreeSet<_>>::new();
        for (index, wish) in all.iter().enumerate() {
            for spot in wish
                .pieces()
                .filter_map(Piece::spot)
                .chain(wish.site.origins.iter().map(Origin::spot))
                .chain([wish.site.spot()])
            {
                by_spot.entry(spot).or_default().insert(index);
            }
        }
        let wishes = Wishes { sources: self, all, by_spot };
        let mut rest = &wishes.all[..];
        let joined = |count: usize| {
            let parts = rest.split_off(..count).unwrap_or_default();
            parts.iter().try_fold(Rewrite::default(), |so_far, wish| {
                let Rewrite { edits, note } = wishes.rewrite(wish)?;
                Ok(Rewrite { edits: [so_far.edits, edits].concat(), note: so_far.note.or(note) })
            })
        };
        counts.into_iter().map(joined).collect()
    }

    fn describe(&self, (file, span): &Spot) -> String {
        format!("{file}:{}", self.module(file).map_or(0, |module| module.line(span.start)))
    }
}
