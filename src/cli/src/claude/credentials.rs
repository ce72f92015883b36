//! Who is asking: the variables that Anthropic's own SDK reads, as request headers.

use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderName};

use crate::failure::Failure;
use crate::http;

pub const KEY_VARIABLE: &str = "ANTHROPIC_API_KEY";
const TOKEN_VARIABLE: &str = "ANTHROPIC_AUTH_TOKEN";
const WORKSPACE_VARIABLE: &str = "ANTHROPIC_WORKSPACE_ID";
const HEADERS_VARIABLE: &str = "ANTHROPIC_CUSTOM_HEADERS";
pub const WORKSPACE_HEADER: &str = "anthropic-workspace-id";
/// A custom header with a shorter value is a switch, such as `debug: 1`.
const SHORTEST_SECRET: usize = 8;

pub struct Credentials {
    pub headers: HeaderMap,
    /// What must not be shown, should an error quote it.
    pub secrets: Vec<String>,
}

impl Credentials {
    /// `None` with neither a key nor a token. `setting` reads a variable.
    pub fn read(setting: impl Fn(&str) -> Option<String>) -> Result<Option<Self>, Failure> {
        let given = [KEY_VARIABLE, TOKEN_VARIABLE].into_iter().find_map(|name| Some((name, setting(name)?)));
        let Some((variable, key)) = given else { return Ok(None) };
        let mut headers = HeaderMap::new();
        headers.insert(AUTHORIZATION, http::secret_header(variable, &format!("Bearer {key}"))?);
        if let Some(id) = setting(WORKSPACE_VARIABLE) {
            headers.insert(WORKSPACE_HEADER, http::secret_header(WORKSPACE_VARIABLE, &id)?);
        }
        let mut secrets = vec![key];
        let custom = setting(HEADERS_VARIABLE).unwrap_or_default();
        for line in custom.split(['\n', '\r']).filter(|line| !line.trim().is_empty()) {
            let header = line
                .split_once(':')
                .and_then(|(name, value)| Some((HeaderName::try_from(name.trim()).ok()?, value.trim())));
            let (name, value) = header.ok_or_else(|| {
                let problem = format!("{HEADERS_VARIABLE} has a line that is no header");
                Failure::bad_input(problem, "Give one `Name: value` on each line.")
            })?;
            headers.insert(name, http::secret_header(HEADERS_VARIABLE, value)?);
            secrets.extend(value.split(' ').filter(|word| word.len() >= SHORTEST_SECRET).map(String::from));
        }
        Ok(Some(Self { headers, secrets }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(variables: &[(&str, &str)]) -> Result<Option<Credentials>, Failure> {
        Credentials::read(|wanted| variables.iter().find(|(name, _)| *name == wanted).map(|it| it.1.into()))
    }

    #[test]
    fn the_key_wins_over_the_token_and_a_custom_header_over_both() {
        let sent = |variables| read(variables).unwrap().map(|it| it.headers[AUTHORIZATION].clone());
        let all = [(HEADERS_VARIABLE, "Authorization: Basic c"), (KEY_VARIABLE, "a"), (TOKEN_VARIABLE, "b")];
        assert_eq!(sent(&all).unwrap(), "Basic c");
        assert_eq!(sent(&all[1..]).unwrap(), "Bearer a");
        assert_eq!(sent(&all[2..]).unwrap(), "Bearer b");
        assert_eq!(sent(&all[..1]), None);
    }

    #[test]
    fn a_line_that_is_no_header_is_refused_and_not_shown() {
        let failure = read(&[(KEY_VARIABLE, "a"), (HEADERS_VARIABLE, "x-a: 1\nhunter2")]).err().unwrap();
        assert_eq!(failure.to_string(), "ANTHROPIC_CUSTOM_HEADERS has a line that is no header");
    }
}
