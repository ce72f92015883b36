//! What a file says about its tests.

use regex::{Regex, regex};

use super::module::Value;
use super::sources::Sources;

/// Whether a call of this takes a test's title and its body.
pub fn declares_a_test(callee: &str) -> bool {
    let declares = regex!(
        r"^(?:x?test|[xf]?it|specify|setup|\w+Test)(?:\.(?:only|skip|fixme|fail|failing|concurrent))*(?:$|\.each\b)"
    );
    declares.is_match(callee)
}

/// A regular expression for every title that the expression could give.
fn possible_titles(title: &Value) -> String {
    // Jest fills `%s` and `$name` from a table.
    let placeholder = regex!(r"%.|\$[\w.#]+");
    match title {
        Value::Text(literal) => {
            Vec::from_iter(placeholder.split(&literal.text).map(regex::escape)).join(".*")
        }
        Value::Joined { parts, .. } => parts.iter().map(possible_titles).collect(),
        _ => ".*".into(),
    }
}

impl Sources {
    /// Whether the file itself declares a test.
    pub fn declares_tests(&self, file: &str) -> bool {
        self.module(file).is_ok_and(|module| !module.titles.is_empty())
    }

    /// Whether the file has Playwright tests that need the ones before them.
    pub fn has_serial_group(&self, file: &str) -> bool {
        let marks = [".serial(", ".serial.", "'serial'", "\"serial\""];
        self.module(file).is_ok_and(|module| marks.iter().any(|mark| module.source.contains(mark)))
    }

    /// Whether it is certain that neither the file nor one that its imports lead to declares the test of this full title.
    pub fn lacks_test(&self, file: &str, title: &str) -> bool {
        let Ok(module) = self.module(file) else { return false };
        let Some(reached) = self.with_imports(module) else { return false };
        let declared = reached.iter().flat_map(|module| &module.titles);
        let could_be_it = Regex::new(&format!(
            "(?s)(?:^| )(?:{})$",
            Vec::from_iter(declared.map(possible_titles)).join("|")
        ));
        let own = title.rsplit(" › ").next().unwrap_or(title);
        let quoted = ['\'', '"', '`'].map(|quote| format!("{quote}{own}{quote}"));
        // Redaction hides what a title was, and a wrapper of the suite's own hides that it declares a test.
        let is_in_doubt = !self.declares_tests(file)
            || own.contains('‹')
            || reached.iter().any(|module| quoted.iter().any(|quoted| module.source.contains(quoted)));
        !is_in_doubt && could_be_it.is_ok_and(|could_be_it| !could_be_it.is_match(title))
    }
}
