//! playwright-bdd runs specs that it generates, and git ignores. Their recordings belong to the feature file.

use std::fs;
use std::path::{Path, PathBuf};

use crate::store::{Project, TestRef};

fn feature_of(spec: &Path) -> Option<PathBuf> {
    spec.to_str().filter(|name| name.ends_with(".feature.spec.js"))?;
    let text = fs::read_to_string(spec).ok()?;
    // The path starts at the folder of Playwright's config, which is one of those above the spec.
    let feature = text.lines().next()?.strip_prefix("// Generated from: ")?;
    spec.ancestors().map(|folder| folder.join(feature)).find(|path| path.is_file())
}

/// `test`, which `spec` declares, under the file that a person wrote. Recordings that are filed
/// under the generated spec keep that name, so that they go on healing until they are deleted.
pub(super) fn as_written(test: TestRef, spec: &Path, project: &Project) -> TestRef {
    let file = project.relative(spec);
    match feature_of(spec).filter(|_| !project.registry().path_of(&file).exists()) {
        Some(feature) => TestRef { file: project.relative(&feature), line: None, ..test },
        None => TestRef { file, ..test },
    }
}
