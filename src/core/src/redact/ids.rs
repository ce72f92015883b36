//! Takes generated ids out of registry keys. Keys are stored, so these rules are part of the format.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::Redactor;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"‹secret-[a-d1-4]+›|[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}|[0-9A-Za-z]+")
        .expect("the pattern is valid")
});

fn is_id(token: &str) -> bool {
    let bytes = token.as_bytes();
    let digits = bytes.iter().filter(|byte| byte.is_ascii_digit()).count();
    let switches =
        bytes.windows(2).filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit()).count();
    let is_hex = bytes.iter().all(u8::is_ascii_hexdigit);
    token.starts_with('‹')
        || digits >= 4
        || (bytes.len() >= 6 && switches >= 3)
        || (bytes.len() >= 8 && is_hex && digits > 0)
}

/// The generated ids in `text`: long numbers, UUIDs, hashes, masked keys and other runs of mixed letters and digits.
pub fn ids_in(text: &str) -> impl Iterator<Item = &str> {
    TOKEN.find_iter(text).map(|token| token.as_str()).filter(|token| is_id(token))
}

/// `text` with a placeholder for each generated id.
pub fn without_ids(text: &str) -> String {
    let mask = |token: &Captures| if is_id(&token[0]) { "‹id›".to_owned() } else { token[0].to_owned() };
    TOKEN.replace_all(text, mask).into_owned()
}

/// Whether a whole segment of a URL is a number, a token or holds a generated id.
pub fn is_id_segment(segment: &str) -> bool {
    let capitals = segment.bytes().filter(u8::is_ascii_uppercase).count();
    let is_number = !segment.is_empty() && segment.bytes().all(|byte| byte.is_ascii_digit());
    let is_token = segment.len() >= 16 && capitals * 4 >= segment.len() && !segment.contains('%');
    is_number || is_token || (!segment.contains('%') && ids_in(segment).next().is_some())
}

/// Names a page by its path and hash route, with ids masked and no host, port or query.
pub fn page_key(url: &str, redactor: &Redactor) -> String {
    let Some((_, after_scheme)) = url.split_once("://").filter(|(scheme, _)| !scheme.contains(':')) else {
        // `about:blank`, `data:` and `blob:` have no path that lasts.
        return format!("{}:", url.split(':').next().unwrap_or_default());
    };
    let (address, fragment) = after_scheme.split_once('#').unwrap_or((after_scheme, ""));
    let address = address.split('?').next().unwrap_or_default();
    // A local file's folder differs between machines, as a host does.
    let path_start = if url.starts_with("file:") { address.rfind('/') } else { address.find('/') };
    let masked = |path: &str| {
        // A segment that is shaped like a secret becomes `:id` below.
        let path = redactor.known(path.split(['?', ';', '&']).next().unwrap_or_default());
        let segments = path.split('/').map(|segment| if is_id_segment(segment) { ":id" } else { segment });
        segments.collect::<Vec<_>>().join("/").trim_end_matches('/').to_owned()
    };
    let path = masked(path_start.map_or("", |start| &address[start..]));
    let route = Some(fragment.trim_start_matches('!')).filter(|route| route.starts_with('/')).map(masked);
    let path = if path.is_empty() { "/".into() } else { path };
    match route.filter(|route| !route.is_empty()) {
        Some(route) => format!("{path}#{route}"),
        None => path,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_its_path_and_hash_route() {
        for (url, key) in [
            ("http://me:pw@localhost:8123/orders/8841?token=abc", "/orders/:id"),
            ("https://shop.example?next=/a", "/"),
            ("https://shop.example/cart/#reviews", "/cart"),
            ("https://shop.example/#/users/7/edit?key=1", "/#/users/:id/edit"),
            ("https://shop.example/cb#access_token=abc", "/cb"),
            ("https://shop.example/a;jsessionid=abc", "/a"),
            ("https://shop.example/reset/QmFzZTYtdGhpbmdzLWhlcmU", "/reset/:id"),
            ("https://shop.example/v2/step1", "/v2/step1"),
            ("file:///home/me/page.html", "/page.html"),
            ("data:text/html,<a href=http://x/y>", "data:"),
        ] {
            assert_eq!(page_key(url, &Redactor::default()), key);
        }
    }

    #[test]
    fn keys_keep_small_numbers_and_lose_generated_ids() {
        assert_eq!(without_ids("#tab-12 #next2 .d4-dialog"), "#tab-12 #next2 .d4-dialog");
        assert_eq!(without_ids("#row-8841 [id=a3f9c2]"), "#row-‹id› [id=‹id›]");
        assert_eq!(without_ids("#3fa85f64-5717-4562-b3fc-2c963f66afa6"), "#‹id›");
    }
}
