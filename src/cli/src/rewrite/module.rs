//! What the rewriter knows of one source file: its calls, and where their strings come from.

use std::cell::OnceCell;
use std::collections::HashMap;

pub use oxc_span::Span;

/// An expression, reduced to what can lead to a string.
#[derive(Debug, Clone, Default)]
pub enum Value {
    /// A string literal, or a template without placeholders.
    Text(Literal),
    /// A template or a sum.
    Joined { span: Span, parts: Vec<Value> },
    /// A regular expression literal.
    Pattern { span: Span, source: String },
    /// A mention of a variable or field. These are the uses of a constant.
    Read { span: Span, of: Box<Value> },
    /// A variable, by its index in [`Module::variables`].
    Variable(usize),
    /// A field of an object; any field or item when `name` is `None`.
    Field { object: Box<Value>, name: Option<String> },
    /// An object, array or enum. An entry without a name is spread into it.
    Object(Vec<(Option<String>, Value)>),
    /// A class or an instance of it, by its key in [`Module::classes`].
    Class(u32),
    /// Everything that another file exports.
    Import { specifier: String },
    /// What the callers of a function pass. `start` is the offset at which the function starts.
    Parameter { function: Option<String>, start: u32, index: usize },
    /// A function that does nothing but return this.
    Function { start: u32, result: Box<Value> },
    /// What a call returns.
    Call { span: Span, callee: Box<Value>, arguments: Vec<Value> },
    /// One of several values, decided at run time.
    OneOf(Vec<Value>),
    /// Anything else.
    #[default]
    Unknown,
}

impl Value {
    /// The named field of this value.
    pub fn field(self, name: impl Into<String>) -> Self {
        Self::Field { object: Box::new(self), name: Some(name.into()) }
    }

    /// Any field or item of this value.
    pub fn any_field(self) -> Self {
        Self::Field { object: Box::new(self), name: None }
    }
}

/// Text as it stands between quotes.
#[derive(Debug, Clone)]
pub struct Literal {
    /// The text without its quotes.
    pub inside: Span,
    /// The quote character around it.
    pub quote: char,
    /// The text after escapes are read.
    pub text: String,
}

/// One argument of a call.
#[derive(Debug)]
pub struct Argument {
    pub span: Span,
    pub value: Value,
    /// The name and place of each property, if it is written as an object.
    pub properties: Vec<(String, Span)>,
}

/// A call of a named function, method or constructor.
#[derive(Debug)]
pub struct Call {
    pub name: String,
    pub name_span: Span,
    /// The whole call, with its receiver.
    pub span: Span,
    /// Where its receiver ends, if it is a method.
    pub receiver_end: Option<u32>,
    /// The title of the test whose body holds it.
    pub test: Option<String>,
    pub arguments: Vec<Argument>,
    /// Whether the result is indexed, spread or passed on, and not kept in a variable.
    pub used_at_once: bool,
    /// The statements that hold the call, or mention the variable that holds its result.
    pub statements: Vec<Span>,
}

/// The fields of a class, static or not.
#[derive(Debug, Default)]
pub struct Class {
    pub fields: Vec<(String, Value)>,
    pub parent: Value,
}

/// One parsed file.
#[derive(Debug, Default)]
pub struct Module {
    /// The path from the project's root, with forward slashes.
    pub file: String,
    pub source: String,
    /// The offset at which each line starts.
    pub line_starts: Vec<u32>,
    /// In the order of their names.
    pub calls: Vec<Call>,
    /// What its `import`, `export … from`, `import()` and `require` name.
    pub imports: Vec<String>,
    /// Whether it imports a file whose name is built at run time.
    pub has_computed_import: bool,
    /// The first argument of each call that declares a test.
    pub titles: Vec<Value>,
    /// The names of its functions and methods.
    pub functions: Vec<String>,
    /// How it writes its locators.
    pub habits: OnceCell<super::style::Habits>,
    /// Every value that each variable is given.
    pub variables: Vec<Vec<Value>>,
    /// Classes by the offset at which they start.
    pub classes: HashMap<u32, Class>,
    /// The exports, as the entries of a [`Value::Object`].
    pub exports: Vec<(Option<String>, Value)>,
    /// Every [`Value::Read`] that is not part of a longer one.
    pub reads: Vec<Value>,
}

impl Module {
    /// The calls whose names start inside a span.
    pub fn calls_in(&self, span: Span) -> &[Call] {
        let from = |offset| self.calls.partition_point(|call| call.name_span.start < offset);
        &self.calls[from(span.start)..from(span.end)]
    }

    /// The calls whose names are on a line.
    pub fn calls_on(&self, line: u32) -> &[Call] {
        let start = |line: u32| self.line_starts.get(line.checked_sub(1)? as usize).copied();
        let end = start(line.saturating_add(1)).unwrap_or(u32::MAX);
        start(line).map_or(&[], |start| self.calls_in(Span::new(start, end)))
    }

    /// The source text of a span.
    pub fn text(&self, span: Span) -> &str {
        span.source_text(&self.source)
    }

    /// The line of an offset, from 1.
    pub fn line(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// The column of an offset, from 1, in UTF-16 units as stack traces count.
    pub fn column(&self, offset: u32) -> u32 {
        let start = self.line_starts[self.line(offset) as usize - 1];
        self.text(Span::new(start, offset)).trim_start_matches('\u{feff}').encode_utf16().count() as u32 + 1
    }
}

/// The offset at which each line starts, by JavaScript's idea of a line end.
pub fn line_starts(source: &str) -> Vec<u32> {
    let ends = source.char_indices().filter(|&(at, c)| {
        matches!(c, '\n' | '\u{2028}' | '\u{2029}') || (c == '\r' && !source[at + 1..].starts_with('\n'))
    });
    std::iter::once(0).chain(ends.map(|(at, c)| (at + c.len_utf8()) as u32)).collect()
}
