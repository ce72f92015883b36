//! Makes text from pages and models safe to print.

/// Shows control characters as escapes, so that text from pages and models cannot steer the terminal.
pub fn printable(text: &str) -> String {
    let steers = |c: char| {
        (c.is_control() && !matches!(c, '\n' | '\t'))
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().fold(String::with_capacity(text.len()), |mut shown, c| {
        if steers(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
        shown
    })
}

/// `text` on one line, so that none of it can pose as a line of ours, or as a command to a CI runner.
pub fn one_line(text: &str) -> String {
    text.replace('\n', "\\n")
}

/// The first `chars` characters of `text`, with an ellipsis if there are more.
pub fn abridged(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_text_that_is_cut_gets_an_ellipsis() {
        assert_eq!([abridged("påske", 2), abridged("påske", 5)], ["på…", "påske"]);
    }

    #[test]
    fn escape_sequences_stay_text() {
        assert_eq!(printable("a\u{1b}[2J\r\u{202e}é\n"), "a\\u{1b}[2J\\r\\u{202e}é\n");
    }
}
