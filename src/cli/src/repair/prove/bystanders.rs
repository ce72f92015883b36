//! Tests without a case that go through the code that a repair changes. It must not break them.

use std::collections::BTreeSet;

use self_heal_core::store::{EntryKey, Project, RegistryFile, Rerun, StoreError, TestRef};

use crate::repair::plan::attempt::Attempt;
use crate::repair::replay::Target;
use crate::repair::write::recordings::mentions;
use crate::rewrite::{Site, Sources};

/// Finds them in the registry, which is read when it is first needed.
pub struct Bystanders<'s> {
    project: &'s Project,
    sources: &'s Sources,
    registry: Option<Vec<RegistryFile>>,
}

impl<'s> Bystanders<'s> {
    pub fn new(project: &'s Project, sources: &'s Sources) -> Self {
        Self { project, sources, registry: None }
    }

    /// The tests that recorded the attempt's old link, and can reach the place where it is written.
    pub fn of(&mut self, attempt: &Attempt) -> Result<Vec<Target>, StoreError> {
        let (Some(proof), Ok(sites)) = (&attempt.proof, &attempt.group.sites) else { return Ok(Vec::new()) };
        if self.registry.is_none() {
            self.registry = Some(self.project.registry().read_all()?.items);
        }
        let cases = &attempt.group.cases;
        let shared: Vec<&Site> = sites.iter().filter(|site| !site.is_in_a_test()).collect();
        let importers: BTreeSet<String> =
            shared.iter().flat_map(|site| self.sources.importers(&site.place().file)).collect();
        // If imports do not lead to the case's own test, the runner loads the code in another way.
        let imports_tell = cases.iter().all(|case| importers.contains(&case.test_ref.file));
        let can_reach = |file: &str, key: &EntryKey| {
            cases.iter().any(|case| case.test_ref.file == file && case.key.test == key.test)
                || (!shared.is_empty() && (!imports_tell || importers.contains(file)))
        };
        let has_a_case = |file: &str, key: &EntryKey| {
            cases.iter().any(|it| {
                it.test_ref.file == file && it.key.test == key.test && it.key.project == key.project
            })
        };
        let mut tests = BTreeSet::new();
        for RegistryFile { file, entries, .. } in self.registry.iter().flatten() {
            let keys = entries.iter().filter(|entry| !entry.hook).map(|entry| &entry.key);
            let keys = keys.filter(|key| {
                can_reach(file, key) && !has_a_case(file, key) && mentions(key, &proof.replaced)
            });
            tests.extend(keys.map(|key| TestRef {
                file: file.clone(),
                title: key.test.clone(),
                line: None,
                project: key.project.clone(),
            }));
        }
        tests.retain(|test| {
            self.project.root.join(&test.file).exists()
                && self.sources.syntax_error(&test.file).is_none()
                && !self.sources.lacks_test(&test.file, &test.title)
        });
        let target = |test: TestRef| {
            let title_path = test.title.split(" › ").map(str::to_owned).collect();
            Target { test, rerun: Rerun { title_path, ..cases[0].rerun.clone() }, with_its_file: false }
        };
        Ok(tests.into_iter().map(target).collect())
    }
}
