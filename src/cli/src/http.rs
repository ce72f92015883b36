//! The HTTP client and the runtime that the two web APIs share.

use std::error::Error;
use std::time::Duration;

use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderValue};
use reqwest::{Client, Url};

use crate::failure::Failure;
use crate::interrupt;

/// A setting from the environment. CI systems pass a missing secret as an empty string.
pub fn setting(variable: &str) -> Option<String> {
    std::env::var(variable).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

/// The address in `variable`, or else `default`, with no slash at its end.
pub fn base_url(variable: &str, default: &str) -> Result<String, Failure> {
    let url = setting(variable).unwrap_or_else(|| default.to_owned());
    if !Url::parse(&url).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) {
        let fix = format!("Set it to an address such as {default}, or unset it.");
        return Err(Failure::bad_input(format!("{variable} is not an http or https address"), fix));
    }
    Ok(url.trim_end_matches('/').to_owned())
}

/// A client that sends `headers`, and the `token` that came from `variable`, with every request.
pub fn client(variable: &str, token: &str, mut headers: HeaderMap) -> Result<Client, Failure> {
    let mut bearer = HeaderValue::from_str(&format!("Bearer {token}")).map_err(|_| {
        Failure::bad_input(format!("{variable} holds a control character"), "Copy the value again.")
    })?;
    bearer.set_sensitive(true);
    headers.insert(AUTHORIZATION, bearer);
    // This fails only when a provider is installed already.
    #[expect(
        deprecated,
        reason = "it lacks only post-quantum key exchange; the other provider is a long C build"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    Client::builder()
        .user_agent(concat!("self-heal/", env!("CARGO_PKG_VERSION")))
        .default_headers(headers)
        // A kept connection would outlive the runtime of its `block_on`.
        .pool_max_idle_per_host(0)
        .connect_timeout(Duration::from_secs(20))
        .read_timeout(Duration::from_secs(600))
        .build()
        .map_err(|error| Failure::bad_input(describe(error), "Check the system's TLS certificates."))
}

/// The error with its causes, and without the address, which may hold a password.
pub fn describe(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
    causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

/// Runs `work` to its end on this thread.
pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.expect("the system can poll sockets").block_on(work)
}

/// Runs `work` until it is done or the user presses Ctrl-C.
pub async fn unless_interrupted<T>(work: impl Future<Output = T>) -> Result<T, Failure> {
    let interrupted = async {
        while !interrupt::requested() {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::select! {
        biased;
        () = interrupted => Err(Failure::Interrupted),
        result = work => Ok(result),
    }
}
