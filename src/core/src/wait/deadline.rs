//! How long a wait may last, and how often it looks.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How long a call without a timeout waits before late counts as gone.
const LATE_IS_GONE_MS: u32 = 10_000;
/// The end of a test's time that is kept for a last try.
const LAST_TRY_MS: u32 = 3_000;
const POLL_MS: u32 = 50;
const SLOWEST_POLL_MS: u32 = 250;

/// How long our own work may hold a test up, in ms.
#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Limits {
    /// For a page that is frozen, or shows an alert, to answer.
    pub answer: u32,
    /// For it to say what a step has changed, which delays the test's next call.
    pub changes: u32,
    /// For a screenshot. A tab in the background, or one that waits for a font, may never give one.
    pub screenshot: u32,
    /// For an overlay to go once it is closed, and between two looks at what blocks an action.
    pub overlay: u32,
    /// For something that nothing fails on: the effect of a sure step, or the element of a stale check to go.
    pub courtesy: u32,
    /// For a check to pass before the recording of the one before it is taken.
    pub next_check: u32,
    /// For a row of such checks. A recording that waits longer may no longer find its state.
    pub backlog: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            answer: super::ANSWER_MS,
            changes: 500,
            screenshot: 3_000,
            overlay: 2_000,
            courtesy: 1_000,
            next_check: 100,
            backlog: 500,
        }
    }
}

/// The time that a wait has, in ms from its start.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Deadline {
    /// The call's own timeout; 0 is for ever.
    pub timeout: u32,
    /// The time until the test's limit, if it has one.
    #[serde(default)]
    pub test_time_left: Option<u32>,
}

/// The next turn of a simple wait.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    /// How long to pause before it.
    pub pause: u32,
    /// Whether it is the last.
    pub is_last: bool,
}

impl Deadline {
    /// When the wait is over: at the timeout, or sooner if the test would end first.
    pub fn end(self) -> u32 {
        let own = if self.timeout == 0 { LATE_IS_GONE_MS } else { self.timeout };
        self.test_time_left.map_or(own, |left| own.min(left - LAST_TRY_MS.min(left / 3)))
    }

    /// Whether the call fails by its own timeout while the test still has time.
    pub fn is_the_timeout(self) -> bool {
        self.end() == self.timeout && self.timeout > 0
    }

    /// The turn after a look that ended at `now`. Looks grow rarer as the wait grows longer.
    pub fn turn_after(self, now: u32) -> Turn {
        let left = self.end().saturating_sub(now);
        let pause = (now / 4).clamp(POLL_MS, SLOWEST_POLL_MS);
        Turn { pause: pause.min(left), is_last: pause >= left }
    }
}
