//! When a look-up calls, looks, withdraws and gives up: a state machine with no clock and no I/O.
//!
//! The test's call starts at once and untouched. A search runs only beside a call that still waits, or
//! after one that failed without acting. Where a runner cannot allow that, the call is held while we look.

mod deadline;
mod messages;
#[cfg(test)]
mod tests;

pub use self::deadline::{Deadline, Limits, Turn};
pub use self::messages::*;

/// How long a page may take to answer before it counts as frozen.
const ANSWER_MS: u32 = 5_000;
const POLL_MS: u32 = 250;
/// Styles and shadow roots can change without a sign, so an unchanged page is still judged this often.
const REJUDGE_MS: u32 = 1_000;
/// A request that is pending for longer is taken for a long poll.
const LONGEST_REQUEST_MS: u32 = 5_000;
/// A page that navigates fails a look or two. One that fails more is closed, or the selector is invalid.
const MAX_SILENCES: u32 = 3;
/// What a healed check gets at least, for the state that it expects to come.
const HEALED_CHECK_MS: u32 = 1_000;
/// What a held call gets at least, so that the runner makes its own error.
const SHORTEST_CALL_MS: u32 = 50;

/// Where the test's call stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Call {
    /// It has not been made.
    Held,
    /// It runs with its own selector, and has found nothing that we know of.
    Waiting,
    /// We have asked the runner to end it.
    Withdrawing,
    /// It ended without acting, and may be made again.
    Over(Ending),
    /// It runs, and nothing will take its place.
    Final(Conclusion),
    /// The test has its result.
    Delivered,
}

/// The wait of one look-up.
#[derive(Debug, Clone)]
pub struct Wait {
    facts: CallFacts,
    call: Call,
    now: Moment,
    /// When the look that is under way began, and whether it is a last try.
    looking: Option<(u32, bool)>,
    latest: Option<Survey>,
    next_look: u32,
    silences: u32,
    had_last_try: bool,
}

impl Wait {
    /// A wait that begins with [`Event::Started`].
    pub fn new(facts: CallFacts) -> Self {
        let (call, now) = (Call::Held, Moment::default());
        Self { facts, call, now, looking: None, latest: None, next_look: 0, silences: 0, had_last_try: false }
    }

    /// What to do about an event, in order.
    pub fn handle(&mut self, event: Event, now: Moment) -> Vec<Command> {
        self.now = now;
        let mut commands = match event {
            _ if self.call == Call::Delivered => return Vec::new(),
            Event::Started => self.start(),
            Event::Woke => {
                // Where no call runs, the pause ends early once the own selector finds something.
                self.next_look = if self.call == Call::Waiting { self.next_look } else { now.at };
                self.give_up_on_a_frozen_page()
            }
            Event::Found => self.note_found(),
            Event::Overlapped => {
                (self.facts.announces, self.next_look) = (false, now.at);
                Vec::new()
            }
            Event::Looked { survey } => self.weigh(survey),
            Event::Ended { ending } => self.after_call(ending),
            Event::Cancelled if self.call == Call::Held => self.release(Conclusion::Unknown),
            Event::Cancelled => self.finish(self.conclusion_so_far()),
        };
        commands.extend(self.search());
        if matches!(commands.last(), Some(Command::Look { .. })) {
            commands.extend(self.search());
        }
        commands
    }

    fn deadline(&self) -> Deadline {
        // A call that does not wait gives its element the grace period to come.
        let timeout = self.facts.timeout.unwrap_or(self.facts.grace.max(1));
        Deadline { timeout, test_time_left: self.facts.test_time_left }
    }

    /// Whether the call could be neither withdrawn nor waited out, once it is made.
    fn must_hold(&self) -> bool {
        let CallFacts { is_step, timeout, withdrawable, needs_element, logs_only, .. } = self.facts;
        let outlasts_us = timeout.is_some() && (is_step || !self.deadline().is_the_timeout());
        needs_element || (outlasts_us && !withdrawable && !logs_only) || self.could_lose_its_recording()
    }

    /// Unless the runner announces its element, a step may change the page before we have seen it.
    fn could_lose_its_recording(&self) -> bool {
        self.facts.is_step && !self.facts.announces && (self.facts.is_new || self.facts.types)
    }

    fn start(&mut self) -> Vec<Command> {
        if self.must_hold() || self.facts.has_healed {
            return Vec::new();
        }
        // The page has one poll's time to show that it has settled.
        self.next_look =
            if self.facts.announces { self.facts.grace.saturating_sub(POLL_MS).max(1) } else { 0 };
        self.call_first()
    }

    fn call_first(&mut self) -> Vec<Command> {
        self.call = Call::Waiting;
        let withdrawable = self.facts.withdrawable && !self.facts.logs_only;
        vec![Command::Call { healed: false, timeout: None, withdrawable, is_missing: false }]
    }

    /// Makes the call with its own selector, for the time that it has left.
    fn release(&mut self, conclusion: Conclusion) -> Vec<Command> {
        self.call = Call::Final(conclusion);
        let left = |timeout: u32| timeout.saturating_sub(self.now.at).max(SHORTEST_CALL_MS);
        // The first look is our own doing, and the time from an element's coming to our seeing it too.
        let timeout = self.facts.timeout.filter(|&it| it > 0 && self.latest.is_some()).map(|timeout| {
            timeout.min(left(timeout) + if conclusion == Conclusion::Hit { POLL_MS } else { 0 })
        });
        let is_missing = conclusion != Conclusion::Hit;
        vec![Command::Call { healed: false, timeout, withdrawable: false, is_missing }]
    }

    fn heal(&mut self) -> Vec<Command> {
        self.call = Call::Final(Conclusion::Healed);
        let own = self.facts.timeout.filter(|&timeout| timeout > 0 && !self.facts.is_step);
        let timeout = own.map(|own| own.saturating_sub(self.now.at).max(own.min(HEALED_CHECK_MS)));
        vec![Command::Call { healed: true, timeout, withdrawable: false, is_missing: false }]
    }

    fn finish(&mut self, conclusion: Conclusion) -> Vec<Command> {
        self.call = Call::Delivered;
        vec![Command::Finish { conclusion }]
    }

    fn has_offer(&self) -> bool {
        self.latest.as_ref().is_some_and(|it| it.offer.is_some())
    }

    fn conclusion_so_far(&self) -> Conclusion {
        match self.call {
            Call::Final(conclusion) => conclusion,
            _ if self.facts.logs_only && self.had_last_try && self.has_offer() => Conclusion::WouldHeal,
            _ => Conclusion::Missed,
        }
    }

    /// Ends the search with nothing to stand in.
    fn give_up(&mut self, conclusion: Conclusion) -> Vec<Command> {
        match self.call {
            Call::Held => self.release(conclusion),
            Call::Over(_) => self.finish(conclusion),
            _ => Vec::new(),
        }
    }

    fn give_up_on_a_frozen_page(&mut self) -> Vec<Command> {
        match self.looking {
            Some((since, _)) if self.now.at >= self.frozen_at(since) => {
                self.give_up(self.conclusion_unseen())
            }
            _ => Vec::new(),
        }
    }

    fn conclusion_unseen(&self) -> Conclusion {
        let is_known_missing = self.call == Call::Over(Ending::Missed)
            && self.latest.as_ref().is_some_and(|it| it.own == Own::Missing);
        if self.had_last_try || is_known_missing { self.conclusion_so_far() } else { Conclusion::Unknown }
    }

    fn frozen_at(&self, look_began: u32) -> u32 {
        let is_held = self.call == Call::Held;
        look_began.max(if is_held { self.deadline().end() } else { 0 }) + ANSWER_MS
    }

    fn note_found(&mut self) -> Vec<Command> {
        if self.call == Call::Waiting {
            self.call = Call::Final(Conclusion::Hit);
        }
        Vec::new()
    }

    fn after_call(&mut self, ending: Ending) -> Vec<Command> {
        let is_first_call = matches!(self.call, Call::Waiting | Call::Final(Conclusion::Hit));
        match (self.call, ending) {
            (Call::Withdrawing, Ending::Missed) => self.heal(),
            (Call::Withdrawing, Ending::Interrupted) => self.release(Conclusion::Hit),
            (Call::Withdrawing, Ending::Crossed) => self.finish(Conclusion::Crossed),
            // The end of the test has ended it, so the page is closing and the last try stands.
            (Call::Waiting, Ending::Missed) if self.had_last_try && !self.has_offer() => {
                self.finish(Conclusion::Missed)
            }
            (Call::Waiting, Ending::Missed | Ending::Empty) | (_, Ending::Several) if is_first_call => {
                if self.now.is_refused {
                    return self.finish(match ending {
                        Ending::Several => Conclusion::Unknown,
                        _ => Conclusion::Missed,
                    });
                }
                (self.call, self.next_look) = (Call::Over(ending), self.now.at);
                Vec::new()
            }
            // A call that waits and still succeeds found its element at the last moment.
            (Call::Final(Conclusion::Missed | Conclusion::WouldHeal), Ending::Succeeded) => {
                self.finish(Conclusion::Unknown)
            }
            (Call::Final(conclusion), _) => self.finish(conclusion),
            (_, Ending::Failed) => self.finish(self.conclusion_unseen()),
            _ => self.finish(Conclusion::Hit),
        }
    }

    fn weigh(&mut self, survey: Survey) -> Vec<Command> {
        let Some((began, is_last)) = self.looking.take() else { return Vec::new() };
        if !matches!(self.call, Call::Held | Call::Waiting | Call::Over(_)) {
            return Vec::new();
        }
        let is_unchanged = self.latest.as_ref().is_some_and(|it| it.revision == survey.revision);
        let pause = if is_unchanged && began >= self.facts.grace { REJUDGE_MS } else { POLL_MS };
        self.next_look = self.now.at + pause.max(2 * (self.now.at - began));
        if self.now.at < self.facts.grace {
            self.next_look = self.next_look.min(self.facts.grace);
        }
        self.silences = if survey.own == Own::Unknown { self.silences + 1 } else { 0 };
        match survey.own {
            Own::Unknown if self.silences >= MAX_SILENCES => self.give_up(self.conclusion_unseen()),
            Own::Unknown => {
                self.next_look = if self.call == Call::Waiting { self.next_look } else { self.now.at };
                Vec::new()
            }
            Own::Hidden if self.call == Call::Held && self.waits_to_record() && !is_last => {
                self.latest = Some(survey);
                Vec::new()
            }
            Own::There | Own::Hidden => self.use_own(),
            Own::Several if self.call == Call::Waiting => self.note_found(),
            Own::Several | Own::Missing => self.use_offer(survey, is_last),
        }
    }

    fn waits_to_record(&self) -> bool {
        self.facts.is_new && self.facts.timeout.is_some()
    }

    fn use_own(&mut self) -> Vec<Command> {
        match self.call {
            Call::Waiting => self.note_found(),
            Call::Over(Ending::Missed) if self.facts.timeout.is_none() => self.release(Conclusion::Hit),
            Call::Over(Ending::Several) => self.finish(Conclusion::Hit),
            Call::Over(_) => self.finish(Conclusion::Unknown),
            _ => self.release(Conclusion::Hit),
        }
    }

    fn use_offer(&mut self, survey: Survey, is_last: bool) -> Vec<Command> {
        let is_last = is_last || survey.own == Own::Several;
        let is_due = survey.offer.as_ref().is_some_and(|offer| self.is_due(offer, &survey, is_last));
        let is_first_look = self.latest.replace(survey).is_none();
        self.had_last_try |= is_last;
        if is_due && !self.facts.logs_only {
            return match self.call {
                Call::Waiting if self.facts.withdrawable => {
                    self.call = Call::Withdrawing;
                    vec![Command::Withdraw]
                }
                Call::Waiting => Vec::new(),
                _ => self.heal(),
            };
        }
        if self.call == Call::Held && is_first_look && !is_last && !self.must_hold() {
            return self.call_first();
        }
        let cannot_come = self.now.is_refused && self.facts.timeout.is_none();
        if is_last || cannot_come { self.give_up(self.conclusion_so_far()) } else { Vec::new() }
    }

    /// Late is not gone: only a sure step, or a heal that has proven itself, is used before the last try.
    fn is_due(&self, offer: &Offer, survey: &Survey, is_last: bool) -> bool {
        // On a page that never stops moving, the same winner twice is as still as it gets.
        let is_settled = (self.latest.as_ref())
            .is_some_and(|it| it.revision == survey.revision || it.offer.as_ref() == Some(offer));
        let is_early_enough = match offer.links.iter().min() {
            Some(Assurance::Proven) => true,
            Some(Assurance::Sure) => {
                self.facts.is_step && is_settled && self.is_quiet() && self.now.at >= self.facts.grace
            }
            _ => false,
        };
        !self.now.is_navigating && (is_last || is_early_enough)
    }

    fn is_quiet(&self) -> bool {
        self.now.request_age.is_none_or(|age| age >= LONGEST_REQUEST_MS)
    }

    /// When the last try comes. A running call that ends in time by itself is waited out.
    fn last_try(&self) -> Option<u32> {
        match self.call {
            Call::Over(Ending::Several) => Some(0),
            Call::Over(_) if self.facts.timeout.is_some() || self.facts.logs_only => Some(0),
            Call::Waiting if self.facts.timeout.is_none() || self.deadline().is_the_timeout() => None,
            _ => Some(self.deadline().end()),
        }
    }

    /// Whether a look before the last try could lead to anything.
    fn looks_early(&self) -> bool {
        let CallFacts { is_step, has_healed, announces, withdrawable, logs_only, .. } = self.facts;
        // A check heals only at its end, by when a notice may have come and gone.
        let may_find = (is_step || has_healed || !self.now.is_refused) && withdrawable && !logs_only;
        self.call != Call::Waiting || may_find || (!announces && self.latest.is_none())
    }

    /// The next look, or the wait for it.
    fn search(&mut self) -> Option<Command> {
        let (now, facts) = (self.now.at, self.facts);
        if !matches!(self.call, Call::Held | Call::Waiting | Call::Over(_)) {
            return None;
        }
        if let Some((since, _)) = self.looking {
            let at = self.frozen_at(since);
            return (self.call != Call::Waiting).then_some(Command::WaitUntil { at, or_when: None });
        }
        let last_try = self.last_try();
        let is_last = last_try.is_some_and(|at| now >= at);
        let regular = (self.looks_early() || is_last).then_some(self.next_look);
        let is_first_last = |_: &u32| !self.had_last_try && self.silences == 0;
        let at = regular.into_iter().chain(last_try.filter(is_first_last)).min()?;
        let is_idle = self.call == Call::Waiting && facts.announces && self.now.is_refused;
        if now < at || is_idle {
            let at = if is_idle { at.max(now + POLL_MS) } else { at };
            return Some(self.pause_until(at));
        }
        self.looking = Some((now, is_last));
        let is_time = facts.has_healed || (now >= facts.grace && !facts.logs_only);
        let judge = !self.now.is_refused && (is_last || (is_time && self.is_quiet()));
        Some(Command::Look { judge, last: is_last })
    }

    fn pause_until(&self, at: u32) -> Command {
        let is_hidden = self.latest.as_ref().is_some_and(|it| it.own == Own::Hidden);
        let awaited = if is_hidden { Awaited::Visible } else { Awaited::Attached };
        Command::WaitUntil { at, or_when: (self.call != Call::Waiting).then_some(awaited) }
    }
}
