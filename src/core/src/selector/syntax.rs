//! Steps as selector text. Whatever the page wrote stays inside a string.

use super::step::{Mark, Step, is_identifier};
use crate::locator::Dialect;

/// The step in the dialect's syntax.
pub fn step(step: &Step, dialect: Dialect) -> String {
    if dialect == Dialect::Puppeteer && step.reads_text() {
        // `::-p-text` finds the innermost element with the text, so it cannot select that text's row.
        return format!("::-p-xpath({})", css_string(&xpath(step)));
    }
    let mut text = step.tag.unwrap_or_default().to_owned();
    text.extend(step.marks.iter().copied().map(css));
    text.extend(step.holds.map(|mark| format!(":has({})", css(mark))));
    if text.is_empty() { "*".into() } else { text }
}

fn css(mark: Mark) -> String {
    match mark {
        Mark::Class(class) => format!(".{class}"),
        Mark::Attribute("id", id) if is_identifier(id) => format!("#{id}"),
        Mark::Attribute(name, value) => format!("[{name}={}]", css_string(value)),
        Mark::Text(text) => format!(":text-is({})", css_string(text)),
    }
}

pub fn css_string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn xpath(step: &Step) -> String {
    let own = step.marks.iter().map(|&mark| format!("[{}]", xpath_test(mark)));
    let held = step.holds.map(|mark| format!("[.//*/{}]", xpath_test(mark)));
    format!(".//{}{}", step.tag.unwrap_or("*"), own.chain(held).collect::<String>())
}

fn xpath_test(mark: Mark) -> String {
    match mark {
        Mark::Class(class) => format!("@class[contains(concat(' ',normalize-space(),' '),' {class} ')]"),
        Mark::Attribute(name, value) => format!("@{name}[.={}]", xpath_string(value)),
        Mark::Text(text) => format!("text()[normalize-space()={}]", xpath_string(text)),
    }
}

/// XPath strings have no escapes, so a text with an apostrophe is put together from pieces.
fn xpath_string(text: &str) -> String {
    if text.contains('\'') {
        format!("concat('{}')", text.replace('\'', "',\"'\",'"))
    } else {
        format!("'{text}'")
    }
}
