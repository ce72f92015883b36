//! Reads folders in the corpus format: `before.html`, `after.html` and `cases.json`.

use std::fs;
use std::path::{Path, PathBuf};

use self_heal_core::look_up::Action;
use serde::Deserialize;

use super::path::ElementPath;
use crate::failure::Failure;

const LABELS: &str = "cases.json";
const FORMAT: &str = "The format is described in docs/accuracy.md.";

/// One element, and where it went.
#[derive(Debug, Deserialize)]
pub struct Label {
    #[serde(default)]
    pub id: String,
    pub before: ElementPath,
    /// `None` if the later release removed it.
    pub after: Option<ElementPath>,
    /// Other elements that count as the same control.
    #[serde(default)]
    pub also: Vec<ElementPath>,
    pub action: Action,
    /// The Playwright selector that a test of the earlier release would use.
    pub selector: Option<String>,
}

impl Label {
    /// Every right answer on the later page.
    pub fn answers(&self) -> impl Iterator<Item = &ElementPath> {
        self.after.iter().flat_map(|after| [after].into_iter().chain(&self.also))
    }
}

#[derive(Default, Deserialize)]
struct Source {
    package: Option<String>,
}

#[derive(Deserialize)]
struct Labels {
    #[serde(default)]
    source: Source,
    cases: Vec<Label>,
}

/// One screen in two releases.
#[derive(Debug)]
pub struct Screen {
    pub name: String,
    /// The package that it is from. Calibration leaves out all screens of one UI together.
    pub ui: String,
    pub folder: PathBuf,
    pub before: String,
    pub after: String,
    pub labels: Vec<Label>,
}

fn read(path: PathBuf) -> Result<String, Failure> {
    let bytes = fs::read(&path).map_err(Failure::at(path))?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
}

fn read_screen(folder: PathBuf) -> Result<Screen, Failure> {
    let labels = folder.join(LABELS);
    let Labels { source, mut cases } = serde_json::from_str(&read(labels.clone())?)
        .map_err(|error| Failure::bad_input(format!("{}: {error}", labels.display()), FORMAT))?;
    for (index, label) in cases.iter_mut().enumerate().filter(|(_, label)| label.id.is_empty()) {
        label.id = format!("case {}", index + 1);
    }
    let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (before, after) = (read(folder.join("before.html"))?, read(folder.join("after.html"))?);
    Ok(Screen {
        ui: source.package.unwrap_or_else(|| name.clone()),
        name,
        folder,
        before,
        after,
        labels: cases,
    })
}

/// The screen in `folder`, or those in the folders below it, by name.
pub fn screens(folder: &Path) -> Result<Vec<Screen>, Failure> {
    let absolute = std::path::absolute(folder).map_err(Failure::at(folder))?;
    let entries = fs::read_dir(&absolute).map_err(Failure::at(folder))?.flatten().map(|entry| entry.path());
    let mut folders: Vec<_> = entries.chain([absolute]).filter(|it| it.join(LABELS).is_file()).collect();
    folders.sort();
    let screens = folders.into_iter().map(read_screen).collect::<Result<Vec<_>, _>>()?;
    if screens.iter().all(|screen| screen.labels.is_empty()) {
        return Err(Failure::bad_input(
            format!("no {LABELS} in or below {} has a case", folder.display()),
            FORMAT,
        ));
    }
    Ok(screens)
}

impl Screen {
    /// The failure for a path that leads nowhere.
    pub fn no_element(&self, label: &Label, page: &str) -> Failure {
        let labels = self.folder.join(LABELS);
        let problem =
            format!("{}: a path of \"{}\" finds no element in {page}.html", labels.display(), label.id);
        Failure::bad_input(problem, "Correct the path. It counts siblings of the same tag, from 1.")
    }
}
