//! Tells a missing pytest plugin from the error that pytest gives in its place.

use regex::regex;

/// Each plugin, with the options, settings, fixtures and marks that it adds. `cov` stands for `cov-report` too.
const PLUGINS: [(&str, &[&str]); 7] = [
    ("pytest-asyncio", &["asyncio", "event_loop"]),
    ("pytest-cov", &["cov", "no-cov", "no_cover"]),
    ("pytest-html", &["html", "self-contained-html"]),
    ("pytest-mock", &["mocker"]),
    ("pytest-rerunfailures", &["reruns"]),
    ("pytest-timeout", &["timeout"]),
    ("pytest-xdist", &["n", "numprocesses", "dist", "worker_id"]),
];

/// The plugin whose absence gives an error with this first line.
pub fn missing(headline: &str) -> Option<String> {
    let unknown = regex!(
        r"(?x)^(?:\S+(?:\ -m\ pytest)?:\ error:\ unrecognized\ arguments:\ (.*) | ERROR:\ Unknown\ config\ option:\ (.*)
        | (?:Failed:\ )?'(asyncio|timeout)'\ not\ found\ in\ `markers`.* | fixture\ '(event_loop|mocker|no_cover|worker_id)'\ not\ found)"
    );
    let not_run = regex!(
        r"^(?:Failed: )?(?:async def functions are not natively supported|'\S+' requested an async fixture)"
    );
    if not_run.is_match(headline) {
        return Some("pytest-asyncio".into());
    }
    if let Some(found) = regex!(r"^ERROR: Missing required plugins: (pytest-[\w-]+)").captures(headline) {
        return Some(found[1].into());
    }
    let [names] = unknown.captures(headline)?.extract().1;
    let provider = |word: &str| {
        let word = word.trim_start_matches('-');
        let begins = |name: &&str| {
            word.strip_prefix(name).is_some_and(|rest| regex!(r"^(?:[-_=\d]|auto$|$)").is_match(rest))
        };
        PLUGINS.iter().find(|(_, names)| names.iter().any(begins)).map(|&(plugin, _)| plugin.into())
    };
    names.split(' ').find_map(provider)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_names_the_plugin_that_would_have_prevented_it() {
        for (headline, expected) in [
            ("python -m pytest: error: unrecognized arguments: --cov=shop -n", Some("pytest-cov")),
            ("pytest: error: unrecognized arguments: --own -n4", Some("pytest-xdist")),
            ("Failed: async def functions are not natively supported.", Some("pytest-asyncio")),
            ("Failed: 'asyncio' not found in `markers` configuration option", Some("pytest-asyncio")),
            ("ERROR: Unknown config option: asyncio_mode", Some("pytest-asyncio")),
            ("ERROR: Missing required plugins: pytest-django>=4, pytest-cov", Some("pytest-django")),
            ("fixture 'mocker' not found", Some("pytest-mock")),
            ("fixture 'html_page' not found", None),
            ("pytest: error: unrecognized arguments: --covfefe", None),
            ("Failed: the async def functions are wrong", None),
        ] {
            assert_eq!(missing(headline).as_deref(), expected, "{headline}");
        }
    }
}
