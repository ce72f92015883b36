//! Finds known values in text, in the forms in which a page shows them again.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::iter::successors;

use aho_corasick::{AhoCorasick, AhoCorasickKind, Input, MatchKind};

use super::regrouped::Skeleton;
use super::spans::{Span, replaced, then};

/// Shorter values are masked nowhere: they would match half the page and reveal nothing.
const MIN_CHARS: usize = 3;
/// Shorter values are masked only as whole words.
const INSIDE_WORDS_FROM_CHARS: usize = 7;
/// A long value is recognised by its start, since snapshots cut text short.
const START_CHARS: usize = 24;

#[derive(Debug)]
struct Form {
    text: String,
    mask: String,
}

/// Values and what stands in for each.
#[derive(Debug, Default)]
pub struct Literals {
    forms: Vec<Form>,
    skeletons: Vec<Skeleton>,
    searcher: OnceCell<Searcher>,
}

#[derive(Debug)]
struct Searcher {
    starts: AhoCorasick,
    /// For each start, the forms that share it.
    forms: Vec<Vec<usize>>,
}

fn url_encoded(text: &str, space: &str) -> String {
    text.bytes()
        .map(|byte| match byte {
            b' ' => space.to_owned(),
            _ if byte.is_ascii_alphanumeric() || b"-_.!~*'()".contains(&byte) => char::from(byte).to_string(),
            _ => format!("%{byte:02X}"),
        })
        .collect()
}

impl Literals {
    pub fn add(&mut self, value: &str, mask: String) {
        let words: Vec<&str> = value.split_whitespace().collect();
        let shown = words.join(" ");
        let mut forms = vec![
            shown.to_lowercase(),
            shown.to_uppercase(),
            url_encoded(&shown, "%20"),
            url_encoded(&shown, "+"),
        ];
        forms.extend([words.join("-"), shown]);
        forms.extend(value.lines().map(|line| line.trim().to_owned()));
        forms.sort_by_key(|form| form.to_ascii_lowercase());
        forms.dedup_by(|a, b| a.eq_ignore_ascii_case(b));
        forms.retain(|form| form.chars().count() >= MIN_CHARS && words.concat().chars().count() >= MIN_CHARS);
        self.forms.extend(forms.into_iter().map(|text| Form { text, mask: mask.clone() }));
        self.searcher.take();
    }

    /// Also finds the value with other separators.
    pub fn add_typed(&mut self, value: &str, mask: String) {
        self.skeletons.extend(Skeleton::of(value, &mask));
        self.add(value, mask);
    }

    /// Finds the value only as it is, whatever its length.
    pub fn add_verbatim(&mut self, value: &str, mask: String) {
        self.forms.extend((!value.is_empty()).then(|| Form { text: value.into(), mask }));
        self.searcher.take();
    }

    /// Where typed values stand with any separators, for a text that is joined from several.
    pub fn regrouped_in<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Span> + 'a {
        (self.skeletons.iter())
            .flat_map(|it| it.places(text).map(|bytes| Span { bytes, mask: it.mask().into() }))
    }

    pub fn is_empty(&self) -> bool {
        self.forms.is_empty()
    }

    pub fn mask<'t>(&self, text: &'t str) -> Cow<'t, str> {
        then(self.mask_forms(text), |text| {
            replaced(text, self.skeletons.iter().flat_map(|it| it.spans(text)).collect())
        })
    }

    fn mask_forms<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.is_empty() {
            return Cow::Borrowed(text);
        }
        let searcher = self.searcher.get_or_init(|| self.build_searcher());
        let (mut masked, mut done) = (String::new(), 0);
        // Values may overlap, so each search resumes just after the last start, not after its end.
        let after = |at: usize| searcher.starts.find(Input::new(text).range(at..));
        for found in successors(after(0), |last| after(last.start() + 1)) {
            let (start, rest) = (found.start(), &text[found.start()..]);
            let forms = searcher.forms[found.pattern()].iter().map(|&index| &self.forms[index]);
            let Some(form) = forms.rev().max_by_key(|form| shared_length(rest, &form.text)) else { continue };
            let end = start + shared_length(rest, &form.text);
            if end > done && stands_apart(text, start, end) {
                masked.extend([&text[done..start.max(done)], &form.mask]);
                done = end;
            }
        }
        if done == 0 { Cow::Borrowed(text) } else { Cow::Owned(masked + &text[done..]) }
    }

    fn build_searcher(&self) -> Searcher {
        let mut by_start = std::collections::BTreeMap::<String, Vec<usize>>::new();
        for (index, form) in self.forms.iter().enumerate() {
            let start = form.text.chars().take(START_CHARS).map(|c| c.to_ascii_lowercase()).collect();
            by_start.entry(start).or_default().push(index);
        }
        let starts = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .match_kind(MatchKind::LeftmostLongest)
            // It is rebuilt after every fill, so the cheapest kind to build wins.
            .kind(Some(AhoCorasickKind::NoncontiguousNFA))
            .build(by_start.keys())
            .expect("short patterns stay within the automaton's limits");
        Searcher { starts, forms: by_start.into_values().collect() }
    }
}

fn shared_length(text: &str, form: &str) -> usize {
    text.chars()
        .zip(form.chars())
        .take_while(|(a, b)| a.eq_ignore_ascii_case(b))
        .map(|(a, _)| a.len_utf8())
        .sum()
}

fn stands_apart(text: &str, start: usize, end: usize) -> bool {
    let in_word = |c: char| c.is_ascii_alphanumeric();
    let found = &text[start..end];
    let joins_left = text[..start].ends_with(in_word) && found.starts_with(in_word);
    let joins_right = text[end..].starts_with(in_word) && found.ends_with(in_word);
    found.chars().count() >= INSIDE_WORDS_FROM_CHARS || !(joins_left || joins_right)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_overlaps_another_is_masked_whole() {
        let mut literals = Literals::default();
        ["Ann", "nn3-hunter"].iter().for_each(|value| literals.add(value, "*".into()));
        assert_eq!(literals.mask("JoAnn3-hunter"), "JoA*");
    }

    #[test]
    fn a_value_is_found_in_the_forms_that_pages_show() {
        let long = "a rather long note that the snapshot cuts short";
        for (value, text, masked) in [
            ("Oslo", "to oslo!", "to *!"),
            ("Ann", "Annual plan", "Annual plan"),
            ("hunter22", "pw=xhunter22x", "pw=x*x"),
            (" Ærlig  ås ", "ÆRLIG ÅS", "*"),
            ("a b&c", "/find/a%20b%26c", "/find/*"),
            ("first line\nsecond line", "second line", "*"),
            ("张三丰", "你好张三丰先生", "你好*先生"),
            (long, &long[..30], "*"),
            ("12", "12 rows", "12 rows"),
        ] {
            let mut literals = Literals::default();
            literals.add(value, "*".into());
            assert_eq!(literals.mask(text), masked);
        }
    }
}
