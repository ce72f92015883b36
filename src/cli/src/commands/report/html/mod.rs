//! The report as one HTML file that needs nothing else. The templates escape every value.

mod plots;
mod wireframe;

use std::collections::{BTreeMap, BTreeSet};

use minijinja::{Environment, Value, context};
use self_heal_core::digest::unique_id;
use self_heal_core::store::Project;

use self::wireframe::Sketcher;
use super::advice::sentence;
use super::breakage::Locator;
use super::overview::Report;
use super::status::Status;
use crate::terminal::printable;

/// Only the most urgent locators get a picture, and only so many get their evidence, so that a
/// browser can still open the report of a suite in which everything broke.
const MOST_PICTURES: usize = 300;
const MOST_DETAILED: usize = 3000;

fn templates() -> Environment<'static> {
    let mut templates = Environment::new();
    templates.set_trim_blocks(true);
    templates.set_lstrip_blocks(true);
    templates.set_formatter(|out, state, value| match value.as_str().filter(|_| !value.is_safe()) {
        Some(text) => minijinja::escape_formatter(out, state, &printable(text).into()),
        None => minijinja::escape_formatter(out, state, value),
    });
    templates.add_filter("decimals", |number: f64, places: usize| format!("{number:.places$}"));
    templates.add_filter("sentence", sentence);
    templates
        .add_global("labels", Value::from_serialize(BTreeMap::from(Status::ALL.map(|it| (it, it.label())))));
    templates.add_filter("counted", |count: usize, noun: &str| crate::terminal::counted(count, noun));
    for (name, source) in [
        ("page.html", include_str!("page.html")),
        ("locator.html", include_str!("locator.html")),
        ("parts.html", include_str!("parts.html")),
    ] {
        templates.add_template(name, source).expect("the templates are valid");
    }
    templates
}

fn fill(templates: &Environment, name: &str, values: Value) -> String {
    templates
        .get_template(name)
        .and_then(|it| it.render(values))
        .expect("the templates fit the report's types")
}

fn card(templates: &Environment, locator: &Locator, rank: usize, sketcher: &mut Sketcher) -> String {
    let extras = locator.findings.iter().map(|breakage| {
        let picture = (rank < MOST_PICTURES).then(|| sketcher.picture(breakage)).flatten();
        context! { picture, new => breakage.new_selector(), place => breakage.place(), recorded => breakage.queued.as_ref().map(|it| &it.recorded) }
    });
    let extras: Vec<Value> = extras.collect();
    fill(templates, "locator.html", context! { locator, extras, rank, is_detailed => rank < MOST_DETAILED })
}

pub fn render(report: &Report, project: &Project) -> String {
    let (templates, mut sketcher) = (templates(), Sketcher::new(project.queue()));
    let cards =
        report.locators.iter().enumerate().map(|(rank, it)| card(&templates, it, rank, &mut sketcher));
    let cards = Value::from_safe_string(cards.collect());
    let packages: BTreeSet<&str> = report.locators.iter().map(|it| it.package.as_str()).collect();
    let Report { generated_at, period, totals, checks, need_test_id, notices, optional, replaced, .. } =
        report;
    let values = context! {
        generated_at, period, totals, checks, need_test_id, notices, optional, replaced, cards, packages,
        questions => report.questions,
        stale_checks => report.stale_checks,
        names => Vec::from_iter(report.locators.iter().map(|it| &it.name)),
        statuses => Vec::from_iter(totals.locators.iter().filter(|(_, count)| **count > 0).map(|(it, count)| (it, it.meaning(), count))),
        project => project.package_of("package.json"),
        locator_count => report.locators.len(),
        over_time => plots::over_time(report),
        by_package => plots::by_package(report),
        most_broken => plots::most_broken(report),
        screenshots => sketcher.screenshots,
        nonce => unique_id(),
        style => Value::from_safe_string(include_str!("style.css").into()),
        script => Value::from_safe_string(include_str!("report.js").into()),
    };
    fill(&templates, "page.html", values)
}
