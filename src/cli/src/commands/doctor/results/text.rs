//! Finds failures in printed output, for a run that left no machine-readable results.

use regex::regex;

use super::Failed;

pub const MAX_MESSAGE_CHARS: usize = 2_000;
const TAIL_LINES: usize = 12;

/// At least one failure: the output's end, if nothing in it reads as an error.
pub fn parse(output: &str) -> Vec<Failed> {
    // How pytest, Jest, Mocha, Playwright, unittest and Vitest begin the account of a failure.
    let heading =
        regex!(r"(?m)^(?:_+ (.+) _+| *[●✖] (.+)| FAIL  (.+)| +\d+\) (.+)|(?:FAIL|ERROR): (\S+ \(.+\)))$");
    // Mocha's words for a file that it could not load.
    let output = &output.replace(" Exception during run: ", "");
    let headings: Vec<_> = heading.captures_iter(output).collect();
    let ends = headings.iter().skip(1).map(|next| next.get_match().start()).chain([output.len()]);
    let mut failures: Vec<Failed> = Vec::new();
    for (heading, end) in headings.iter().zip(ends) {
        let (test, section) = (heading.extract::<1>().1[0], &output[heading.get_match().end()..end]);
        match failures.last_mut() {
            // Pytest draws this line between the frames of one traceback.
            Some(last) if test.starts_with("_ _") => {
                *last = failed(&last.test, &(last.trace.clone() + section))
            }
            _ if test == "Console" => {}
            _ => failures.push(failed(test, section)),
        }
    }
    failures.retain(|failed| !failed.error.is_empty());
    if failures.is_empty() {
        let mut whole = failed("", output);
        if whole.error.is_empty() {
            let tail: Vec<&str> = output.trim().lines().rev().take(TAIL_LINES).collect();
            whole.error = message_of(&tail.into_iter().rev().collect::<Vec<_>>().join("\n"));
        }
        failures.push(whole);
    }
    failures
}

/// The error that a section of the output reports for `test`.
pub fn failed(test: &str, section: &str) -> Failed {
    let error = marked_error(section).or_else(|| first_error(section).map(str::to_owned)).unwrap_or_default();
    Failed { test: test.trim().into(), error: message_of(&error), trace: section.into(), asserted: false }
}

/// The lines that pytest marks with `E`. Of a chain of exceptions, the last is the one that counts.
pub fn marked_error(trace: &str) -> Option<String> {
    let block = regex!(r"(?m)(?:^E {3}.*\n?)+").find_iter(trace).last()?.as_str();
    Some(block.lines().map(|line| line[1..].trim_start()).collect::<Vec<_>>().join("\n"))
}

/// The text from the first line that opens an error. What follows is its message, whatever that says.
fn first_error(section: &str) -> Option<&str> {
    let opening = regex!(
        r"(?mx)^\ *(?: [\w.]*(?:Error|Exception)(?:\ \[\w+\])?(?::|$) | expect\( | assert(?:\.\w+)?\(.*expected
        | Cannot\ find\ (?:module|package)\  | Test\ environment\ | ENOENT: | thrown:
        | (?:\S.*)?python[\w.]*:\ No\ module\ named\  | \S*sh:\ .*not\ found$ | \S+(?:\ -m\ pytest)?:\ error:\ unrecognized\ arguments
        | ERROR:\ (?:Unknown\ config\ option|Missing\ required\ plugins) | async\ def\ functions\ are\ not
        | '\S+'\ (?:requested\ an\ async|not\ found\ in\ `markers`|is\ not\ recognized\ as)
        | error:\ Failed\ to\ spawn | Command\ not\ found: )"
    );
    let chained = regex!(r"(?m)^(?:During handling of the above|The above exception was).*");
    let mut rest = &section[opening.find(section)?.start()..];
    while let Some(next) = chained.find(rest).and_then(|link| opening.find_at(rest, link.end())) {
        rest = &rest[next.start()..];
    }
    Some(rest)
}

/// An error's text up to its stack or its excerpt of source.
pub fn message_of(error: &str) -> String {
    let is_source = |line: &&str| regex!(r#"^\s+at |^\s*>? *\d+ \||^\s+File ""#).is_match(line);
    let lines = error.trim().lines().take_while(|line| !is_source(line));
    let message: String = lines.flat_map(|line| line.chars().chain(['\n'])).take(MAX_MESSAGE_CHARS).collect();
    message.trim_end().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_lines(output: &str) -> Vec<String> {
        parse(output).iter().map(|failed| failed.error.lines().next().unwrap_or_default().into()).collect()
    }

    #[test]
    fn each_failure_is_named_by_its_own_error() {
        let cases: [(&str, &[&str]); 6] = [
            (
                "___ a ___\n> f()\n_ _ _ _ _ _\nE   KeyError: 1\n___ b ___\nE   assert 0\n",
                &["KeyError: 1", "assert 0"],
            ),
            (
                "  ● Console\n\n    Error: logged\n  ● a\n\n    expect(x).toBe(y)\n    Error: quoted\n",
                &["expect(x).toBe(y)"],
            ),
            ("  1) a\n\n  0 passing\n  1) a:\n     TypeError: no\n      at b\n", &["TypeError: no"]),
            (
                "KeyError: 1\n\nDuring handling of the above exception:\n\nAssertionError: 2\n",
                &["AssertionError: 2"],
            ),
            ("AssertionError: got\nModuleNotFoundError: No module named 'a'\n", &["AssertionError: got"]),
            ("it broke\n", &["it broke"]),
        ];
        for (output, expected) in cases {
            assert_eq!(first_lines(output), expected, "{output}");
        }
    }

    #[test]
    fn a_message_holds_no_source() {
        assert_eq!(
            message_of("Cannot find module 'a'\n\n    > 1 | require('a');\n  at b"),
            "Cannot find module 'a'"
        );
    }
}
