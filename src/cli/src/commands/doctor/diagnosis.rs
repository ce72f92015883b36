//! Tells what kind of failure an error is.
//!
//! Only its first line can make it a failure of the environment, so a message cannot pose as one.

use regex::{Regex, regex};
use serde::Serialize;

use super::plugins;
use super::results::Failed;

/// The kinds of failure. A run takes the last one here that it has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    None,
    Unknown,
    Locator,
    Environment,
    Assertion,
}

impl std::fmt::Display for Class {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ecosystem {
    Npm,
    Pip,
}

/// What the test was doing with a path that does not exist.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    /// Writing a file: the folder above it is missing.
    Write,
    /// Writing into this folder.
    WriteInside,
    Unsure,
}

/// What the environment lacks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Lack {
    Module(Ecosystem, String),
    /// A program or a plugin, which the error does not name as a package.
    Tool(Ecosystem),
    /// The package of a pytest plugin.
    Plugin(String),
    Browser {
        driver: &'static str,
        name: String,
    },
    Path(String, Access),
    Connection,
    Other,
}

#[derive(Debug, Clone, Serialize)]
pub struct Diagnosis {
    pub test: String,
    pub classification: Class,
    pub error: String,
    /// Set for an environment failure.
    #[serde(skip)]
    pub lack: Option<Lack>,
}

impl Diagnosis {
    pub fn of(failed: &Failed) -> Self {
        let headline = failed.error.lines().next().unwrap_or_default();
        let (classification, lack) = if is_missed_locator(headline, &failed.error) {
            (Class::Locator, None)
        } else if let Some(plugin) = plugins::missing(headline).filter(|_| !failed.asserted) {
            // Pytest words some of these as failed assertions.
            (Class::Environment, Some(Lack::Plugin(plugin)))
        } else if failed.asserted || is_assertion(headline, &failed.error) {
            (Class::Assertion, None)
        } else {
            let lack = lack(headline, failed);
            (if lack.is_some() { Class::Environment } else { Class::Unknown }, lack)
        };
        Self { test: failed.test.clone(), classification, error: failed.error.clone(), lack }
    }

    pub fn is_assertion(&self) -> bool {
        self.classification == Class::Assertion
    }

    pub fn headline(&self) -> &str {
        self.error.lines().next().unwrap_or("it printed nothing")
    }
}

fn is_assertion(headline: &str, error: &str) -> bool {
    regex!(r"^(?:[\w.]*Assertion(?:Error)?\b|assert\b|Failed: |\[XPASS)").is_match(headline)
        // Playwright puts a custom message before the matcher's own.
        || regex!(r"(?m)^(?:Error: )?(?:Timed out .* waiting for )?expect[.(]").is_match(error)
}

fn is_missed_locator(headline: &str, error: &str) -> bool {
    let waited = regex!(r"^(?:[\w.]*Error: )?\w+\.[\w$]+: (?:Test t|T)imeout").is_match(headline)
        && regex!(r"waiting for (?:locator|get_?[bB]y|frame_?[lL]ocator)").is_match(error)
        && !error.contains("resolved to");
    let asserted_on_nothing = regex!(r"^Error: .*expect\(locator\)").is_match(headline)
        && regex!(r"(?m)^(?:Error: |Received: <)(?:element\(s\) not found|strict mode violation)")
            .is_match(error);
    let named = regex!(
        r"(?x)^(?:HealingError | [\w.]*NoSuchElementException | (?:[\w.]*Error:\ )?(?:\w+\.\w+:\ (?:Error:\ )?)?
        (?:strict\ mode\ violation | No\ element\ found\ for\ selector | Waiting\ for\ selector\ .*\ failed))"
    );
    waited || asserted_on_nothing || (named.is_match(headline) && !headline.starts_with("Assertion"))
}

fn lack(headline: &str, failed: &Failed) -> Option<Lack> {
    let capture =
        |pattern: &Regex| pattern.captures(headline).map(|found| found.extract::<1>().1[0].to_owned());
    let python_module = regex!(
        r"^(?:ModuleNotFoundError|ImportError|(?:(?:\w:)?[^:]*)python[\w.]*): (?:No module named '?([\w.]+)|Missing optional dependency '([\w.-]+)'|`Import ([\w.-]+)` failed)"
    );
    let node_module = regex!(
        r"^(?:Error(?: \[\w+\])?: )?(?:Cannot find (?:module|package) '([^']+)'|Test environment (\S+) cannot be found)"
    );
    let folder = regex!(r"^OSError: Cannot save file into a non-existent directory: '(.+)'");
    let path = regex!(
        r"^(?:FileNotFoundError: \[\w+ \d\] [^:]+: '([^']+)'|(?:Error: )?ENOENT: no such file or directory, \w+ '([^']+)')"
    );
    let browser = regex!(r"Executable doesn't exist at .*?(chromium|firefox|webkit)[\w]*-\d");
    let puppeteer_browser = regex!(r"^Error: Could not find (Chrome|Firefox|chrome-headless-shell)");
    let connection = regex!(
        r"^[\w.]*Connection\w*Error|^[\w.]*Error: .*(?:\b(?:ECONNRE(?:FUSED|SET)|EADDRINUSE|ETIMEDOUT|EAI_AGAIN)\b|net::ERR_(?:CONNECTION|NAME_NOT)|Connection refused|Address already in use|waiting \d+ms from config.webServer)"
    );
    let other = regex!(
        r"^PermissionError|^[\w.]*Error: .*(?:\b(?:EACCES|ENOSPC|EMFILE|EROFS|ENOENT)\b|No space left|cannot open shared object|Failed to launch|Executable doesn't exist|is not found at|webServer was not able)"
    );
    let is = |pattern: &Regex, lack: Lack| pattern.is_match(headline).then_some(lack);
    (capture(python_module).map(|name| Lack::Module(Ecosystem::Pip, name)))
        .or_else(|| capture(node_module).map(|name| Lack::Module(Ecosystem::Npm, name)))
        .or_else(|| capture(folder).map(|path| Lack::Path(path, Access::WriteInside)))
        .or_else(|| capture(path).map(|path| Lack::Path(path, access(headline, &failed.trace))))
        .or_else(|| capture(browser).map(|name| Lack::Browser { driver: "playwright", name }))
        .or_else(|| {
            capture(puppeteer_browser)
                .map(|it| Lack::Browser { driver: "puppeteer", name: it.to_lowercase() })
        })
        .or_else(|| {
            is(
                regex!(r"^\S*sh: .*not found$|^'\S+' is not recognized as an internal"),
                Lack::Tool(Ecosystem::Npm),
            )
        })
        .or_else(|| {
            let plugin = regex!(r"^fixture '\w+' not found|^\S+(?: -m pytest)?: error: unrecognized arg");
            is(plugin, Lack::Tool(Ecosystem::Pip))
        })
        .or_else(|| {
            // How uv and Poetry say that the runner is not installed.
            let runner = regex!(r"^(?:error: Failed to spawn: `?|Command not found: )([\w.-]+)");
            capture(runner).map(|name| match name.as_str() {
                "pytest" => Lack::Module(Ecosystem::Pip, name),
                _ => Lack::Tool(Ecosystem::Pip),
            })
        })
        .or_else(|| {
            let is_a_bug = regex!("cannot import name|relative import").is_match(headline);
            is(regex!("^(?:Import|ModuleNotFound)Error: "), Lack::Tool(Ecosystem::Pip)).filter(|_| !is_a_bug)
        })
        .or_else(|| is(connection, Lack::Connection))
        .or_else(|| is(other, Lack::Other))
}

/// Judges by the calls that were running, and not by the source around them.
fn access(headline: &str, trace: &str) -> Access {
    let running = regex!(r#"(?m)^>.*|^\s+at .*|^(?:\S+: in \S+|\s+File ".*)\n.*"#);
    let calls: String = running.find_iter(trace).flat_map(|line| [line.as_str(), "\n"]).collect();
    let writes = regex!(
        r#"\b(?:write|append)File|\bmkdir|\.write_\w+\(|\.to_(?:csv|json|excel|parquet|html|markdown|pickle)\(|\.save\w*\(|FileHandler\(|open\((?:.*[ ,=])?["'][wax][bt+]*["']"#
    );
    let is_bare_open = headline.contains("ENOENT") && headline.contains(", open '");
    if writes.is_match(&calls) && !regex!(r"readFile|\.read_\w+\(").is_match(&calls) {
        Access::Write
    } else if is_bare_open && !calls.contains("readFile") {
        Access::Unsure
    } else {
        Access::Read
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn diagnosis(error: &str, trace: &str) -> Diagnosis {
        Diagnosis::of(&Failed { error: error.into(), trace: trace.into(), ..Failed::default() })
    }

    #[test]
    fn errors_are_classified_by_what_was_thrown() {
        use Class::*;
        for (expected, error) in [
            (Assertion, "assert \"ModuleNotFoundError: No module named 'a'\" == ''"),
            (Assertion, "Failed: DID NOT RAISE ValueError"),
            (Assertion, "Error: Cannot find module 'a'\n\nexpect(received).toBe(expected)"),
            (
                Assertion,
                "Error: expect(locator).toHaveText(expected) failed\nReceived: \"element(s) not found\"",
            ),
            (Assertion, "AssertionError: No element found for selector: #a"),
            (Locator, "Error: expect(locator).toBeVisible() failed\nError: element(s) not found"),
            (Locator, "TimeoutError: locator.click: Timeout 5ms exceeded.\n  - waiting for getByRole('a')"),
            (Locator, "Error: locator.click: Error: strict mode violation: locator('a') resolved to 2"),
            (Locator, "Error: No element found for selector: #a"),
            (
                Unknown,
                "TimeoutError: locator.click: Timeout 5ms\n - waiting for locator('a')\n - locator resolved to <a>",
            ),
            (Unknown, "ValueError: ModuleNotFoundError: No module named 'a'"),
            (Unknown, "ImportError: cannot import name 'total' from 'orders'"),
            (Environment, "/usr/bin/python3: No module named pytest"),
            (Environment, "ImportError: Missing optional dependency 'tabulate'.  Use pip"),
            (Environment, "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'ms' imported from /a.mjs"),
            (Environment, "Error: Could not find Chrome (ver. 140)."),
            (Environment, "Error: page.goto: net::ERR_CONNECTION_REFUSED at http://localhost:1/"),
            (Environment, "ImportError: Unable to find a usable engine; tried using: 'pyarrow'"),
            (Environment, "sh: 1: jest: not found"),
            (Environment, "'jest' is not recognized as an internal or external command,"),
            (Environment, "error: Failed to spawn: pytest"),
            (Environment, "error: Failed to spawn: `pytest`"),
            (Environment, "Command not found: pytest"),
        ] {
            assert_eq!(diagnosis(error, "").classification, expected, "{error}");
        }
    }

    #[test]
    fn only_the_failing_call_tells_output_from_input() {
        let python = "FileNotFoundError: [Errno 2] No such file or directory: 'a/b'";
        let node = "Error: ENOENT: no such file or directory, open 'a/b'";
        for (expected, error, trace) in [
            (Access::Write, python, ">   with open('a/b', 'w') as file:"),
            (Access::Write, python, "t.py:3: in test\n    Path('a/b').write_text('c')"),
            (Access::Read, python, "    open('c', 'w')\n>   open('a/b')"),
            (Access::Read, python, ">   pandas.read_csv('a/b').to_csv('c')"),
            (Access::Write, node, "    at Object.writeFileSync (node:fs:1:1)"),
            (Access::Read, node, "    at Object.readFileSync (node:fs:1:1)"),
            (Access::Unsure, node, ""),
        ] {
            assert_eq!(diagnosis(error, trace).lack, Some(Lack::Path("a/b".into(), expected)), "{trace}");
        }
    }
}
