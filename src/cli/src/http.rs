//! The HTTP client and the runtime that the two web APIs share.

use std::error::Error;
use std::time::Duration;

use reqwest::header::{HeaderMap, HeaderValue};
use reqwest::redirect::Policy;
use reqwest::{Certificate, Client, Url};

use crate::failure::Failure;
use crate::{interrupt, terminal};

const CERTIFICATES_VARIABLE: &str = "NODE_EXTRA_CA_CERTS";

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

/// The value of a header that came from `variable`, and is never logged.
pub fn secret_header(variable: &str, value: &str) -> Result<HeaderValue, Failure> {
    let mut header = HeaderValue::from_str(value).map_err(|_| {
        Failure::bad_input(format!("{variable} holds a control character"), "Copy the value again.")
    })?;
    header.set_sensitive(true);
    Ok(header)
}

/// The authorities that Node trusts beside its own. As there, a file that cannot be used is a warning.
fn extra_certificates() -> Vec<Certificate> {
    let Some(path) = setting(CERTIFICATES_VARIABLE) else { return Vec::new() };
    let read = || -> Result<_, String> {
        let bundle = std::fs::read(&path).map_err(|error| error.to_string())?;
        let bundle = bundle.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bundle);
        let certificates = Certificate::from_pem_bundle(bundle).ok().filter(|found| !found.is_empty());
        certificates.ok_or_else(|| "it holds no certificate in PEM format".into())
    };
    read().unwrap_or_else(|why| {
        terminal::warn(format!("{CERTIFICATES_VARIABLE} names {path}, which is ignored: {why}"));
        Vec::new()
    })
}

/// A client that sends `headers` with every request. They hold secrets, so it never leaves an origin.
pub fn client(headers: HeaderMap) -> Result<Client, Failure> {
    let within_the_origin = Policy::custom(|redirect| {
        match redirect.previous().iter().all(|url| url.origin() == redirect.url().origin()) {
            true => Policy::default().redirect(redirect),
            false => redirect.stop(),
        }
    });
    // This fails only when a provider is installed already.
    #[expect(
        deprecated,
        reason = "it lacks only post-quantum key exchange; the other provider is a long C build"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    Client::builder()
        .user_agent(concat!("self-heal/", env!("CARGO_PKG_VERSION")))
        .default_headers(headers)
        .redirect(within_the_origin)
        .tls_certs_merge(extra_certificates())
        // A kept connection would outlive the runtime of its `block_on`.
        .pool_max_idle_per_host(0)
        .connect_timeout(Duration::from_secs(20))
        .read_timeout(Duration::from_secs(600))
        .build()
        .map_err(|error| {
            Failure::bad_input(
                describe(error),
                format!("Check the system's TLS certificates and {CERTIFICATES_VARIABLE}."),
            )
        })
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
