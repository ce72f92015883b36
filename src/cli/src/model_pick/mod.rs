//! Asks Claude for the element that a broken locator used to find. Its picks are leads, still to be proved.

mod answer;
mod line;
mod link;
pub mod prompt;
pub mod route;
#[cfg(test)]
mod tests;
mod tree;

use self_heal_core::config::Config;
use self_heal_core::locator::{Dialect, Link};
use self_heal_core::redact::Redactor;
use self_heal_core::snapshot::Snapshot;
use self_heal_core::store::{Case, CaseState, Project};
use serde::Serialize;

use crate::claude::{self, Claude, Delivery, Family, Model, NoAnswer, Question, Reply};
use crate::failure::Failure;
use answer::{ProposeLocators, UnableReason};
use prompt::Facts;
pub use prompt::system_prompt;
use route::ModelChoice;
pub use route::is_worth_asking;

#[derive(Debug, Clone, clap::Args)]
#[group(id = "claude")]
pub struct Options {
    /// Which model to ask. Opus needs --escalate.
    #[arg(long, value_enum, default_value = "auto", ignore_case = true)]
    pub model: ModelChoice,
    /// Ask Opus about the one case that --case names.
    #[arg(long, requires = "case")]
    pub escalate: bool,
    /// Never spend more than this on Claude.
    #[arg(long, value_name = "USD", default_value_t = claude::DEFAULT_COST_CAP_USD, value_parser = claude::parse_usd)]
    pub cost_cap_usd: f64,
    /// Ask through Message Batches: half the price, and up to a day's wait.
    #[arg(long)]
    pub batch: bool,
}

/// One case, ready to be asked about.
pub struct Prompt {
    question: Question<ProposeLocators>,
    /// For Sonnet, if Haiku's answer is of no use.
    retry: Option<Question<ProposeLocators>>,
    dialect: Dialect,
    ruled_out: Vec<Link>,
}

/// What asking would send and cost.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Estimate {
    pub model: String,
    pub prompt: String,
    pub input_tokens: usize,
    pub estimated_cost_usd: f64,
    pub max_cost_usd: f64,
    pub cached: bool,
}

/// A link that the model would put in place of the broken one.
#[derive(Debug, Clone)]
pub struct Pick {
    pub link: Link,
    pub rationale: String,
    pub risk_notes: Option<String>,
}

/// Why a case got no pick.
#[derive(Debug, Clone)]
pub struct Unanswered {
    pub state: CaseState,
    pub detail: String,
}

/// What came of one prompt.
#[derive(Debug, Clone)]
pub struct Proposed {
    pub model: String,
    pub cost_usd: f64,
    /// At least one, the most stable first.
    pub picks: Result<Vec<Pick>, Unanswered>,
}

pub struct Proposer {
    claude: Claude,
    config: Config,
    /// `None` chooses for each case.
    pub family: Option<Family>,
    delivery: Delivery,
}

impl Proposer {
    pub fn new(project: &Project, options: &Options) -> Result<Self, Failure> {
        let family = match (options.model, options.escalate) {
            (ModelChoice::Auto | ModelChoice::Opus, true) => Some(Family::Opus),
            (ModelChoice::Opus, false) | (_, true) => {
                let fix = "Run it as `self-heal run --case ID --escalate`.";
                return Err(Failure::bad_input(
                    "Opus and --escalate go together, for one case at a time",
                    fix,
                ));
            }
            (choice, false) => choice.family(),
        };
        let delivery = if options.batch { Delivery::Batch } else { Delivery::Direct };
        Ok(Self {
            claude: Claude::new(project, options.cost_cap_usd)?,
            config: project.config.clone(),
            family,
            delivery,
        })
    }

    pub fn has_key(&self) -> bool {
        self.claude.has_key()
    }

    pub fn spent_usd(&self) -> f64 {
        self.claude.spent_usd()
    }

    /// Set when the API refused the key, the account or the model.
    pub fn failure(&self) -> Option<Failure> {
        self.claude.failure()
    }

    /// `tried` holds the links that failed or that a person rejected.
    pub fn prompt(&self, case: &Case, snapshot: &Snapshot, tried: &[Link]) -> Prompt {
        let Case { look_up, broken_link, fingerprint, verdict, .. } = case;
        let candidates = &verdict.candidates;
        self.prompt_from(&Facts {
            look_up,
            broken_link: *broken_link,
            fingerprint,
            candidates,
            snapshot,
            tried,
        })
    }

    pub fn prompt_from(&self, facts: &Facts) -> Prompt {
        let redactor = Redactor::new(self.config.redact.clone());
        let question = |family| prompt::question(facts, Model::configured(family, &self.config), &redactor);
        let (question, retry) = match self.family {
            Some(family) => (question(family), None),
            None if route::is_small_change(facts) => {
                (question(Family::Haiku), Some(question(Family::Sonnet)))
            }
            None => (question(Family::Sonnet), None),
        };
        let ruled_out =
            facts.tried.iter().chain(facts.look_up.chain.0.get(facts.broken_link)).cloned().collect();
        Prompt { question, retry, dialect: facts.look_up.dialect, ruled_out }
    }

    /// The retry takes over once it has an answer, so that a later run does not pay for the first try again.
    fn opening<'a>(&self, prompt: &'a Prompt) -> &'a Question<ProposeLocators> {
        prompt.retry.as_ref().filter(|retry| self.claude.cached(retry).is_some()).unwrap_or(&prompt.question)
    }

    pub fn estimate(&self, prompt: &Prompt) -> Estimate {
        let question = self.opening(prompt);
        let (price, cached) =
            (question.model.price.by(self.delivery), self.claude.cached(question).is_some());
        Estimate {
            model: question.model.id.clone(),
            prompt: question.prompt().into(),
            input_tokens: question.input_tokens(),
            estimated_cost_usd: if cached { 0.0 } else { question.estimated_cost(price) },
            max_cost_usd: if cached { 0.0 } else { question.max_cost(price) },
            cached,
        }
    }

    /// Gives one result for each prompt, in order. Fails only on Ctrl-C or a cache that cannot be written.
    pub fn ask(&self, prompts: &[Prompt]) -> Result<Vec<Proposed>, Failure> {
        let mut questions: Vec<_> = prompts.iter().map(|prompt| self.opening(prompt)).collect();
        let mut replies = self.claude.ask(&questions, self.delivery)?;
        let needs_retry = |index: &usize| match &replies[*index].answer {
            Ok(answer) => answer.unable_reason == Some(UnableReason::InsufficientContext),
            Err(why) => matches!(why, NoAnswer::Unusable(_)),
        };
        let (indexes, retries): (Vec<usize>, Vec<_>) = (0..prompts.len())
            .filter(needs_retry)
            .filter_map(|index| Some((index, prompts[index].retry.as_ref()?)))
            .unzip();
        for ((index, retry), reply) in
            indexes.into_iter().zip(&retries).zip(self.claude.ask(&retries, self.delivery)?)
        {
            replies[index] = Reply { cost_usd: reply.cost_usd + replies[index].cost_usd, ..reply };
            questions[index] = retry;
        }
        let proposed = |((prompt, question), reply): ((&Prompt, &Question<_>), Reply<_>)| Proposed {
            model: question.model.id.clone(),
            cost_usd: reply.cost_usd,
            picks: reply.answer.map_err(Unanswered::from).and_then(|answer| prompt.picks(answer)),
        };
        Ok(prompts.iter().zip(questions).zip(replies).map(proposed).collect())
    }
}

impl From<NoAnswer> for Unanswered {
    fn from(why: NoAnswer) -> Self {
        let state = match why {
            NoAnswer::Unusable(_) => CaseState::SchemaViolation,
            NoAnswer::Transient(_) => CaseState::TransientError,
            NoAnswer::Deferred(_) => CaseState::Deferred,
        };
        Self { state, detail: why.to_string() }
    }
}

impl Prompt {
    fn picks(&self, answer: ProposeLocators) -> Result<Vec<Pick>, Unanswered> {
        let mut picks: Vec<Pick> = Vec::new();
        for candidate in answer.candidates {
            let is_new =
                |link: &Link| !self.ruled_out.contains(link) && picks.iter().all(|pick| pick.link != *link);
            if let Some(link) =
                link::read(&candidate.selector, candidate.selector_type, self.dialect).filter(is_new)
            {
                picks.push(Pick { link, rationale: candidate.rationale, risk_notes: candidate.risk_notes });
            }
        }
        let detail = match (answer.unable_reason, answer.unable_reason_detail) {
            _ if !picks.is_empty() => return Ok(picks),
            (Some(reason), Some(detail)) => format!("Claude found no match ({reason}): {detail}"),
            (Some(reason), None) => format!("Claude found no match ({reason})"),
            (None, _) => "Claude's selectors were malformed, or had been tried before".into(),
        };
        Err(Unanswered { state: CaseState::NoValidCandidate, detail })
    }
}
