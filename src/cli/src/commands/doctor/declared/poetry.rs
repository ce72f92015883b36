//! Turns a dependency as Poetry or Pipenv spells it into a requirement line.

use regex::regex;
use serde_json::Value;

use super::items;

/// `wanted` is a version range, or a table with one.
pub fn requirement(name: &str, wanted: &Value) -> String {
    let extras: Vec<&str> = items(&wanted["extras"]).filter_map(Value::as_str).collect();
    let extras = if extras.is_empty() { String::new() } else { format!("[{}]", extras.join(",")) };
    let range = wanted.as_str().or(wanted["version"].as_str()).unwrap_or_default();
    let versions: Vec<String> =
        bounds(range).iter().map(|(sign, version)| format!("{sign}{version}")).collect();

    let python = bounds(wanted["python"].as_str().unwrap_or_default());
    let markers = (python.iter().map(|(sign, version)| format!("python_full_version {sign} '{version}'")))
        .chain(wanted["platform"].as_str().map(|platform| format!("sys_platform == '{platform}'")))
        .chain(wanted["markers"].as_str().map(|markers| format!("({markers})")));
    let line = format!("{name}{extras}{}; {}", versions.join(","), markers.collect::<Vec<_>>().join(" and "));
    line.trim_end_matches("; ").into()
}

/// Pip has no "or", so of several ranges the last is taken.
fn bounds(range: &str) -> Vec<(&str, String)> {
    let last = range.rsplit('|').next().unwrap_or_default();
    let mut bounds = Vec::new();
    for found in regex!(r"(\^|~=?|[<>=!]*) *v?(\d[\w.*+!]*)").captures_iter(last) {
        let [sign, version] = found.extract().1;
        let numbers: Vec<u64> = version.split('.').map_while(|part| part.parse().ok()).collect();
        let fixed = match sign {
            "^" => numbers.iter().position(|&number| number > 0).map_or(numbers.len(), |first| first + 1),
            "~" => numbers.len().min(2),
            _ => {
                bounds.push((if matches!(sign, "" | "=") { "==" } else { sign }, version.into()));
                continue;
            }
        };
        bounds.push((">=", version.into()));
        if let Some((last, before)) = numbers[..fixed].split_last() {
            let next =
                before.iter().copied().chain([last.saturating_add(1)]).map(|number| number.to_string());
            bounds.push(("<", next.collect::<Vec<_>>().join(".")));
        }
    }
    bounds
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn poetrys_ranges_become_pips() {
        for (wanted, expected) in [
            (json!("^1.2.3"), "a>=1.2.3,<2"),
            (json!("^0.2.3"), "a>=0.2.3,<0.3"),
            (json!("^0.0"), "a>=0.0,<0.1"),
            (json!("~1.2.3"), "a>=1.2.3,<1.3"),
            (json!("~1"), "a>=1,<2"),
            (json!("~=1.2"), "a~=1.2"),
            (json!("1.2.*"), "a==1.2.*"),
            (json!(">= 1.2, != 1.4"), "a>=1.2,!=1.4"),
            (json!("^1 || ^2"), "a>=2,<3"),
            (json!("*"), "a"),
            (
                json!({ "version": "1", "extras": ["b"], "python": "<3.9" }),
                "a[b]==1; python_full_version < '3.9'",
            ),
        ] {
            assert_eq!(requirement("a", &wanted), expected);
        }
    }
}
