//! The machine against a simulated runner and page, on a fake clock.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::*;

/// A page and a runner. Times are in ms from the call's start.
#[derive(Debug, Clone, Copy, Default)]
struct World {
    facts: CallFacts,
    /// When the own selector begins to match.
    comes_at: Option<u32>,
    offer: Option<Assurance>,
    is_refused: bool,
    request_ends_at: u32,
    /// How long a look and a withdrawal take, and a call from finding its element to acting.
    look_ms: u32,
    withdrawal_ms: u32,
    action_ms: u32,
}

#[derive(Debug, Default)]
struct Story {
    conclusion: Option<Conclusion>,
    first_call_at: Option<u32>,
    healed_at: Option<u32>,
    ended_at: u32,
    ending: Option<Ending>,
    actions: u32,
    looks: u32,
}

const END_OF_TIME: u32 = 60_000;

impl World {
    /// What comes of a call that is made at `now`, and when it finds its element.
    fn call(&self, now: u32, healed: bool, timeout: Option<u32>) -> (Option<u32>, (u32, Ending)) {
        let timeout = timeout.or(self.facts.timeout).map_or(0, |it| if it == 0 { END_OF_TIME } else { it });
        let comes_at = if healed { Some(now) } else { self.comes_at.map(|at| at.max(now)) };
        match comes_at.filter(|&at| at <= now + timeout) {
            Some(at) => (Some(at), (at + self.action_ms, Ending::Succeeded)),
            None => (None, (now + timeout, Ending::Missed)),
        }
    }

    fn survey(&self, now: u32, judge: bool) -> Survey {
        let is_there = self.comes_at.is_some_and(|at| at <= now);
        let offer = self.offer.filter(|_| judge && !is_there);
        Survey {
            own: if is_there { Own::There } else { Own::Missing },
            revision: is_there.to_string(),
            offer: offer.map(|assurance| Offer { chain: "#new".into(), links: vec![assurance] }),
        }
    }

    fn play(&self) -> Story {
        let (mut wait, mut story) = (Wait::new(self.facts), Story::default());
        let (mut agenda, mut found_at) = (vec![(0, Event::Started)], None);
        while let Some(next) = (0..agenda.len()).min_by_key(|&index| agenda[index].0) {
            let (at, event) = agenda.remove(next);
            if let Event::Ended { ending } = event {
                story.actions += u32::from(matches!(ending, Ending::Succeeded | Ending::Crossed));
                story.ending = Some(ending);
            }
            let request_age = (at < self.request_ends_at).then_some(at);
            let moment = Moment { at, is_refused: self.is_refused, request_age, is_navigating: false };
            for command in wait.handle(event, moment) {
                match command {
                    Command::Call { healed, timeout, .. } => {
                        assert!(!agenda.iter().any(|(_, it)| matches!(it, Event::Ended { .. })), "two calls");
                        story.first_call_at.get_or_insert(at);
                        story.healed_at = healed.then_some(at);
                        let (found, (end, ending)) = self.call(at, healed, timeout);
                        found_at = found;
                        agenda.extend(found.filter(|_| self.facts.announces).map(|at| (at, Event::Found)));
                        agenda.push((end, Event::Ended { ending }));
                    }
                    Command::Withdraw => {
                        assert!(self.facts.withdrawable);
                        let lands = at + self.withdrawal_ms;
                        let ending = match found_at.filter(|&found| found <= lands) {
                            None => Ending::Missed,
                            Some(found) if lands - found <= self.action_ms / 2 => Ending::Interrupted,
                            Some(_) => Ending::Crossed,
                        };
                        agenda.retain(|(due, it)| *due <= lands || *it != Event::Found);
                        for (due, event) in &mut agenda {
                            if matches!(event, Event::Ended { .. }) && *due > lands {
                                (*due, *event) = (lands, Event::Ended { ending });
                            }
                        }
                    }
                    Command::Look { judge, .. } => {
                        story.looks += 1;
                        agenda.push((at + self.look_ms, Event::Looked { survey: self.survey(at, judge) }));
                    }
                    Command::WaitUntil { at: due, or_when } => {
                        agenda.retain(|(_, event)| *event != Event::Woke);
                        let early = self.comes_at.filter(|_| or_when.is_some()).map(|it| it.max(at + 1));
                        agenda.push((early.map_or(due, |early| early.min(due)).max(at), Event::Woke));
                    }
                    Command::Finish { conclusion } => {
                        (story.conclusion, story.ended_at) = (Some(conclusion), at);
                        return story;
                    }
                }
            }
            assert!(story.looks < 1_000 && at <= 3 * END_OF_TIME, "it never ends");
        }
        story
    }
}

fn step() -> World {
    let facts = CallFacts {
        is_step: true,
        timeout: Some(5_000),
        withdrawable: true,
        announces: true,
        grace: 1_000,
        ..CallFacts::default()
    };
    World { facts, offer: Some(Assurance::Sure), ..World::default() }
}

fn check() -> World {
    step().with(|it| it.is_step = false)
}

impl World {
    fn with(mut self, change: impl FnOnce(&mut CallFacts)) -> Self {
        change(&mut self.facts);
        self
    }

    fn offering(self, assurance: Assurance) -> Self {
        Self { offer: Some(assurance), ..self }
    }
}

#[test]
fn a_heal_comes_when_it_is_due() {
    use Assurance::{Doubtful, Proven};
    let no_timeout = |it: &mut CallFacts| it.timeout = Some(0);
    for (name, world, at) in [
        ("a sure step, after the grace period", step(), 1_000),
        ("a sure step, after its request", World { request_ends_at: 1_900, ..step() }, 2_000),
        (
            "a sure step, beside a long poll",
            World { request_ends_at: 50_000, ..step().with(no_timeout) },
            5_000,
        ),
        ("a doubtful step, after its timeout", step().offering(Doubtful), 5_000),
        ("a sure check, after its timeout", check(), 5_000),
        ("a check without a timeout", check().with(no_timeout), 10_000),
        ("a check in a test that ends sooner", check().with(|it| it.test_time_left = Some(4_500)), 3_000),
        ("a proven check, at once", check().offering(Proven).with(|it| it.has_healed = true), 0),
        ("another check of a locator that has healed", check().with(|it| it.has_healed = true), 5_000),
        ("a step that cannot be withdrawn", step().with(|it| it.withdrawable = false), 1_000),
        ("a check that cannot be withdrawn", check().with(|it| it.withdrawable = false), 5_000),
        ("a step that does not wait", step().with(|it| (it.timeout, it.withdrawable) = (None, false)), 1_000),
    ] {
        let story = world.play();
        assert_eq!((story.healed_at, story.conclusion), (Some(at), Some(Conclusion::Healed)), "{name}");
    }
}

#[test]
fn nothing_heals_without_cause() {
    let late = |world| World { comes_at: Some(4_000), ..world };
    for (name, world, conclusion, at) in [
        ("a late check", late(check()), Conclusion::Hit, 4_000),
        (
            "a late step with a doubtful match",
            late(step().offering(Assurance::Doubtful)),
            Conclusion::Hit,
            4_000,
        ),
        ("no match", World { offer: None, ..step() }, Conclusion::Missed, 5_000),
        ("no recording", World { is_refused: true, ..step() }, Conclusion::Missed, 5_000),
        ("capture mode", step().with(|it| it.logs_only = true), Conclusion::WouldHeal, 5_000),
    ] {
        let story = world.play();
        assert_eq!(
            (story.healed_at, story.conclusion, story.ended_at),
            (None, Some(conclusion), at),
            "{name}"
        );
    }
}

#[test]
fn a_green_call_is_made_at_once_and_costs_no_look() {
    for world in [step(), check(), step().with(|it| it.is_new = true)] {
        let story = World { comes_at: Some(0), look_ms: 20, action_ms: 30, ..world }.play();
        assert_eq!((story.first_call_at, story.looks, story.ended_at), (Some(0), 0, 30));
    }
}

#[test]
fn a_page_that_never_answers_does_not_hold_a_failed_call_for_ever() {
    let story = World { look_ms: END_OF_TIME, ..check() }.play();
    assert_eq!((story.conclusion, story.ended_at), (Some(Conclusion::Unknown), 750 + ANSWER_MS));
}

fn worlds() -> impl Strategy<Value = World> {
    let timeout = prop::option::of(prop_oneof![Just(0), 1..6_000u32]);
    let facts = (any::<[bool; 8]>(), timeout, prop::option::of(0..20_000u32), 0..1_500u32).prop_map(
        |(
            [is_step, types, withdrawable, announces, needs_element, is_new, has_healed, logs_only],
            timeout,
            left,
            grace,
        )| {
            let withdrawable = withdrawable && timeout.is_some();
            CallFacts {
                is_step,
                types,
                timeout,
                test_time_left: left,
                withdrawable,
                announces,
                needs_element,
                is_new,
                has_healed,
                grace,
                logs_only,
            }
        },
    );
    let offer =
        prop::option::of(prop::sample::select(vec![Assurance::Doubtful, Assurance::Sure, Assurance::Proven]));
    let delays = (0..3_000u32, 0..400u32, 0..400u32, 0..200u32);
    (facts, prop::option::of(0..3_000u32), offer, prop::bool::weighted(0.2), delays).prop_map(
        |(facts, comes_at, offer, is_refused, (request_ends_at, look_ms, withdrawal_ms, action_ms))| World {
            facts,
            comes_at,
            offer,
            is_refused,
            request_ends_at,
            look_ms,
            withdrawal_ms,
            action_ms,
        },
    )
}

#[test]
fn the_call_acts_at_most_once_gets_its_time_and_never_fails_by_our_abort() {
    let config = Config { cases: 20_000, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let property = |world: World| {
        let story = world.play();
        prop_assert!(story.conclusion.is_some() && story.actions <= 1, "{story:?}");
        prop_assert!(story.ending != Some(Ending::Interrupted), "{story:?}");
        prop_assert_eq!(story.ending == Some(Ending::Crossed), story.conclusion == Some(Conclusion::Crossed));
        prop_assert!(story.healed_at.is_none() || !(world.facts.logs_only || world.is_refused), "{story:?}");
        if story.ending == Some(Ending::Missed) {
            let asked = world.facts.timeout.map_or(0, |it| if it == 0 { END_OF_TIME } else { it });
            prop_assert!(story.ended_at >= asked, "{story:?}");
            prop_assert!(world.comes_at.is_none_or(|at| at > asked), "{story:?}");
        }
        Ok(())
    };
    runner.run(&worlds(), property).unwrap();
}
