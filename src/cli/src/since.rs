//! Reads `--since`: a span back from now, or a date as people write it. Dates without a zone are UTC.

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const ALLOWED: &str =
    "allowed are a date such as 2026-03-31 or \"31 March 2026\", and a span such as 7d or 12h";

/// For clap's `value_parser`.
pub fn parse(text: &str) -> Result<Timestamp, String> {
    parse_at(text, Timestamp::now())
}

fn parse_at(written: &str, now: Timestamp) -> Result<Timestamp, String> {
    let (written, now) = (written.trim(), now.to_zoned(TimeZone::UTC));
    let text = written.to_lowercase();
    if let Ok(time) = written.parse().or_else(|_| jiff::fmt::rfc2822::parse(written).map(|it| it.timestamp()))
    {
        return Ok(time);
    }
    let span = text.trim_end_matches("ago").trim_end();
    if let Some(count) = span.strip_suffix('m').and_then(|count| count.trim().parse::<u32>().ok()) {
        return Err(format!("that is ambiguous; write {count}min for minutes or {count}mo for months"));
    }
    let start = match (text.as_str(), span.parse::<Span>(), written.parse::<DateTime>()) {
        ("today", ..) => Ok(now.date().into()),
        ("yesterday", ..) => now.date().yesterday().map(DateTime::from),
        (_, Ok(span), _) => now.datetime().checked_sub(span.abs()),
        (.., Ok(time)) => Ok(time),
        _ => Ok(date(&text)?.into()),
    };
    start.and_then(|start| TimeZone::UTC.to_timestamp(start)).map_err(|_| "that is out of range".into())
}

fn date(text: &str) -> Result<Date, String> {
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let is_year = |word: &str| word.len() == 4 && word.bytes().all(|byte| byte.is_ascii_digit());
    let readings = match words[..] {
        [year, month, day] if is_year(year) => [date_of(year, month, day), None],
        [first, second, year] if is_year(year) => {
            [date_of(year, second, first), date_of(year, first, second)]
        }
        _ => return Err(ALLOWED.into()),
    };
    match readings {
        [Some(one), Some(other)] if one != other => Err(format!("that is ambiguous; write {one} or {other}")),
        [one, other] => one.or(other).ok_or_else(|| format!("there is no such day; {ALLOWED}")),
    }
}

fn date_of(year: &str, month: &str, day: &str) -> Option<Date> {
    let named = (1..).zip(MONTHS).find(|(_, name)| month.len() >= 3 && name.starts_with(month));
    let month = named.map(|(number, _)| number).or(month.parse().ok())?;
    let day = ["st", "nd", "rd", "th"].iter().find_map(|ending| day.strip_suffix(ending)).unwrap_or(day);
    Date::new(year.parse().ok()?, month, day.parse().ok()?).ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn since(text: &str) -> Result<String, String> {
        parse_at(text, "2026-04-10T15:00:00Z".parse().unwrap()).map(|time| time.to_string())
    }

    #[test]
    fn a_date_reads_the_same_in_every_common_spelling() {
        let spellings = "2026-03-31| 2026/3/31 |20260331|31.03.2026|31/3/2026|03/31/2026|31 March 2026|\
            MAR 31st, 2026|31-Mar-2026|2026-03-31 00:00|2026-03-31T02:00:00+02:00|Tue, 31 Mar 2026 00:00:00 GMT";
        for text in spellings.split('|') {
            assert_eq!(since(text).as_deref(), Ok("2026-03-31T00:00:00Z"), "{text}");
        }
    }

    #[test]
    fn a_span_counts_back_from_now() {
        for (text, start) in [
            ("7d", "2026-04-03T15:00:00Z"),
            ("1W", "2026-04-03T15:00:00Z"),
            ("7 days ago", "2026-04-03T15:00:00Z"),
            ("90min", "2026-04-10T13:30:00Z"),
            ("1mo", "2026-03-10T15:00:00Z"),
            ("Yesterday", "2026-04-09T00:00:00Z"),
        ] {
            assert_eq!(since(text).as_deref(), Ok(start), "{text}");
        }
    }

    #[test]
    fn what_is_ambiguous_or_wrong_is_named() {
        for (text, message) in [
            ("01/02/2026", "ambiguous; write 2026-02-01 or 2026-01-02"),
            ("3m", "ambiguous; write 3min for minutes or 3mo for months"),
            ("2026-02-30", "no such day"),
            ("1/2/26", "allowed are"),
            ("7", "allowed are"),
            ("19000y", "out of range"),
        ] {
            assert!(since(text).unwrap_err().contains(message), "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn day_first_and_month_first_are_never_confused(month in 1..=12, day in 1..=28, gap in "[-./ ]") {
            let read = since(&format!("{day}{gap}{month}{gap}2025"));
            prop_assert_eq!(read.ok(), (day > 12 || day == month).then(|| format!("2025-{month:02}-{day:02}T00:00:00Z")));
        }

        #[test]
        fn what_is_accepted_reads_back_as_itself(text in "([0-9]{1,5}|[-./: +]|ago|may|th|[dhmwyTZPé]){0,7}") {
            if let Ok(time) = since(&text) {
                prop_assert_eq!(since(&time), Ok(time));
            }
        }
    }
}
