//! What `node --test` prints: TAP up to Node 22 when piped, and its `spec` format since.

use regex::regex;

use super::{Failed, text};

/// The failures in either format. None if the output is another runner's.
pub fn parse(output: &str) -> Vec<Failed> {
    match output.rsplit_once("\n✖ failing tests:\n") {
        Some((progress, summary)) => from_spec(progress, summary),
        None if regex!(r"(?m)^TAP version \d+$").is_match(output) => from_tap(output),
        None => Vec::new(),
    }
}

/// A file that could not be loaded has no error of its own. Its process printed one, just before.
fn crash(file: &str, printed: &str) -> Failed {
    let last_throw = regex!(r"(?m)^ *\^+$").find_iter(printed).last().map_or(0, |caret| caret.end());
    let failed = text::failed(file.rsplit(['/', '\\']).next().unwrap_or(file), &printed[last_throw..]);
    if failed.error.is_empty() { Failed { error: "test failed".into(), ..failed } } else { failed }
}

fn from_spec(progress: &str, summary: &str) -> Vec<Failed> {
    let entry = regex!(r"(?m)^✖ (.*?)(?: \([\d.]+ms\))?( # .*)?\n((?:(?:  .*)?\n)*)");
    let mut crashes =
        regex!(r"(?ms)(.*?)^Node\.js v\S+\n✖ (.*?) \([\d.]+ms\)$").captures_iter(progress).peekable();
    let failed = |found: regex::Captures| {
        let (test, account) = (&found[1], &found[3]);
        match crashes.next_if(|crashed| &crashed[2] == test) {
            Some(crashed) => crash(test, &crashed[1]),
            None => Failed {
                test: test.into(),
                error: text::message_of(account),
                trace: account.into(),
                asserted: false,
            },
        }
    };
    let summary = format!("{summary}\n");
    // A remark after the name marks a test that is allowed to fail.
    entry.captures_iter(&summary).filter(|found| found.get(2).is_none()).map(failed).collect()
}

fn from_tap(output: &str) -> Vec<Failed> {
    let (mut lines, mut printed, mut failures) = (output.lines().peekable(), String::new(), Vec::new());
    while let Some(line) = lines.next() {
        let Some(found) = regex!(r"^( *)(not )?ok \d+ - (.*?)( # .*)?$").captures(line) else {
            printed.extend(line.strip_prefix("# ").into_iter().flat_map(|text| [text, "\n"]));
            continue;
        };
        let (indent, test) = (format!("{}  ", &found[1]), found[3].replace("\\#", "#"));
        let mut block = String::new();
        while let Some(line) = lines.next_if(|line| line.starts_with(&indent) || line.is_empty()) {
            block.extend([line.strip_prefix(&indent).unwrap_or_default(), "\n"]);
            if line.strip_prefix(&indent) == Some("...") {
                break;
            }
        }
        let printed = std::mem::take(&mut printed);
        let field = |name| field(&block, name);
        let is_its_own =
            field("failureType").is_some_and(|it| it != "subtestsFailed" && it != "cancelledByParent");
        if found.get(2).is_none() || found.get(4).is_some() || !is_its_own {
            continue;
        }
        let name = field("name").unwrap_or("Error".into());
        let frames = field("stack").unwrap_or_default();
        failures.push(match field("exitCode") {
            Some(_) => crash(&test, &printed),
            None => Failed {
                test,
                error: text::message_of(&format!("{name}: {}", field("error").unwrap_or_default())),
                trace: frames.lines().flat_map(|frame| ["    at ", frame, "\n"]).collect(),
                asserted: field("code").as_deref() == Some("ERR_ASSERTION"),
            },
        });
    }
    failures
}

/// A value of a test's YAML block: a quoted line, or the indented lines after `|-`.
fn field(block: &str, name: &str) -> Option<String> {
    let mut lines = block.lines();
    let value = lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))?;
    if value == "|-" {
        return Some(lines.map_while(|line| line.strip_prefix("  ")).collect::<Vec<_>>().join("\n"));
    }
    let unquoted =
        ['\'', '"', '`'].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote));
    Some(unquoted.unwrap_or(value).replace("\\\\", "\\"))
}
