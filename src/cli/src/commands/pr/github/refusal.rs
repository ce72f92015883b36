//! What GitHub's error replies mean: whether to wait, and what to tell the user.

use jiff::Timestamp;
use reqwest::header::HeaderMap;
use reqwest::{Method, Response};
use serde_json::Value;

use crate::failure::Failure;

const RETRIES: u64 = 2;
const LONGEST_WAIT_SECONDS: u64 = 300;
/// The least that GitHub asks for after a secondary rate limit that names no time.
const SECONDARY_WAIT_SECONDS: u64 = 60;

pub struct Refusal {
    status: u16,
    headers: HeaderMap,
    body: Value,
}

impl Refusal {
    pub async fn read(response: Response) -> Self {
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Self { status, headers, body: response.json().await.unwrap_or_default() }
    }

    fn number(&self, header: &str) -> Option<u64> {
        self.headers.get(header)?.to_str().ok()?.parse().ok()
    }

    fn rate_limit_seconds(&self, tries: u64, now: Timestamp) -> Option<u64> {
        let reset =
            self.number("x-ratelimit-reset").filter(|_| self.number("x-ratelimit-remaining") == Some(0));
        let until_reset =
            reset.map(|reset| reset.saturating_sub(now.as_second().unsigned_abs()).saturating_add(1));
        let is_secondary = self.status == 429 || self.said().contains("rate limit");
        let backoff = is_secondary.then(|| SECONDARY_WAIT_SECONDS << (tries - 1));
        self.number("retry-after").or(until_reset).or(backoff).filter(|_| matches!(self.status, 403 | 429))
    }

    /// The wait after `tries` tries. A POST that met a server error may have worked, so it is not sent again.
    pub fn wait_seconds(&self, method: &Method, tries: u64, now: Timestamp) -> Option<u64> {
        let wait = match self.status {
            500.. if method != Method::POST => self.number("retry-after").unwrap_or(tries),
            _ => self.rate_limit_seconds(tries, now)?,
        };
        (tries <= RETRIES && wait <= LONGEST_WAIT_SECONDS).then_some(wait)
    }

    /// The message and its details, each of which is a text, has one, or has only a field and a code.
    fn said(&self) -> String {
        let detail = |error: &Value| match error.as_str().or(error["message"].as_str()) {
            Some(text) => text.to_owned(),
            None => ["resource", "field", "code"]
                .iter()
                .filter_map(|key| error[key].as_str())
                .collect::<Vec<_>>()
                .join(" "),
        };
        let details = self.body["errors"].as_array().into_iter().flatten();
        [&self.body].into_iter().chain(details).map(detail).collect::<Vec<_>>().join(": ")
    }

    pub fn failure(&self, repository: &str) -> Failure {
        let fix = match (self.status, self.rate_limit_seconds(1, Timestamp::now())) {
            (_, Some(seconds)) => &format!("Run the command again in {} min.", seconds.div_ceil(60).max(1)),
            (300..=399, _) => "It redirects to another host. Set GITHUB_API_URL to the API's own address.",
            (401, _) => "Check GITHUB_TOKEN.",
            (403, _) => {
                "The token needs `pull-requests: write`, and Actions must be allowed to create pull requests."
            }
            (404, _) => "Check that the token can see this repository, or name the right one with --repo.",
            (422, _) => "Correct what GitHub names. Check that --repo and --remote are one repository.",
            _ => "Run the command again: it goes on from what is published.",
        };
        Failure::bad_input(
            format!("GitHub answered {} for {repository}: {:.500}", self.status, self.said()),
            fix,
        )
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn refusal(status: u16, headers: &[(&str, &str)], body: Value) -> Refusal {
        let headers = headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        Refusal { status, headers: headers.collect(), body }
    }

    #[test]
    fn a_rate_limit_is_waited_for_as_github_documents() {
        let now = Timestamp::from_second(1000).unwrap();
        let waits = |status, headers: &[(&str, &str)], message: &str| {
            let refusal = refusal(status, headers, json!({ "message": message }));
            [1, 2, 3].map(|tries| refusal.wait_seconds(&Method::POST, tries, now))
        };
        let secondary = "You have exceeded a secondary rate limit.";
        let left = |count, reset| [("x-ratelimit-remaining", count), ("x-ratelimit-reset", reset)];
        assert_eq!(waits(403, &left("4990", "4000"), secondary), [Some(60), Some(120), None]);
        assert_eq!(waits(403, &[("retry-after", "90")], secondary), [Some(90), Some(90), None]);
        assert_eq!(waits(429, &left("0", "1010"), ""), [Some(11), Some(11), None]);
        assert_eq!(waits(403, &left("0", "4000"), "API rate limit exceeded"), [None; 3]);
        assert_eq!(waits(403, &left("4990", "1010"), "Resource not accessible"), [None; 3]);
        assert_eq!(waits(502, &[("retry-after", "1")], ""), [None; 3]);
    }

    #[test]
    fn every_form_of_detail_is_shown() {
        let errors = json!([{ "resource": "PullRequest", "field": "head", "code": "invalid" }, "a", { "message": "b" }]);
        let refusal = refusal(422, &[], json!({ "message": "Validation Failed", "errors": errors }));
        assert_eq!(refusal.said(), "Validation Failed: PullRequest head invalid: a: b");
    }
}
