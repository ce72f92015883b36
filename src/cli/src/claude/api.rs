//! Single HTTP exchanges with the Anthropic API, and when to try one again.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use jiff::Timestamp;
use reqwest::header::{HeaderMap, HeaderValue};
use reqwest::{Client, RequestBuilder, Response, StatusCode};
use serde_json::Value;

use super::credentials::{Credentials, WORKSPACE_HEADER};
use crate::failure::Failure;
use crate::http;

const VERSION: &str = "2026-10-21";
const RETRIES: u32 = 2;
/// A longer wait is left to the next run.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// An exchange that gave no result.
#[derive(Debug, Clone)]
pub struct ApiError {
    pub problem: String,
    pub kind: ErrorKind,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ErrorKind {
    /// Nothing was billed, and another try may work: after this long, if the API says.
    Busy(Option<Duration>),
    /// The request may have been billed, but its reply was lost.
    Lost,
    /// Nothing was billed, and the API asks us not to try again now.
    Declined,
    /// What was asked for does not exist.
    NotFound,
    /// No request will work until the user does this.
    Refused(&'static str),
}

impl ApiError {
    /// How long to wait before the next try, unless the `tries` so far are enough.
    pub fn wait_after(&self, tries: u32) -> Option<Duration> {
        let wait = match self.kind {
            ErrorKind::Busy(Some(wait)) => wait,
            ErrorKind::Busy(None) | ErrorKind::Lost => {
                let jitter = (RandomState::new().hash_one(tries) % 250) as f64 / 1000.0;
                Duration::from_millis(250 << tries.min(5)).mul_f64(1.0 - jitter)
            }
            ErrorKind::Declined | ErrorKind::NotFound | ErrorKind::Refused(_) => return None,
        };
        (tries <= RETRIES && wait <= LONGEST_WAIT).then_some(wait)
    }
}

impl From<reqwest::Error> for ApiError {
    fn from(error: reqwest::Error) -> Self {
        let kind = if error.is_connect() { ErrorKind::Busy(None) } else { ErrorKind::Lost };
        Self { problem: format!("no reply from the Anthropic API: {}", http::describe(error)), kind }
    }
}

pub struct Api {
    client: Client,
    base_url: String,
    secrets: Vec<String>,
}

impl Api {
    /// `None` without a key.
    pub fn from_environment() -> Result<Option<Self>, Failure> {
        let Some(Credentials { mut headers, secrets }) = Credentials::read(http::setting)? else {
            return Ok(None);
        };
        headers.entry("anthropic-version").or_insert(HeaderValue::from_static(VERSION));
        let base_url = http::base_url("ANTHROPIC_BASE_URL", "https://api.anthropic.com")?;
        Ok(Some(Self { client: http::client(headers)?, base_url, secrets }))
    }

    /// Tries once, since each try that may be billed needs room under the cost cap.
    pub async fn post(&self, path: &str, body: &Value) -> Result<Value, ApiError> {
        let request = self.client.post(format!("{}{path}", self.base_url)).json(body);
        Ok(self.send(request).await?.json().await?)
    }

    /// Reads `path`, with retries.
    pub async fn get(&self, path: &str) -> Result<String, ApiError> {
        let once = async || -> Result<String, ApiError> {
            Ok(self.send(self.client.get(format!("{}{path}", self.base_url))).await?.text().await?)
        };
        let mut tries = 0;
        loop {
            tries += 1;
            match once().await {
                Ok(text) => return Ok(text),
                Err(error) => tokio::time::sleep(error.wait_after(tries).ok_or(error)?).await,
            }
        }
    }

    /// The path of `url`, if it is under our address: the key goes nowhere else.
    pub fn path_of<'a>(&self, url: &'a str) -> Option<&'a str> {
        url.strip_prefix(&self.base_url).filter(|path| path.starts_with('/'))
    }

    async fn send(&self, request: RequestBuilder) -> Result<Response, ApiError> {
        let response = request.send().await?;
        let (status, headers) = (response.status(), response.headers().clone());
        if status.is_success() {
            return Ok(response);
        }
        let body: Value = response.json().await.unwrap_or_default();
        let mut problem = format!("the Anthropic API answered {}", status.as_u16());
        if let Some(error) = self.describe(&body["error"]) {
            problem += &format!(" {error}");
        }
        if let Some(id) = header(&headers, "request-id") {
            problem += &format!(" (request {id})");
        }
        Err(ApiError { problem, kind: classify(status, &headers, &body["error"]) })
    }

    /// Why a request in a batch failed. The API validates a batch's requests only as it runs them.
    pub fn error_in_batch(&self, batch: &str, result: &Value) -> ApiError {
        let error = &result["error"]["error"];
        let cause =
            self.describe(error).unwrap_or_else(|| result["type"].as_str().unwrap_or("missing").into());
        let status = match error["type"].as_str() {
            Some("invalid_request_error") => StatusCode::BAD_REQUEST,
            Some("authentication_error" | "permission_error") => StatusCode::FORBIDDEN,
            Some("billing_error") => StatusCode::PAYMENT_REQUIRED,
            Some("not_found_error") => StatusCode::NOT_FOUND,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        let problem = format!("no result in batch {batch}: {cause}");
        ApiError { problem, kind: classify(status, &HeaderMap::new(), error) }
    }

    /// An error object of the API in a few words.
    fn describe(&self, error: &Value) -> Option<String> {
        let message = error["message"].as_str()?.to_owned();
        let message = self.secrets.iter().fold(message, |text, secret| text.replace(secret, "‹key›"));
        Some(format!("{}: {message:.500}", error["type"].as_str()?))
    }
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn classify(status: StatusCode, headers: &HeaderMap, error: &Value) -> ErrorKind {
    const BILLING: &str = "Check the credit and the spend limits of the key's organisation.";
    let code = error["details"]["error_code"].as_str().unwrap_or_default();
    match (status.as_u16(), header(headers, "x-should-retry")) {
        _ if code.ends_with("spend_limit_reached") => ErrorKind::Refused(BILLING),
        (408 | 409 | 413 | 429 | 500.., Some("false")) => ErrorKind::Declined,
        (408 | 409 | 429 | 500.., _) | (_, Some("true")) => ErrorKind::Busy(asked_wait(headers)),
        (413, _) => ErrorKind::Declined,
        _ if error["message"].as_str().is_some_and(|message| message.contains(WORKSPACE_HEADER)) => {
            ErrorKind::Refused("Set ANTHROPIC_WORKSPACE_ID to the workspace that the key should act in.")
        }
        (300..=399, _) => ErrorKind::Refused("It redirects to another host. Check ANTHROPIC_BASE_URL."),
        (401 | 403, _) => ErrorKind::Refused(
            "Check ANTHROPIC_API_KEY or ANTHROPIC_AUTH_TOKEN, or unset both to work without Claude.",
        ),
        (402, _) => ErrorKind::Refused(BILLING),
        (404, _) => ErrorKind::NotFound,
        _ => ErrorKind::Refused("Check the model ids in the config, then run `self-heal check-api`."),
    }
}

fn asked_wait(headers: &HeaderMap) -> Option<Duration> {
    let number = |name| header(headers, name)?.parse::<f64>().ok();
    let until_date = || {
        let date = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(header(headers, "retry-after")?);
        Some(date.ok()?.duration_since(Timestamp::now()).as_secs_f64())
    };
    let seconds =
        number("retry-after-ms").map(|ms| ms / 1000.0).or(number("retry-after")).or_else(until_date);
    Duration::try_from_secs_f64(seconds?).ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn kind(status: u16, headers: &[(&'static str, &str)]) -> ErrorKind {
        let headers = headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        classify(StatusCode::from_u16(status).unwrap(), &headers.collect(), &Value::Null)
    }

    #[test]
    fn busy_statuses_are_retried_unless_the_api_says_otherwise() {
        for status in [408, 409, 429, 500, 504, 529] {
            assert_eq!(kind(status, &[]), ErrorKind::Busy(None));
            assert_eq!(kind(status, &[("x-should-retry", "false")]), ErrorKind::Declined);
        }
        assert_eq!(kind(400, &[("x-should-retry", "true")]), ErrorKind::Busy(None));
        assert!(matches!(kind(401, &[("x-should-retry", "false")]), ErrorKind::Refused(_)));
    }

    #[test]
    fn the_wait_in_milliseconds_wins_and_nonsense_is_ignored() {
        let both = [("retry-after", "3"), ("retry-after-ms", "250")];
        assert_eq!(kind(429, &both), ErrorKind::Busy(Some(Duration::from_millis(250))));
        assert_eq!(kind(429, &both[..1]), ErrorKind::Busy(Some(Duration::from_secs(3))));
        for nonsense in ["-1", "NaN", "soon", "Wed, 21 Oct 2015 07:28:00 GMT"] {
            assert_eq!(kind(429, &[("retry-after", nonsense)]), ErrorKind::Busy(None));
        }
        let future = kind(429, &[("retry-after", "Fri, 01 Jan 2100 00:00:00 GMT")]);
        assert!(matches!(future, ErrorKind::Busy(Some(_))));
    }

    #[test]
    fn a_spend_limit_is_not_mistaken_for_a_rate_limit() {
        let error = json!({ "details": { "error_code": "enforced_spend_limit_reached" } });
        let kind = classify(StatusCode::TOO_MANY_REQUESTS, &HeaderMap::new(), &error);
        assert!(matches!(kind, ErrorKind::Refused(_)));
    }

    #[test]
    fn waits_double_and_end_after_two_retries() {
        let wait = |kind, tries| ApiError { problem: String::new(), kind }.wait_after(tries);
        assert!((375..=500).contains(&wait(ErrorKind::Lost, 1).unwrap().as_millis()));
        assert!((750..=1000).contains(&wait(ErrorKind::Lost, 2).unwrap().as_millis()));
        assert_eq!(wait(ErrorKind::Lost, 3), None);
        assert_eq!(wait(ErrorKind::Busy(Some(Duration::from_secs(3600))), 1), None);
    }
}
