//! The four calls to GitHub's REST API. None of them merges or closes anything.

mod host;
mod refusal;

use std::time::Duration;

use jiff::Timestamp;
use regex::regex;
use reqwest::header::{ACCEPT, AUTHORIZATION, HeaderMap, HeaderValue};
use reqwest::{Client, Method};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::git::Git;
use super::owners::Owner;
use crate::failure::Failure;
use crate::http;
use crate::terminal::remark;
use refusal::Refusal;

const TOKEN_VARIABLE: &str = "GITHUB_TOKEN";
const API_VARIABLE: &str = "GITHUB_API_URL";
const PAGE_SIZE: usize = 100;

#[derive(Debug, Clone, Deserialize)]
pub struct PullRequest {
    pub number: u64,
    pub html_url: String,
    pub title: String,
    pub body: Option<String>,
    pub closed_at: Option<Timestamp>,
    pub merged_at: Option<Timestamp>,
    state: String,
    user: Option<User>,
}

#[derive(Debug, Clone, Deserialize)]
struct User {
    login: String,
}

impl PullRequest {
    pub fn is_open(&self) -> bool {
        self.state == "open"
    }

    pub fn is_rejected(&self) -> bool {
        !self.is_open() && self.merged_at.is_none()
    }

    pub fn is_by(&self, owner: &Owner) -> bool {
        matches!((owner, &self.user), (Owner::User(name), Some(author)) if name.eq_ignore_ascii_case(&author.login))
    }
}

/// `owner/name`, from itself or from the end of a remote's address.
pub fn repository_in(address: &str) -> Option<String> {
    let end = regex!(r"(?:^|[/:\\])([A-Za-z0-9][\w-]*)[/\\]([\w-][\w.-]*?|\.\w[\w.-]*?)(?:\.git)?/*$");
    let found = end.captures(address.trim()).filter(|_| address.is_ascii())?;
    Some(format!("{}/{}", &found[1], &found[2]))
}

pub struct GitHub {
    client: Client,
    repository: String,
    pulls_url: String,
}

impl GitHub {
    /// The token goes to the remote's own host, unless the user names the API.
    pub fn behind(git: &Git, repository: String) -> Result<Self, Failure> {
        let api = match http::setting(API_VARIABLE) {
            Some(_) => http::base_url(API_VARIABLE, "https://api.github.com")?,
            None => (git.remote_urls()?.iter().find_map(|url| host::api_of(url, host::configured_ssh_host)))
                .ok_or_else(|| {
                    let fix = format!("Set {API_VARIABLE} to its API, or name another remote with --remote.");
                    Failure::bad_input("the remote's address names no GitHub server", fix)
                })?,
        };
        Self::at(&api, repository)
    }

    fn at(api: &str, repository: String) -> Result<Self, Failure> {
        let token = http::setting(TOKEN_VARIABLE).ok_or_else(|| {
            Failure::bad_input("GITHUB_TOKEN is not set", "Set it to a token that may write pull requests.")
        })?;
        let mut headers = HeaderMap::new();
        headers.insert(ACCEPT, HeaderValue::from_static("application/vnd.github+json"));
        headers.insert("x-github-api-version", HeaderValue::from_static("2022-11-28"));
        headers.insert(AUTHORIZATION, http::secret_header(TOKEN_VARIABLE, &format!("Bearer {token}"))?);
        let pulls_url = format!("{api}/repos/{repository}/pulls");
        Ok(Self { client: http::client(headers)?, repository, pulls_url })
    }

    /// Every pull request that was ever made from `branch`, whose name needs no escaping.
    pub fn history(&self, branch: &str) -> Result<Vec<PullRequest>, Failure> {
        let owner = self.repository.split('/').next().unwrap_or_default();
        let mut all = Vec::new();
        loop {
            let page = all.len() / PAGE_SIZE + 1;
            let query = format!("?head={owner}:{branch}&state=all&per_page={PAGE_SIZE}&page={page}");
            let pulls: Vec<PullRequest> = self.call(Method::GET, &query, None)?;
            let is_last = pulls.len() < PAGE_SIZE;
            all.extend(pulls);
            if is_last {
                return Ok(all);
            }
        }
    }

    pub fn create(&self, head: &str, base: &str, title: &str, body: &str) -> Result<PullRequest, Failure> {
        self.call(Method::POST, "", Some(json!({ "head": head, "base": base, "title": title, "body": body })))
    }

    pub fn update(&self, number: u64, title: &str, body: &str) -> Result<PullRequest, Failure> {
        self.call(Method::PATCH, &format!("/{number}"), Some(json!({ "title": title, "body": body })))
    }

    /// One at a time, because GitHub refuses a whole request for one owner without access.
    pub fn request_review(&self, number: u64, owner: &Owner) -> Result<(), Failure> {
        let body = match owner {
            Owner::User(login) => json!({ "reviewers": [login] }),
            Owner::Team(_, slug) => json!({ "team_reviewers": [slug] }),
        };
        self.call::<Value>(Method::POST, &format!("/{number}/requested_reviewers"), Some(body)).map(drop)
    }

    fn call<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        body: Option<Value>,
    ) -> Result<T, Failure> {
        let unanswered = |error| {
            let problem = format!("no usable reply from GitHub: {}", http::describe(error));
            Failure::bad_input(problem, "Check GITHUB_API_URL and the network, then run the command again.")
        };
        let exchange = async {
            let mut tries = 0;
            loop {
                let request = self.client.request(method.clone(), format!("{}{path}", self.pulls_url));
                let request = body.iter().fold(request, |request, body| request.json(body));
                let response = request.send().await.map_err(unanswered)?;
                if response.status().is_success() {
                    return response.json().await.map_err(unanswered);
                }
                tries += 1;
                let refusal = Refusal::read(response).await;
                let wait = refusal.wait_seconds(&method, tries, Timestamp::now());
                let seconds = wait.ok_or_else(|| refusal.failure(&self.repository))?;
                remark(format!("GitHub is busy. Trying again in {seconds} s."));
                tokio::time::sleep(Duration::from_secs(seconds)).await;
            }
        };
        http::block_on(http::unless_interrupted(exchange))?
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fuzz;

    #[test]
    fn every_spelling_of_a_remote_names_its_repository() {
        for address in [
            "shop/web.app",
            "git@github.com:shop/web.app.git",
            "https://x:token@github.com/shop/web.app/",
            "ssh://git@git.example:22/shop/web.app.git",
        ] {
            assert_eq!(repository_in(address).as_deref(), Some("shop/web.app"), "{address}");
        }
    }

    proptest! {
        #![proptest_config(fuzz::seeded())]

        #[test]
        fn a_repository_never_leads_to_another_endpoint(address in fuzz::text_from(&["a", "/", "..", ".", ".git", "?", ":"])) {
            if let Some(repository) = repository_in(&address) {
                let path = format!("/repos/{repository}/pulls");
                let url = reqwest::Url::parse(&format!("http://localhost{path}")).unwrap();
                prop_assert_eq!((url.path(), path.matches('/').count()), (path.as_str(), 4));
            }
        }
    }
}
