//! The end of a test, when its findings are logged and queued.

use std::sync::Arc;

use jiff::Timestamp;

use super::findings::Finding;
use super::scrub::without_secrets;
use super::{Outcome, Scope, Session, UseId};
use crate::picture::Screenshot;
use crate::store::{Case, LogWriter, SCHEMA_VERSION, StoreError, Tally};

impl Session {
    /// Ends a test: saves its recordings if it passed, and logs and queues its findings.
    /// Every store is tried, and the first that fails gives the error.
    pub fn finish(&mut self, mut scope: Scope, passed: bool) -> Result<(), StoreError> {
        // A test that ran out of time leaves its last look-up open.
        while let Some((&id, used)) = scope.open.first_key_value() {
            let is_miss = !passed && used.glimpse.is_none() && !used.ask.container;
            scope.close(UseId(id), if is_miss { Outcome::Missed } else { Outcome::Skipped });
        }
        let findings = scope.take_findings(passed);
        if scope.logs.is_empty() && findings.is_empty() {
            return Ok(());
        }
        self.counts.hits += scope.hits;
        findings.iter().for_each(|finding| self.counts.add(&finding.event));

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
        let written: Vec<_> = findings.into_iter().map(|finding| write(&scope, finding, writer)).collect();
        let tallied = writer.tally(&tally);
        [prepared, saved].into_iter().chain(written).chain([tallied]).collect()
    }
}

fn write(scope: &Scope, finding: Finding, writer: &mut LogWriter) -> Result<(), StoreError> {
    let Finding { mut event, case, .. } = finding;
    let queued = case.map(|(case, decision)| {
        let mut snapshot = Arc::unwrap_or_clone(decision.snapshot);
        if scope.redactor.knows_secrets() {
            snapshot.mask(|text| Some(scope.redactor.without_secrets(text).into_owned()));
        }
        let queue = scope.project.queue();
        let screenshot = decision.screenshot.and_then(|png| Screenshot::decode(&png, &snapshot).ok());
        let masked = screenshot.map(|screenshot| screenshot.masked_png(&snapshot));
        let snapshot = queue.put_snapshot(&snapshot.to_text())?;
        masked.map_or(Ok(()), |png| queue.put_screenshot(&snapshot, &png))?;
        without_secrets(case, &scope.redactor).map_or(Ok(()), |case| queue.put(Case { snapshot, ..case }))
    });
    event.queued_offline = matches!(queued, Some(Ok(())));
    let logged = without_secrets(event, &scope.redactor).map_or(Ok(()), |event| writer.event(&event));
    queued.unwrap_or(Ok(())).and(logged)
}
