//! The figures behind the report's three plots.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::tz::TimeZone;
use serde::Serialize;

use crate::commands::report::breakage::Locator;
use crate::commands::report::overview::Report;
use crate::commands::report::status::Status;

const MOST_BARS: usize = 6;
const FEWEST_COLUMNS: i32 = 14;
const MOST_COLUMNS: i32 = 45;

/// A stacked bar.
#[derive(Default, Serialize)]
pub struct Bar {
    label: String,
    total: usize,
    parts: BTreeMap<Status, usize>,
}

impl Bar {
    fn named(label: impl ToString) -> Self {
        Self { label: label.to_string(), ..Self::default() }
    }

    fn add(&mut self, outcome: Status, count: usize) {
        if outcome != Status::Dismissed {
            self.total += count;
            *self.parts.entry(outcome).or_default() += count;
        }
    }

    fn add_breaks(&mut self, locator: &Locator) {
        let counts = locator.affected_tests().flat_map(|(_, case)| &case.outcomes);
        counts.for_each(|(outcome, count)| self.add(*outcome, *count));
    }
}

/// One column for each day, or for several days when the history is long.
pub fn over_time(report: &Report) -> Vec<Bar> {
    let Some((first, last)) = report.period else { return Vec::new() };
    let [first, last] = [first, last].map(|time| time.to_zoned(TimeZone::UTC).date());
    let days = ((last - first).get_days() + 1).max(FEWEST_COLUMNS);
    let width = (days - 1) / MOST_COLUMNS + 1;
    let start_of = |back: i32| last.saturating_sub(((back + 1) * width - 1).days());
    let mut columns: Vec<Bar> = (0..=(days - 1) / width).map(|back| Bar::named(start_of(back))).collect();
    for (day, counts) in &report.days {
        let column = &mut columns[((last - *day).get_days() / width) as usize];
        counts.iter().for_each(|(outcome, count)| column.add(*outcome, *count));
    }
    columns.reverse();
    columns
}

pub fn by_package(report: &Report) -> Vec<Bar> {
    let mut bars = BTreeMap::<&str, Bar>::new();
    for locator in &report.locators {
        bars.entry(&locator.package).or_insert_with(|| Bar::named(&locator.package)).add_breaks(locator);
    }
    longest(bars.into_values().collect())
}

pub fn most_broken(report: &Report) -> Vec<Bar> {
    let bars = report.locators.iter().map(|locator| {
        let mut bar = Bar::named(&locator.name);
        bar.add_breaks(locator);
        bar
    });
    longest(bars.collect())
}

fn longest(mut bars: Vec<Bar>) -> Vec<Bar> {
    bars.retain(|bar| bar.total > 0);
    bars.sort_by_key(|bar| Reverse(bar.total));
    bars.truncate(MOST_BARS);
    bars
}
