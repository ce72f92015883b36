//! Pip's requirements files, and the requirement lines that other manifests hold too.

use std::fs;
use std::path::{Path, PathBuf};

use regex::regex;

use super::{Declared, Dependency, Origin, comparable, is_archive, quoted, read};
use crate::commands::doctor::diagnosis::Ecosystem;

const MOST_INCLUDED_FILES: usize = 50;

/// Reads `*requirements*.txt` and `requirements/*.txt`. Their names tell which of them the tests need.
pub fn add_folder(declared: &mut Declared, folder: &Path, is_nearest: bool) {
    let is_for_tests = |path: &PathBuf| {
        let usual = regex!(
            r"(?i)^(?:(?:requirements|base|common|main|default|tests?|testing|dev|development|local|ci)[-_.])+txt$"
        );
        usual.is_match(&path.file_name().unwrap_or_default().to_string_lossy())
    };
    let (for_tests, others): (Vec<_>, Vec<_>) = files_in(folder).into_iter().partition(is_for_tests);
    for path in for_tests {
        add_file(declared, &path, is_nearest, &mut { MOST_INCLUDED_FILES });
    }
    for path in others {
        // Another file's options hold for its own packages alone.
        let mut other = Declared::default();
        add_file(&mut other, &path, false, &mut { MOST_INCLUDED_FILES });
        other.origins.iter().for_each(|(name, origin)| declared.set_origin(name, origin.clone()));
        for dependency in other.dependencies {
            let is_known = declared.line(Ecosystem::Pip, &dependency.name).is_some();
            if !is_known && other.sources.iter().any(|line| !line.starts_with("-c")) {
                declared.set_origin(&dependency.name, Origin::Index(other.sources.clone()));
            }
            declared.dependencies.push(dependency);
        }
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let named = |folder: &Path, part: &'static str| {
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(move |entry| {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            (name.contains(part) && name.ends_with(".txt")).then(|| entry.path())
        })
    };
    let mut files: Vec<_> =
        named(folder, "requirements").chain(named(&folder.join("requirements"), "")).collect();
    files.sort();
    files
}

fn add_file(declared: &mut Declared, path: &Path, is_needed: bool, files_left: &mut usize) {
    add_text(declared, &read(path), path.parent().unwrap_or(path), is_needed, files_left);
}

pub fn add_text(declared: &mut Declared, text: &str, folder: &Path, is_needed: bool, files_left: &mut usize) {
    for line in text.replace("\\\n", " ").lines() {
        let line = regex!(r"(?:^|\s)#.*").replace(line, "");
        let option = regex!(r"^(-[a-z]|--[a-z-]+)[ =]*(.*)$").captures(line.trim());
        match option.map(|option| option.extract().1) {
            Some(["-r" | "--requirement", file]) if *files_left > 0 => {
                *files_left -= 1;
                add_file(declared, &folder.join(file), is_needed, files_left);
            }
            Some([flag @ ("-c" | "--constraint" | "-f" | "--find-links"), place])
                if !place.contains("://") =>
            {
                declared.sources.push(format!("{flag} {}", quoted(&folder.join(place))));
            }
            Some(["-i" | "--index-url" | "--extra-index-url" | "--no-index" | "-f" | "--find-links", _]) => {
                declared.sources.push(line.trim().into());
            }
            Some(["-e" | "--editable", place]) => add_direct(declared, place),
            Some(_) => {}
            None => add_line(declared, line.trim(), is_needed),
        }
    }
}

/// Adds one requirement: a package of an index, or else the place that it comes from.
pub fn add_line(declared: &mut Declared, line: &str, is_needed: bool) {
    let plain = regex!(
        r"^([A-Za-z0-9][A-Za-z0-9._-]*) *(?:\[[\w ,.-]*\])? *(?:[(<>=!~][\w<>=!~.,*+() ]*)?(?:;[^\n@/\\]*?)?(?:[ \t]+--hash[= ]\w+:\w+)*$"
    );
    match plain.captures(line).filter(|found| !is_archive(&found[1])) {
        Some(found) => {
            let name = comparable(Ecosystem::Pip, &found[1]);
            declared.dependencies.push(Dependency { name, line: line.into(), is_needed });
        }
        None => add_direct(declared, line),
    }
}

/// A URL or a path is named by `name @` or `#egg=`, or else after its repository, file or folder.
pub fn add_direct(declared: &mut Declared, line: &str) {
    let line = line.split(';').next().unwrap_or_default().trim();
    let (name, place) = match regex!(r"^([\w.-]+) *(?:\[.*?\])? *@ *(\S*[:/]\S*)").captures(line) {
        Some(found) => (found.get(1), found.extract::<2>().1[1]),
        None => {
            let names = [
                regex!(r"[#&]egg=([\w.-]+)"),
                regex!(r"(?:^|[/\\])(\w[\w.-]*?)-\d[^/\\]*\.(?:whl|zip|tar\.gz)\b"),
                regex!(r"/(\w[\w.-]*?)\.git\b"),
                regex!(r"[/\\](\w[\w.-]*)[/\\]?(?:[@#\[][^/]*)?$"),
            ];
            (names.iter().find_map(|pattern| pattern.captures(line)?.get(1)), line)
        }
    };
    if let Some(name) = name {
        declared.set_origin(name.as_str(), Origin::Direct(place.into()));
    }
}
