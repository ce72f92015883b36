//! Text that no one wrote for a user to read: a failed value, a raw template, a message key.

use std::sync::LazyLock;

use regex::{RegexSet, regex};

static SIGNS: LazyLock<RegexSet> = LazyLock::new(|| {
    RegexSet::new([
        // A value that failed. The ASCII boundary also finds it between Chinese characters.
        r"NaN|(?-u:\b)(?:undefined|null|nil|Infinity)(?-u:\b)|\[object |(?i:invalid date)|\S None$",
        r"^(?:true|false|UNDEFINED|NULL)$|(?:Type|Reference|Range)Error|#(?:REF|VALUE|N/A)|=> ?\{|^function ?\(",
        // A template that nothing filled.
        r"\{\{|\}\}|[$#%]\{|<%|\{%|\{[\w.]*\}|\{\w+, ?(?:plural|select)|\[\[|__\w+__|%(?:\d\$|\(\w+\))?[sd@](?:\W|$)|%\w+%",
        // A value that came out empty.
        r"\(\s*\)|[^\d\s]\s[$€£¥]$|\x22\x22|“”",
        // A message key in the place of its translation.
        r"^\[?[a-zA-Z][\w-]*(?:[.:_][a-zA-Z][\w-]*)+\]?$|^[a-z]{2,}(?:[A-Z][a-z]+)+$",
        r"(?i)translation missing|missing (?:translation|key|message)|\[missing|\?\?\w|lorem ipsum",
        // Markup that was escaped twice, and bytes read in the wrong encoding.
        r"&(?:[a-z]{2,6}|#x?[0-9a-fA-F]+);|</?[a-z]+ ?/?>|\x{fffd}|[ÃÂÐÑ][\x{80}-\x{bf}]|â€|\\u[0-9a-f]{4}|\?{3}",
    ])
    .expect("the patterns are valid")
});

/// Whether `after` shows a sign of a fault that `before` did not show.
pub fn became_broken(before: &str, after: &str) -> bool {
    let known = SIGNS.matches(before.trim());
    SIGNS.matches(after.trim()).iter().any(|sign| !known.matched(sign))
}

/// Whether an id, a class or a date was put together from a value that failed. Such parts have no word boundary.
pub fn has_failed_part(token: &str) -> bool {
    regex!(r"NaN|undefined|\[object|(?:^|[^a-zA-Z])null(?:$|[^a-zA-Z])").is_match(token)
}

/// Whether a date or a time was made from nothing: it has a failed part, or is the start of the Unix clock.
pub fn is_failed_moment(moment: &str) -> bool {
    has_failed_part(moment) || regex!(r"null|(?:^|\D)19(?:69|70)(?:\D|$)").is_match(moment)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failed_values_templates_and_keys_are_broken() {
        let texts = "Pay £NaN¦Hello undefined¦支付undefined元¦Open [object Object]¦Due Invalid Date¦Send to None¦\
            {{cta}}¦Hi ${name}¦Add {count} seats¦%s files¦Delete %1$s¦Pay $¦Basket ()¦checkout.pay¦PAY_NOW¦common:pay¦\
            payButton¦[missing \"de.pay\"]¦Terms &amp; fees¦<b>Pay</b>¦ZurÃ¼ck¦Zur\u{fffd}ck¦null";
        for text in texts.split('¦') {
            assert!(became_broken("Pay", text), "{text}");
        }
    }

    #[test]
    fn a_moment_made_from_nothing_has_failed() {
        for moment in ["2026-nullT10:00", "NaN:NaN", "01/01/1970"] {
            assert!(is_failed_moment(moment), "{moment}");
        }
        assert!(!is_failed_moment("2026-12-19701"));
    }

    #[test]
    fn odd_but_written_text_is_not() {
        let texts = "None¦Nancy¦Annulla¦50% sale¦Pay $5¦Q&A¦Pay 5 €¦iPhone¦Save as…¦e.g. Oslo¦Step 1: Pay¦C#¦Nil points";
        for text in texts.split('¦') {
            assert!(!became_broken("Pay", text), "{text}");
        }
        assert!(!became_broken("report.pdf", "summary.pdf"));
    }
}
