//! Notices that a test waits for an element by asking a probe again and again.

use crate::scope::{Scope, UseId};
use crate::wait::Deadline;

/// Fewer calls are no loop, however far apart they are.
const FEWEST_CALLS: u32 = 4;

/// The calls of one probe since the test's latest step.
#[derive(Debug)]
pub(in crate::scope) struct Poll {
    since: u32,
    calls: u32,
}

impl Scope {
    /// Whether a probe that starts at `now` may heal: green runs' probe found its element, and this run's has
    /// found nothing for as long as a check without a timeout waits. After a yes, that time starts again.
    pub fn is_overdue(&mut self, id: UseId, now: u32) -> bool {
        let Some(used) = self.open.get(&id.0) else { return false };
        let was_found = used.own().and_then(|it| it.witness.as_ref()).is_some_and(|tie| tie.found);
        if !was_found || self.passives.get(&used.key).is_some_and(|it| it.has_found) {
            return false;
        }
        let poll = self.polls.entry(used.key.clone()).or_insert(Poll { since: now, calls: 0 });
        poll.calls += 1;
        let is_overdue = poll.calls >= FEWEST_CALLS && now - poll.since >= Deadline::default().end();
        if is_overdue {
            self.polls.remove(&used.key);
        }
        is_overdue
    }
}
