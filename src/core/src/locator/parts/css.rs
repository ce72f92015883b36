//! CSS, with the pseudo-classes that Playwright and Puppeteer add to it.

use std::ops::Range;

use cssparser::{ParseError, Parser, Token};

use super::{Combinator, Compound, Operator, Part, Quoting, Requirement, TextSource, engines};
use crate::locator::TextMatch;

/// The compounds of the CSS in `range` of `selector`.
pub fn compounds(selector: &str, range: Range<usize>) -> Option<Vec<Compound>> {
    Reader { selector, offset: range.start }.compounds(&mut Parser::new(&selector[range]))
}

#[derive(Clone, Copy)]
struct Reader<'s> {
    selector: &'s str,
    /// Where the parser's input starts in the selector.
    offset: usize,
}

/// Reads the brackets or parentheses that have just opened, and skips what `read` leaves of them.
fn nested<'i, T>(parser: &mut Parser<'i>, read: impl FnOnce(&mut Parser<'i>) -> Option<T>) -> Option<T> {
    let read_all = |inside: &mut Parser<'i>| {
        let found = read(inside);
        while inside.next().is_ok() {}
        Ok::<_, ParseError<()>>(found)
    };
    parser.parse_nested_block(read_all).ok()?
}

impl Reader<'_> {
    fn at(self, parser: &Parser) -> usize {
        self.offset + parser.position().byte_index()
    }

    fn compounds(self, parser: &mut Parser) -> Option<Vec<Compound>> {
        let mut compounds: Vec<Compound> = Vec::new();
        let mut pending = Some(Combinator::Descendant);
        loop {
            let start = self.at(parser);
            let Ok(token) = parser.next_including_whitespace().cloned() else { break };
            let combinator = match token {
                Token::WhiteSpace(_) => Some(pending.unwrap_or_default()),
                // Puppeteer's `>>>` goes to any depth.
                Token::Delim('>') if self.selector[..start].ends_with('>') => Some(Combinator::Descendant),
                Token::Delim('>') => Some(Combinator::Child),
                Token::Delim('+') => Some(Combinator::NextSibling),
                Token::Delim('~') => Some(Combinator::LaterSibling),
                _ => None,
            };
            if combinator.is_some() {
                pending = combinator;
                continue;
            }
            if let Some(combinator) = pending.take() {
                compounds.push(Compound { combinator, parts: Vec::new(), span: start..start, is_css: true });
            }
            let parts = self.parts(parser, token, start)?;
            let compound = compounds.last_mut()?;
            compound.span.end = self.at(parser);
            compound
                .parts
                .extend(parts.into_iter().map(|part| Part { span: start..compound.span.end, ..part }));
        }
        Some(compounds).filter(|compounds| !compounds.is_empty())
    }

    /// The simple selector that begins with `token`.
    fn parts(self, parser: &mut Parser, token: Token, start: usize) -> Option<Vec<Part>> {
        let (requirement, value_start) = match token {
            Token::Delim('*') => return Some(Vec::new()),
            Token::SquareBracketBlock => return nested(parser, |inside| Some(vec![self.attribute(inside)?])),
            Token::Colon => return self.pseudo_class(parser),
            Token::Ident(tag) => (Requirement::Tag(tag.to_string()), start),
            Token::IDHash(id) => (Requirement::Id(id.to_string()), start + 1),
            Token::Delim('.') => (Requirement::Class(parser.expect_ident().ok()?.to_string()), start + 1),
            _ => return None,
        };
        let value = value_start..self.at(parser);
        Some(vec![Part { value, quoting: Quoting::Identifier, ..Part::unplaced(requirement) }])
    }

    /// An identifier or a string, as the part that `requirement` makes of it.
    fn value(self, parser: &mut Parser, requirement: impl FnOnce(String) -> Requirement) -> Option<Part> {
        parser.skip_whitespace();
        let start = self.at(parser);
        let (text, quoting) = match parser.next().ok()? {
            Token::Ident(text) => (text.to_string(), Quoting::Identifier),
            Token::QuotedString(text) => {
                (text.to_string(), Quoting::Escaped(self.selector[start..].chars().next()?))
            }
            // Playwright takes a number without quotes.
            Token::Number { int_value: Some(number), .. } => (number.to_string(), Quoting::Identifier),
            _ => return None,
        };
        Some(Part { value: start..self.at(parser), quoting, ..Part::unplaced(requirement(text)) })
    }

    fn attribute(self, parser: &mut Parser) -> Option<Part> {
        let name = parser.expect_ident().ok()?.to_string();
        let operator = match parser.next() {
            Err(_) => {
                let exists =
                    Requirement::Attribute { name, operator: Operator::Exists, value: String::new() };
                return Some(Part::unplaced(exists));
            }
            Ok(Token::Delim('=')) => Operator::Equals,
            Ok(Token::PrefixMatch | Token::DashMatch) => Operator::StartsWith,
            Ok(Token::SuffixMatch) => Operator::EndsWith,
            Ok(Token::SubstringMatch) => Operator::Contains,
            Ok(Token::IncludeMatch) => Operator::HasWord,
            Ok(_) => return None,
        };
        self.value(parser, |value| Requirement::Attribute { name, operator, value })
    }

    fn pseudo_class(self, parser: &mut Parser) -> Option<Vec<Part>> {
        let _ = parser.try_parse(Parser::expect_colon);
        let name = match parser.next_including_whitespace().ok()? {
            Token::Ident(name) => return Some(vec![Part::unplaced(Requirement::Other(name.to_string()))]),
            Token::Function(name) => name.to_string(),
            _ => return None,
        };
        let known = nested(parser, |inside| {
            let mut text = |source, exact| {
                self.value(inside, |text| Requirement::Text(source, TextMatch::literal(text, exact)))
            };
            Some(vec![match name.as_str() {
                "has-text" => text(TextSource::Content, false)?,
                "text" => text(TextSource::Innermost, false)?,
                "text-is" => text(TextSource::Innermost, true)?,
                "has" => Part::unplaced(Requirement::Has(self.compounds(inside)?)),
                "not" => Part::unplaced(Requirement::Not(self.compounds(inside)?)),
                "nth-child" => {
                    let place = inside.expect_integer().ok()?.try_into().ok()?;
                    Part::unplaced(Requirement::NthChild(place))
                }
                "-p-text" => engines::text(self.selector, self.rest(inside), false),
                "-p-aria" => return engines::aria(self.selector, self.rest(inside)),
                _ => return None,
            }])
        });
        Some(known.unwrap_or_else(|| vec![Part::unplaced(Requirement::Other(name))]))
    }

    fn rest(self, parser: &mut Parser) -> Range<usize> {
        let start = self.at(parser);
        while parser.next_including_whitespace().is_ok() {}
        start..self.at(parser)
    }
}
