//! Small pages for tests. In each, the attribute `it` marks the element that the case is about.

use proptest::test_runner::{Config, RngSeed};

use crate::fingerprint::Fingerprint;
use crate::locator::{Chain, Link, TextMatch};
use crate::look_up::{Action, LookUp, Reads, Route};
use crate::policy::{self, Question, Settings};
use crate::snapshot::{Node, Snapshot};
use crate::verdict::{Band, NodeId, Outcome, Ruling, Verdict};

/// Property tests try the same inputs on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[derive(Clone)]
pub struct Page(pub Snapshot);

impl Page {
    pub fn new(html: &str) -> Self {
        Self(Snapshot::from_html(html).unwrap())
    }

    pub fn node(&self, id: &str) -> Node<'_> {
        self.0.nodes().find(|node| node.attribute("id") == Some(id)).unwrap()
    }

    /// The elements that have this attribute.
    pub fn marked(&self, mark: &str) -> Vec<NodeId> {
        self.0.nodes().filter(|node| node.attribute(mark).is_some()).map(Node::id).collect()
    }

    /// The same page with a fact that only a browser knows, such as `status`.
    pub fn with(self, fact: &str, value: serde_json::Value) -> Self {
        let mut json: serde_json::Value = serde_json::from_str(&self.0.to_text()).unwrap();
        json["page"][fact] = value;
        Self(Snapshot::parse(&json.to_string()).unwrap())
    }
}

impl<Html: AsRef<str>> From<Html> for Page {
    fn from(html: Html) -> Self {
        Self::new(html.as_ref())
    }
}

pub fn text(text: &str) -> TextMatch {
    TextMatch::Literal { text: text.into(), exact: false }
}

/// A green page, a later page and a look-up. On the later page, `match` marks what the selector
/// now matches, `within` what the chain's prefix finds, and `taken` what the test has used.
pub struct Case {
    title: &'static str,
    green: Page,
    later: Page,
    pub look_up: LookUp,
    is_version_1: bool,
    /// The green page on another run, and at another moment of the same run.
    other_run: Option<Page>,
    other_moment: Option<Page>,
}

impl Case {
    /// A click through `#it`, unless the case goes on to say otherwise.
    pub fn new(title: &'static str, green: impl Into<Page>, later: impl Into<Page>) -> Self {
        let look_up =
            LookUp { chain: Link::selector("#it").into(), needs_visible: true, ..LookUp::default() };
        Self {
            title,
            green: green.into(),
            later: later.into(),
            look_up,
            is_version_1: false,
            other_run: None,
            other_moment: None,
        }
    }

    /// The same, with a fingerprint that does not say what a user perceived.
    pub fn of_version_1(title: &'static str, green: impl Into<Page>, later: impl Into<Page>) -> Self {
        Self { is_version_1: true, ..Self::new(title, green, later) }
    }

    pub fn on_another_run(self, page: impl Into<Page>) -> Self {
        Self { other_run: Some(page.into()), ..self }
    }

    pub fn at_another_moment(self, page: impl Into<Page>) -> Self {
        Self { other_moment: Some(page.into()), ..self }
    }

    pub fn by(self, selector: &str) -> Self {
        self.by_link(Link::selector(selector))
    }

    pub fn by_link(self, link: Link) -> Self {
        self.with(|look_up| look_up.chain = Chain::from(link))
    }

    pub fn with(mut self, change: impl FnOnce(&mut LookUp)) -> Self {
        change(&mut self.look_up);
        self
    }

    fn doing(self, action: Action, method: &str) -> Self {
        self.with(|look_up| (look_up.action, look_up.method) = (action, method.into()))
    }

    pub fn filling(self) -> Self {
        self.doing(Action::Type, "fill")
    }

    pub fn reading(self) -> Self {
        self.doing(Action::Read, "textContent").with(|it| (it.reads, it.needs_visible) = (Reads::Text, false))
    }

    pub fn containing(self) -> Self {
        self.reading().with(|it| (it.route, it.leads_to) = (Route::Container, Some(Action::Click)))
    }

    pub fn asserting_visible(self) -> Self {
        self.doing(Action::Assert, "toBeVisible")
    }

    pub fn asserting_text(self, expected: &str) -> Self {
        self.reading().doing(Action::Assert, "toHaveText").with(|look_up| {
            look_up.expected = vec![TextMatch::Literal { text: expected.into(), exact: true }]
        })
    }

    pub fn asserting_part(self, expected: &str) -> Self {
        self.asserting_text(expected).with(|look_up| look_up.expected = vec![text(expected)])
    }

    pub fn counting(self) -> Self {
        self.reading()
            .doing(Action::Assert, "toHaveCount")
            .with(|it| (it.reads, it.list) = (Reads::Presence, true))
    }

    /// The fingerprint, as it comes back from the registry.
    pub fn fingerprint(&self) -> Fingerprint {
        let (snapshot, recorded) = (&self.green.0, self.green.marked("it"));
        let mut fingerprint = match self.look_up.list {
            true => Fingerprint::capture_list(snapshot, &recorded),
            false => Fingerprint::capture(snapshot, recorded[0]),
        };
        if let Some(page) = &self.other_run {
            fingerprint.learn(&page.0, &page.marked("it"));
        }
        if let Some(page) = &self.other_moment {
            fingerprint.note_passing(snapshot.node(recorded[0]), &page.0);
        }
        let fingerprint = if self.is_version_1 { fingerprint.without_perceived() } else { fingerprint };
        serde_json::from_value(serde_json::to_value(fingerprint).unwrap()).unwrap()
    }

    pub fn ask<Answer>(&self, ask: impl FnOnce(&Question) -> Answer) -> Answer {
        let (fingerprint, settings) = (self.fingerprint(), Settings::default());
        let [within, several, taken] = ["within", "match", "taken"].map(|mark| self.later.marked(mark));
        let question = Question::new(&fingerprint, &self.later.0, &self.look_up, &settings);
        ask(&Question {
            within: within.first().map(|&found| policy::Prefix { links: 0, found }),
            several: &several,
            taken: &taken,
            ..question
        })
    }

    pub fn verdict(&self) -> Verdict {
        self.ask(policy::decide)
    }

    /// The marked elements of the later page.
    pub fn answer(&self) -> Vec<NodeId> {
        self.later.marked("it")
    }

    fn expecting(self, is_expected: impl FnOnce(&Verdict) -> bool) -> Checked {
        let verdict = self.verdict();
        let rules: Vec<_> = verdict.rulings.iter().map(|it| it.rule.as_str()).collect();
        let reason = verdict.reason.map(|reason| format!(" {reason}")).unwrap_or_default();
        let words = verdict.question.as_ref().unwrap_or(&verdict.explanation);
        let shown = format!("{}\n  {}{reason} {rules:?}: {words}", self.title, verdict.band);
        let evidence = |it: &crate::verdict::Candidate| {
            let signals: Vec<_> =
                it.evidence.iter().map(|it| format!("{} {}", it.signal, it.weight)).collect();
            format!("\n    {} {}: {}", it.score.0, it.description, signals.join(", "))
        };
        match is_expected(&verdict) && verdict.chosen == self.answer() {
            true => Ok(shown),
            false => Err(shown + &verdict.candidates.iter().take(2).map(evidence).collect::<String>()),
        }
    }

    /// The test goes on, perhaps on trial.
    pub fn heals(self) -> Checked {
        self.expecting(|verdict| verdict.band.heals())
    }

    /// The test goes on, and the edit needs no person.
    pub fn heals_unasked(self) -> Checked {
        self.expecting(|verdict| verdict.outcome() == Outcome::Heal)
    }

    pub fn heals_without_a_flag(self) -> Checked {
        self.expecting(|verdict| verdict.band == Band::High)
    }

    pub fn flagged_by(self, rule: &str) -> Checked {
        self.expecting(|verdict| {
            let is_flagged = verdict.band == Band::Mid && verdict.outcome() == Outcome::Heal;
            is_flagged && verdict.rulings.iter().any(|it| it.rule == rule)
        })
    }

    pub fn tried_by(self, rule: &str) -> Checked {
        self.expecting(|verdict| {
            verdict.outcome() == Outcome::Trial && verdict.rulings.iter().any(|it| it.rule == rule)
        })
    }

    pub fn proposed_by(self, rule: &str) -> Checked {
        self.expecting(|verdict| {
            let proposes = |it: &Ruling| it.rule == rule && it.limit == Band::Low;
            verdict.outcome() == Outcome::Propose && verdict.rulings.iter().any(proposes)
        })
    }

    pub fn fails(self) -> Checked {
        self.expecting(|verdict| !verdict.band.heals())
    }

    pub fn fails_by(self, rule: &str) -> Checked {
        self.expecting(|verdict| verdict.rulings.iter().any(|it| it.rule == rule && it.limit == Band::Fail))
    }
}

/// A verdict as a user reads it. An unexpected one is an error, with its evidence.
pub type Checked = Result<String, String>;

/// The verdicts, for a snapshot. Panics with every one that is not as expected.
pub fn verdicts(cases: impl IntoIterator<Item = Checked>) -> String {
    let (expected, unexpected): (Vec<_>, Vec<_>) = cases.into_iter().partition(Result::is_ok);
    let unexpected: Vec<_> = unexpected.into_iter().filter_map(Result::err).collect();
    assert!(unexpected.is_empty(), "unexpected verdicts:\n{}", unexpected.join("\n"));
    expected.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
