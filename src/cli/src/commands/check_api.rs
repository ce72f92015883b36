//! `self-heal check-api`: puts one built-in case to the real API, through the code that `run` uses.

use std::env;
use std::process::ExitCode;

use self_heal_core::fingerprint::Fingerprint;
use self_heal_core::locator::Link;
use self_heal_core::look_up::LookUp;
use self_heal_core::snapshot::Snapshot;
use self_heal_core::store::Project;
use serde::Serialize;

use crate::claude::{self, Family};
use crate::failure::Failure;
use crate::model_pick::prompt::Facts;
use crate::model_pick::route::ModelChoice;
use crate::model_pick::{Options, Prompt, Proposed, Proposer};
use crate::{here, terminal};

const BEFORE: &str =
    r#"<h1>Checkout</h1><form><a href="/cart">Back</a><button id="pay">Pay now</button></form>"#;
const AFTER: &str = r#"<h1>Checkout</h1><form><a href="/cart">Back</a>
    <div class="actions"><button data-testid="complete-payment">Complete payment</button></div></form>"#;

#[derive(clap::Args)]
pub struct Args {
    /// Which model to check. Auto checks Haiku and Sonnet.
    #[arg(long, value_enum, default_value = "auto", ignore_case = true)]
    model: ModelChoice,
    /// Never spend more than this.
    #[arg(long, value_name = "USD", default_value_t = 0.5, value_parser = claude::parse_usd)]
    cost_cap_usd: f64,
    /// Check Message Batches, which can take up to a day.
    #[arg(long)]
    batch: bool,
    /// Print the results as JSON.
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Check {
    model: String,
    ok: bool,
    detail: String,
    cost_usd: f64,
}

impl From<Proposed> for Check {
    fn from(Proposed { model, cost_usd, picks, .. }: Proposed) -> Self {
        let (ok, detail) = match picks.map(|picks| picks[0].link.to_string()) {
            Ok(pick) if pick.contains("omplete") => (true, format!("found the renamed button: {pick}")),
            Ok(pick) => (false, format!("did not name the renamed button: {pick}")),
            Err(unanswered) => (false, unanswered.detail),
        };
        Self { model, ok, detail, cost_usd }
    }
}

fn prompt(proposer: &Proposer) -> Prompt {
    let [before, after] = [BEFORE, AFTER].map(|html| Snapshot::from_html(html).expect("the page is small"));
    let button = before.nodes().find(|node| node.tag() == "button").expect("the page has a button");
    let look_up =
        LookUp { chain: Link::selector("#pay").into(), method: "click".into(), ..LookUp::default() };
    let fingerprint = &Fingerprint::capture(&before, button.id());
    proposer.prompt_from(&Facts {
        look_up: &look_up,
        broken_link: 0,
        fingerprint,
        candidates: &[],
        snapshot: &after,
        tried: &[],
    })
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let config = here::project()?.config;
    // In a folder of its own, no cached answer can stand in for the API.
    let folder = tempfile::tempdir().map_err(Failure::at(env::temp_dir()))?;
    let options = Options {
        model: ModelChoice::Auto,
        escalate: false,
        cost_cap_usd: args.cost_cap_usd,
        batch: args.batch,
    };
    let mut proposer = Proposer::new(&Project { root: folder.path().into(), config }, &options)?;
    if !proposer.has_key() {
        return Err(Failure::bad_input(
            "ANTHROPIC_API_KEY is not set",
            "Set it, or ANTHROPIC_AUTH_TOKEN, to the key that you want to check.",
        ));
    }
    let mut prompts = Vec::new();
    for family in args.model.family().map_or(vec![Family::Haiku, Family::Sonnet], |family| vec![family]) {
        proposer.family = Some(family);
        prompts.push(prompt(&proposer));
    }
    let checks: Vec<Check> = proposer.ask(&prompts)?.into_iter().map(Check::from).collect();
    if args.json {
        terminal::say_json(&serde_json::json!({ "checks": checks, "costUsd": proposer.spent_usd() }));
    } else {
        for Check { model, ok, detail, cost_usd } in &checks {
            terminal::say(format!(
                "{} {model} (${cost_usd:.4}): {detail}",
                if *ok { "ok    " } else { "FAILED" }
            ));
        }
    }
    let status = if checks.iter().all(|check| check.ok) { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    proposer.failure().map_or(Ok(status), Err)
}
