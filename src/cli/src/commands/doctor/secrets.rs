//! Takes secrets out of errors before they reach a prompt, a log or a report.

use regex::regex;
use self_heal_core::redact::{Redact, Redactor};

const MASK: &str = "‹secret›";
/// Shorter values, such as `true`, would mask ordinary words.
const SHORTEST_SECRET: usize = 6;

pub struct Secrets {
    /// Longest first, so that a value which holds another goes whole.
    values: Vec<String>,
    redactor: Redactor,
}

impl Secrets {
    /// Knows the values of those `variables` whose names tell of a secret.
    pub fn new(variables: impl Iterator<Item = (String, String)>, options: Redact) -> Self {
        let is_secret =
            regex!(r"(?i)key|token|secret|pass(?:w|phrase|$|_)|_pwd|credential|auth(?:$|_|oriz)|cookie|dsn");
        let values = variables.filter(|(name, _)| is_secret.is_match(name)).map(|(_, value)| value);
        let mut values: Vec<String> = values.filter(|value| value.len() >= SHORTEST_SECRET).collect();
        values.sort_by_key(|value| std::cmp::Reverse(value.len()));
        Self { values, redactor: Redactor::new(options) }
    }

    pub fn remove(&self, text: &str) -> String {
        // Each pattern keeps its first group.
        let patterns = [
            regex!(r"(?s)()-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*-----|$)"),
            regex!(r#"(://)[^\s/'"]+@"#),
            regex!(r#"(://[^\s?'"]+\?)[^\s'"]+"#),
            regex!(r"(?i)\b((?:bearer|basic) )[\w.~+/=-]{8,}"),
            regex!(
                r#"(?i)((?:key|token|secret|password|passwd|pwd|cookie|authorization)["']?\s*[=:]\s*|--[\w-]*(?:key|token|secret|password) )(?:"[^"\n]*"|'[^'\n]*'|[^\s,;&]+)"#
            ),
            regex!(
                r"()\b(?:sk-|sk_live_|gh[pousr]_|github_pat_|glpat-|npm_|xox[a-z]-|AKIA|AIza|eyJ)[\w.-]{16,}"
            ),
        ];
        let text = self.values.iter().fold(text.to_owned(), |text, value| text.replace(value, MASK));
        let replacement = format!("${{1}}{MASK}");
        let text =
            patterns.iter().fold(text, |text, pattern| pattern.replace_all(&text, &replacement).into());
        self.redactor.text(&text).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without_secrets(text: &str) -> String {
        let variables = [("DB_PASS", "correct horse"), ("USE_TOKEN", "true"), ("PWD", "/project")];
        Secrets::new(variables.map(|(a, b)| (a.into(), b.into())).into_iter(), Redact::default()).remove(text)
    }

    #[test]
    fn secrets_go_whatever_their_form() {
        for (text, secret) in [
            ("login failed for correct horse", "horse"),
            ("postgres://app:hunter2@db/orders", "hunter2"),
            ("GET https://a.example/b?sig=abc123", "abc123"),
            ("Authorization: Bearer abcdefgh12", "abcdefgh12"),
            ("{'api_key': 'two words'}", "words"),
            ("pytest --db-password hunter2", "hunter2"),
            ("sent ghp_0123456789abcdefghij", "0123456789"),
            ("-----BEGIN PRIVATE KEY-----\nMIIE", "MIIE"),
            ("for kari@example.com", "kari"),
        ] {
            assert!(!without_secrets(text).contains(secret), "{text}");
        }
    }

    #[test]
    fn an_ordinary_error_is_unchanged() {
        let error = "ModuleNotFoundError: No module named 'keyring' in /project (true)";
        assert_eq!(without_secrets(error), error);
    }
}
