//! The snapshots of each screen, from a browser or else from the saved HTML.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use rayon::prelude::*;
use scraper::{ElementRef, Html};
use self_heal_core::config::Config;
use self_heal_core::snapshot::{Snapshot, SnapshotError};

use super::browser;
use super::corpus::{self, Screen};
use super::path::{ElementPath, Step};
use crate::failure::Failure;
use crate::terminal::remark;

/// Where the pages come from, and how they are read.
#[derive(clap::Args)]
pub struct Sources {
    /// Folders of screens, each with before.html, after.html and cases.json
    #[arg(value_name = "FOLDER")]
    pub folders: Vec<PathBuf>,
    /// Read the saved HTML without a browser, and so without boxes and style sheets
    #[arg(long)]
    no_browser: bool,
    /// Keep the browser's snapshots here, and use them again
    #[arg(long, value_name = "FOLDER")]
    snapshots: Option<PathBuf>,
}

/// A screen with its snapshots.
pub struct Pages {
    pub screen: Screen,
    pub before: Snapshot,
    pub after: Snapshot,
    /// For each label, the later page without its element.
    pub without: Vec<Snapshot>,
    /// What each selector finds on the later page. Only a browser can say.
    pub matches: BTreeMap<String, Vec<ElementPath>>,
}

/// What to cut out of the later page: nothing, then each label's answers.
pub fn cuts(screen: &Screen) -> Vec<Vec<&ElementPath>> {
    [Vec::new()].into_iter().chain(screen.labels.iter().map(|label| label.answers().collect())).collect()
}

pub fn selectors(screen: &Screen) -> Vec<&str> {
    screen.labels.iter().filter_map(|label| label.selector.as_deref()).collect()
}

fn html_without(html: &str, paths: &[&ElementPath]) -> String {
    fn child<'a>(parent: ElementRef<'a>, step: &Step) -> Option<ElementRef<'a>> {
        let (tag, place) = step.as_ref().map_or(("template", 1), |(tag, place)| (tag, *place));
        // A template's content hangs below a fragment.
        let holder = parent.first_child().filter(|it| it.value().is_fragment()).unwrap_or(*parent);
        let children = holder.children().filter_map(ElementRef::wrap);
        children.filter(|it| it.value().name().eq_ignore_ascii_case(tag)).nth(place - 1)
    }
    let mut document = Html::parse_document(html);
    let find =
        |path: &&ElementPath| Some(path.0.iter().skip(1).try_fold(document.root_element(), child)?.id());
    for id in paths.iter().filter_map(find).collect::<Vec<_>>() {
        document.tree.get_mut(id).expect("the id is from this tree").detach();
    }
    document.html()
}

fn from_saved_html(screen: &Screen) -> Result<Vec<Snapshot>, SnapshotError> {
    let later = cuts(screen).into_iter().map(|paths| html_without(&screen.after, &paths));
    [screen.before.clone()].into_iter().chain(later).map(|html| Snapshot::from_html(&html)).collect()
}

fn load(screen: Screen, taken: Option<&PathBuf>) -> Result<Pages, Failure> {
    let unusable = |problem: String| {
        let problem = format!("{}: {problem}", taken.unwrap_or(&screen.folder).display());
        Failure::bad_input(problem, "Remove it and run the command again.")
    };
    let (snapshots, matches) = match taken {
        Some(file) => {
            let text = fs::read_to_string(file).map_err(Failure::at(file))?;
            let mut lines = text.lines();
            let snapshots = lines.by_ref().take(screen.labels.len() + 2).map(Snapshot::parse).collect();
            let matches = serde_json::from_str(lines.next().unwrap_or("{}"));
            (snapshots, matches.map_err(|error| unusable(error.to_string()))?)
        }
        None => (from_saved_html(&screen), BTreeMap::new()),
    };
    let mut snapshots = snapshots.map_err(|error| unusable(error.to_string()))?.into_iter();
    match (snapshots.next(), snapshots.next()) {
        (Some(before), Some(after)) if snapshots.len() == screen.labels.len() => {
            Ok(Pages { screen, before, after, without: snapshots.collect(), matches })
        }
        _ => Err(unusable("some snapshots are missing".into())),
    }
}

impl Sources {
    /// Reads every screen in `folders`, and takes its snapshots.
    pub fn load(&self, folders: &[PathBuf], config: &Config) -> Result<Vec<Pages>, Failure> {
        if folders.is_empty() {
            return Ok(Vec::new());
        }
        let screens = folders.iter().map(|folder| corpus::screens(folder)).collect::<Result<Vec<_>, _>>()?;
        let screens: Vec<_> = screens.into_iter().flatten().collect();
        let scratch = tempfile::tempdir().map_err(Failure::at(std::env::temp_dir()))?;
        let taken = match self.no_browser {
            true => Err("--no-browser was given".into()),
            false => browser::take(&screens, config, self.snapshots.as_deref().unwrap_or(scratch.path()))?,
        };
        if let Err(why) = &taken {
            remark(format!(
                "Reading saved HTML without a browser ({why}): boxes and visibility are missing."
            ));
        }
        let files = taken.unwrap_or_default();
        screens.into_par_iter().enumerate().map(|(index, screen)| load(screen, files.get(index))).collect()
    }
}
