//! The end of a test, when its incidents are logged and queued.

use std::sync::Arc;

use jiff::Timestamp;

use super::incidents::Incident;
use super::judging::Decision;
use super::proven::ProvenHeal;
use super::scrub::without_secrets;
use super::{Closing, Scope, Session, UseId};
use crate::picture::Screenshot;
use crate::store::{Case, EventKind, LogWriter, SCHEMA_VERSION, StoreError, Tally};

impl Session {
    /// Ends a test: saves its recordings if it passed, and logs and queues its incidents.
    /// Every store is tried, and the first that fails gives the error.
    pub fn finish(&mut self, mut scope: Scope, passed: bool) -> Result<(), StoreError> {
        // A test that ran out of time leaves its last look-up open.
        while let Some((&id, used)) = scope.open.first_key_value() {
            let is_miss =
                !passed && used.glimpse.is_none() && !used.ask.passive && !used.ask.look_up.passes_through();
            scope.close(UseId(id), if is_miss { Closing::Missed } else { Closing::Skipped });
        }
        let incidents = scope.take_incidents(passed);
        if passed {
            let healed =
                incidents.iter().filter(|it| it.event.kind == EventKind::Healed || scope.replay.is_some());
            let stand_ins = healed.filter_map(|it| Some((&it.key, it.case.as_ref()?.0.stand_ins.first()?)));
            Arc::make_mut(&mut self.proven).extend(stand_ins.map(|(key, it)| ProvenHeal::new(key, it)));
        }
        if scope.logs.is_empty() && scope.passives.is_empty() && incidents.is_empty() {
            return Ok(());
        }
        self.counts.hits += scope.hits;
        incidents.iter().for_each(|incident| self.counts.add(&incident.event));

        let prepared = scope.project.prepare();
        let mut tally = Tally {
            schema_version: SCHEMA_VERSION,
            timestamp: Timestamp::now(),
            run_id: scope.run_id.clone(),
            test_ref: scope.test.clone(),
            passed,
            hits: scope.hits,
            recorded: Vec::new(),
            replaced: Vec::new(),
        };
        let records = passed && scope.project.config.mode.records();
        let saved = if records { self.save_recordings(&scope, &mut tally) } else { Ok(()) };
        let log = scope.project.audit_log();
        let writer = self.writers.entry(scope.project.config.audit_log_path.clone());
        let writer = writer.or_insert_with(|| log.writer());
        let written: Vec<_> = incidents.into_iter().map(|incident| write(&scope, incident, writer)).collect();
        // A replay passes through its stand-ins, which says nothing of the locators that are written.
        let tallied = if scope.replay.is_some() { Ok(()) } else { writer.tally(&tally) };
        [prepared, saved].into_iter().chain(written).chain([tallied]).collect()
    }
}

fn write(scope: &Scope, incident: Incident, writer: &mut LogWriter) -> Result<(), StoreError> {
    let Incident { mut event, case, .. } = incident;
    let queued = case
        .and_then(|(case, decision)| Some(enqueue(scope, without_secrets(case, &scope.redactor)?, decision)));
    event.queued_offline = matches!(queued, Some(Ok(())));
    let logged = without_secrets(event, &scope.redactor).map_or(Ok(()), |event| writer.event(&event));
    queued.unwrap_or(Ok(())).and(logged)
}

fn enqueue(scope: &Scope, case: Case, decision: Decision) -> Result<(), StoreError> {
    let mut snapshot = Arc::unwrap_or_clone(decision.snapshot);
    if scope.redactor.knows_secrets() {
        snapshot.mask(|text| Some(scope.redactor.without_secrets(text).into_owned()));
    }
    let queue = scope.project.queue();
    let name = queue.put_snapshot(&snapshot.to_text())?;
    if let Some(screenshot) = decision.screenshot.and_then(|png| Screenshot::decode(&png, &snapshot).ok()) {
        queue.put_screenshot(&name, &screenshot.masked_png(&snapshot))?;
    }
    queue.put(Case { snapshot: name, ..case })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::fixture::Page;
    use crate::locator::Link;
    use crate::look_up::LookUp;
    use crate::scope::{Ask, Glimpse, Hit, Miss, TestStart};
    use crate::store::{AuditEvent, TestRef};

    fn look_up_on(page: &Page, session: &mut Session) -> (Scope, UseId) {
        let test = TestRef { file: "a.js".into(), title: "pays".into(), ..TestRef::default() };
        let mut scope = session.begin(TestStart { test, ..TestStart::default() }).unwrap();
        let look_up = LookUp { chain: Link::selector("#pay").into(), ..LookUp::default() };
        let id = scope.open(Ask { look_up, ..Ask::default() }).unwrap();
        scope.recall(id, "http://shop.test/");
        scope.show("page", &page.0.to_text(), None).unwrap();
        (scope, id)
    }

    #[test]
    fn the_log_and_the_queue_agree_even_if_a_case_is_dropped() {
        for secret_spoils_the_case in [false, true] {
            let root = tempfile::tempdir().unwrap();
            std::fs::write(root.path().join("package.json"), "{}").unwrap();
            let mut session = Session::new(root.path(), "run".into());
            let green = Page::new("<button id=pay>Pay now</button><button>Pay later</button>");
            let (mut scope, id) = look_up_on(&green, &mut session);
            scope.note_hit(id, Glimpse::default());
            scope.record(id, Hit { nodes: vec![green.node("pay").id()], visible: true, written_at: None });
            scope.close(id, Closing::Hit { succeeded: true });
            session.finish(scope, true).unwrap();

            let (mut scope, id) = look_up_on(&Page::new("<button>Pay later</button>"), &mut session);
            scope.judge(id, Miss::default());
            let event = scope.close(id, Closing::Missed).unwrap();
            if secret_spoils_the_case {
                let case = json!(scope.case(&event.case_id));
                scope.note_typed(case["fingerprint"]["lookAlikes"][0].as_str().unwrap(), true);
            }
            session.finish(scope, false).unwrap();

            let queue = session.project().unwrap().queue();
            let stored = [
                session.events(None).unwrap()[0].queued_offline,
                queue.case(&event.case_id).unwrap().is_some(),
                !queue.snapshot_paths().unwrap().is_empty(),
            ];
            assert_eq!(stored, [!secret_spoils_the_case; 3]);
            if let Some(case) = queue.case(&event.case_id).unwrap() {
                let unnamed = AuditEvent { event_id: String::new(), run_id: String::new(), ..event };
                assert_eq!(case.last_event(), unnamed);
            }
        }
    }
}
