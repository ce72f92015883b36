//! What the test's source says about a call: a name that survives edits around it, and whether it may miss.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use regex::Regex;

use crate::digest::digest;
use crate::look_up::SourcePlace;
use crate::store::{Entry, TestRef};

/// How much of a call's line names it, in characters.
const MAX_NAMED: usize = 120;
const NAME_LENGTH: usize = 5;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

static CALL: LazyLock<Regex> = LazyLock::new(|| pattern(r"[A-Za-z0-9_$]+[(<]"));
static TEXT_OR_COMMENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|`[^`]*`|//.*"#));
static HANDLER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*(?:catch\s*[({]|\.(?:catch|then)\()"));
static ANY_HANDLER: LazyLock<Regex> = LazyLock::new(|| pattern(r"catch\s*[({]|\.then\("));
static EXPECTS_FAILURE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"[Rr]ejects|[Rr]ejected|throws|Promise\.(?:race|any|allSettled)|\.fail(?:ing)?\(|\.toPass\(")
});

/// Names the call with which `code` starts by the letters and digits up to the end of its line.
fn name_of(code: &str) -> String {
    let line = code.chars().take(MAX_NAMED).take_while(|&c| c != '\n');
    digest(&[&line.filter(|c| c.is_alphanumeric()).collect::<String>()], NAME_LENGTH)
}

/// For each closing bracket of `code`: how many are still open after it, and the code that follows.
fn closing_brackets(code: &str) -> impl Iterator<Item = (isize, &str)> {
    let mut depth = 0;
    code.char_indices().filter_map(move |(at, c)| {
        let is_closing = matches!(c, ')' | '}' | ']');
        depth += isize::from(matches!(c, '(' | '{' | '[')) - isize::from(is_closing);
        is_closing.then(|| (depth, &code[at + 1..]))
    })
}

/// Whether a `catch` follows the call with which `code` starts, or any block or call around it.
fn is_handled(code: &str) -> bool {
    let mut outermost = 1;
    closing_brackets(&TEXT_OR_COMMENT.replace_all(code, "")).any(|(depth, rest)| {
        let ends_one_around = depth < outermost;
        outermost = outermost.min(depth);
        ends_one_around && HANDLER.is_match(rest)
    })
}

#[derive(Debug, Default)]
struct Source {
    text: String,
    line_starts: Vec<usize>,
    call_names: OnceLock<BTreeSet<String>>,
}

impl Source {
    fn of(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { text, line_starts, call_names: OnceLock::new() }
    }

    /// The rest of the file from a line and a column on.
    fn from(&self, line: u32, column: u32) -> Option<&str> {
        let rest = &self.text[*self.line_starts.get(line.checked_sub(1)? as usize)?..];
        let mut units = 0;
        let (at, _) = rest.char_indices().find(|(_, c)| {
            units += c.len_utf16();
            units >= column as usize
        })?;
        Some(&rest[at..])
    }

    fn has_call(&self, name: &str) -> bool {
        let names = || CALL.find_iter(&self.text).map(|call| name_of(&self.text[call.start()..])).collect();
        self.call_names.get_or_init(names).contains(name)
    }
}

/// The source files of one test, each read when it is first needed.
#[derive(Debug)]
pub(super) struct Calls {
    root: PathBuf,
    test: TestRef,
    sources: RefCell<BTreeMap<String, Arc<Source>>>,
    names: RefCell<BTreeMap<SourcePlace, String>>,
}

impl Calls {
    pub fn new(root: &Path, test: &TestRef) -> Self {
        Self { root: root.into(), test: test.clone(), sources: RefCell::default(), names: RefCell::default() }
    }

    fn source(&self, file: &str) -> Arc<Source> {
        let read = || {
            let bytes = std::fs::read(self.root.join(file)).unwrap_or_default();
            Arc::new(Source::of(&String::from_utf8_lossy(&bytes)))
        };
        Arc::clone(self.sources.borrow_mut().entry(file.into()).or_insert_with(read))
    }

    /// What ends the names of the calls in `file`. The test's own file adds nothing, so that it can be renamed.
    fn file_tag(&self, file: &str) -> String {
        // The way to a file outside the project differs between machines.
        let steady = file.rsplit('/').next().filter(|_| file.starts_with("../")).unwrap_or(file);
        if file == self.test.file { String::new() } else { digest(&[steady], 2) }
    }

    /// The name of the call at `place`, or empty if its source cannot be read. Names are stored.
    pub fn name(&self, place: &Option<SourcePlace>) -> String {
        let Some(place) = place else { return String::new() };
        let read = || {
            let name = self.source(&place.file).from(place.line, place.column).map(name_of);
            name.map(|name| name + &self.file_tag(&place.file)).unwrap_or_default()
        };
        self.names.borrow_mut().entry(place.clone()).or_insert_with(read).clone()
    }

    /// Whether a call of this name was in the file of `place`, and has been edited or removed.
    pub fn has_left(&self, name: &str, place: &Option<SourcePlace>) -> bool {
        place.as_ref().zip(name.split_at_checked(NAME_LENGTH)).is_some_and(|(place, (name, tag))| {
            tag == self.file_tag(&place.file) && !self.source(&place.file).has_call(name)
        })
    }

    /// The site of `stored` that each call continues, for calls in the order of their first use.
    /// That is the one of its name, or else one whose call has been edited, or whose file has moved.
    /// A new call has none.
    pub fn sites_in(&self, stored: &Entry, places: &[&Option<SourcePlace>]) -> Vec<Option<usize>> {
        let mut free: Vec<usize> = (0..stored.sites.len()).collect();
        let site_of = |place: &&Option<SourcePlace>| {
            let name = self.name(place);
            let is_edited = |old: &str| old.is_empty() || name.is_empty() || self.has_left(old, place);
            let has_moved = |old: &str| old.get(..NAME_LENGTH) == name.get(..NAME_LENGTH);
            let first =
                |fits: &dyn Fn(&str) -> bool| free.iter().position(|&site| fits(stored.call_at(site)));
            let at = first(&|old| old == name).or_else(|| first(&is_edited)).or_else(|| first(&has_moved))?;
            Some(free.remove(at))
        };
        places.iter().map(site_of).collect()
    }

    /// Whether the test may go on, or even needs it so, when the call at `place` fails.
    pub fn may_be_caught(&self, place: &Option<SourcePlace>) -> bool {
        let Some(place) = place else { return true };
        let (own, of_test) = (self.source(&place.file), self.source(&self.test.file));
        let Some(call) = own.from(place.line, place.column) else { return true };
        let declared = self.test.line.and_then(|line| of_test.from(line, 1));
        let code = TEXT_OR_COMMENT.replace_all(declared.unwrap_or(&of_test.text), "");
        let is_end = |(depth, rest): &(isize, &str)| *depth <= 0 && !rest.starts_with('(');
        let end = declared.and_then(|_| closing_brackets(&code).find(is_end));
        let body = &code[..code.len() - end.map_or(0, |(_, rest)| rest.len())];
        let last_line = |first: u32| first as usize + body.matches('\n').count();
        let is_in_the_body = place.file == self.test.file
            && self.test.line.is_some_and(|it| it <= place.line && place.line as usize <= last_line(it));
        // Any `catch` of the test may be around the call that leads to a helper.
        let is_caught_by_a_caller = !is_in_the_body
            && (ANY_HANDLER.is_match(body)
                || EXPECTS_FAILURE.is_match(&own.text) && place.file != self.test.file);
        is_handled(call) || EXPECTS_FAILURE.is_match(body) || is_caught_by_a_caller
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The calls of a test on the first line of `a.js`, and the place of the `§` in either file.
    fn calls_in(spec: &str, helper: &str) -> (Calls, Option<SourcePlace>) {
        let test = TestRef { file: "a.js".into(), line: Some(1), ..TestRef::default() };
        let (calls, mut place) = (Calls::new(Path::new(""), &test), None);
        for (file, text) in [("a.js", spec), ("helper.js", helper)] {
            calls.sources.borrow_mut().insert(file.into(), Source::of(&text.replace('§', "")).into());
            if let Some((before, _)) = text.trim_start_matches('\u{feff}').split_once('§') {
                let column = before.rsplit('\n').next().unwrap().encode_utf16().count() as u32 + 1;
                place =
                    Some(SourcePlace { file: file.into(), line: before.split('\n').count() as u32, column });
            }
        }
        (calls, place)
    }

    #[test]
    fn a_name_ignores_what_stands_before_the_call_and_how_the_file_is_saved() {
        let name = |spec| {
            let (calls, place) = calls_in(spec, "");
            assert!(!calls.has_left(&calls.name(&place), &place));
            calls.name(&place)
        };
        let plain = name("await expect(a).§toHaveText('Saved');\nnext()");
        assert_eq!(name("\u{feff}// 🛒\r\n  expect(b('🛒')).§toHaveText( \"Saved\" )\r\nother()"), plain);
        assert_ne!(name("await expect(a).§toHaveText('Failed');"), plain);
    }

    #[test]
    fn a_call_keeps_its_site_when_its_file_moves() {
        let (calls, place) = calls_in("", "page.§click('#pay');");
        let elsewhere =
            ["hover('#pay');", "click('#pay');"].map(|it| name_of(it) + &calls.file_tag("old.js"));
        let stored = Entry { sites: vec![Vec::new(); 2], calls: elsewhere.into(), ..Entry::default() };
        assert_eq!(calls.sites_in(&stored, &[&place, &place]), [Some(1), None]);
    }

    #[test]
    fn a_call_whose_failure_the_test_may_handle_is_known() {
        const HELPER: &str = "export const pay = (page) => page.§click('#pay');";
        for (body, helper, is_caught) in [
            ("await a.§click();", "", false),
            ("await a.§click(); await b.click().catch(() => {});", "", false),
            ("try { await b.click(); } catch {}\nawait a.§fill(') catch {');", "", false),
            ("await a.§click({ timeout: 5 })\n  .catch(() => {});", "", true),
            ("try {\nif (x) { await a.§click(); }\nawait b.click();\n} // none\ncatch (error) {}", "", true),
            ("const clicked = a.§click(); await expect(clicked).rejects.toThrow();", "", true),
            ("await Promise.race([a.§waitFor(), b.waitFor()]);", "", true),
            ("test.fail(); await a.§click();", "", true),
            ("await pay(page);", HELPER, false),
            ("await pay(page).catch(() => {});", HELPER, true),
            ("await pay(page);", "async function pay(a) { try { await a.§click() } catch {} }", true),
        ] {
            let spec =
                format!("test('a', async () => {{\n{body}\n}});\ntest('b', () => x().catch(() => {{}}));");
            let (calls, place) = calls_in(&spec, helper);
            assert_eq!(calls.may_be_caught(&place), is_caught, "{body} {helper}");
        }
    }
}
