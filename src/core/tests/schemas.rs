//! Keeps `schemas/` in step with the types. `npm run schemas` rewrites it.

use std::path::Path;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use self_heal_core::config::Config;
use self_heal_core::effect::Aftermath;
use self_heal_core::fingerprint::Fingerprint;
use self_heal_core::overlay::{Blocker, BlockerJudgement};
use self_heal_core::replay::{Finding, Inquiry, ReplayNote, ReplayPlan};
use self_heal_core::scope::*;
use self_heal_core::store::{AuditEvent, Case, RegistryFile, Review, Tally};
use self_heal_core::wait::{CallFacts, Command, Deadline, Event, Moment, Turn};

/// All that crosses between the adapters and the addon; their TypeScript types are made from it.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Messages(
    (TestStart, ScopeOptions, Ask, Recollection, Glimpse, Hit, Miss, Judgement, Closing),
    (CallFacts, Event, Moment, Command, Deadline, Turn, Aftermath, EffectRuling),
    (TabSearch, TabResult, Blocker, BlockerJudgement),
    (ReplayPlan, ReplayNote, Inquiry, Finding),
    (Counts, AuditEvent, Review, Config),
    KnownEntry,
);

fn schema_of<T: JsonSchema>() -> Schema {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<T>()
}

#[test]
fn the_published_schemas_are_current() {
    let schemas = [
        ("schemas/fingerprint.schema.json", schema_of::<Fingerprint>()),
        ("schemas/registry.schema.json", schema_of::<RegistryFile>()),
        ("schemas/healing-event.schema.json", schema_of::<AuditEvent>()),
        ("schemas/tally.schema.json", schema_of::<Tally>()),
        ("schemas/case.schema.json", schema_of::<Case>()),
        ("schemas/config.schema.json", schema_of::<Config>()),
        ("js/generated/messages.schema.json", schema_of::<Messages>()),
    ];
    for (name, schema) in schemas {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name);
        let current = serde_json::to_string_pretty(&schema).unwrap() + "\n";
        if std::env::var_os("UPDATE_SCHEMAS").is_some() {
            std::fs::write(&path, &current).unwrap();
        }
        let stored = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        assert!(stored == current, "{name} is stale; run `npm run schemas`");
    }
}
