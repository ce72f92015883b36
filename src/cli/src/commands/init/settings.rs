//! Changes one setting in a JSON or JavaScript config, and keeps every other byte.

use oxc_allocator::Allocator;
use oxc_ast::ast::{Expression, ObjectExpression, ObjectProperty, Program, Statement};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};

use super::setup::{Edit, MANIFEST};

/// What a config says under one key.
pub enum Setting {
    Absent(Gap),
    Text {
        value: String,
        span: Span,
    },
    List {
        texts: Vec<String>,
        gap: Gap,
    },
    /// Something that only running the file would tell.
    Computed,
}

/// The place for one more item at the end of an object or an array.
pub struct Gap {
    at: usize,
    lead: String,
}

impl Gap {
    fn after(last: Option<Span>, whole: Span, text: &str) -> Self {
        let Some(last) = last else { return Self { at: whole.start as usize + 1, lead: String::new() } };
        let lead = match text[whole.start as usize..last.start as usize].rsplit_once('\n') {
            Some((_, line)) => format!(",\n{}", &line[..line.len() - line.trim_start().len()]),
            None => ", ".into(),
        };
        Self { at: last.end as usize, lead }
    }

    pub fn fill(self, item: &str) -> Edit {
        (self.at..self.at, self.lead + item)
    }
}

pub fn range(span: Span) -> std::ops::Range<usize> {
    span.start as usize..span.end as usize
}

/// How a file writes keys and strings.
pub struct Style {
    is_json: bool,
    quote: char,
}

impl Style {
    pub fn of(file: &str, text: &str) -> Self {
        let is_json = file.ends_with(".json") || file.ends_with(".jsonc");
        let is_double = is_json || text.matches('"').count() > text.matches('\'').count();
        Self { is_json, quote: if is_double { '"' } else { '\'' } }
    }

    pub fn string(&self, value: &str) -> String {
        format!("{0}{value}{0}", self.quote)
    }

    pub fn property(&self, key: &str, value: &str) -> String {
        format!("{}: {}", if self.is_json { self.string(key) } else { key.into() }, self.string(value))
    }
}

/// Finds `key` in a config; in `package.json`, within `section`.
pub fn find(file: &str, text: &str, section: &str, key: &str) -> Setting {
    let allocator = Allocator::default();
    let parser = Parser::new(&allocator, text, SourceType::ts());
    if Style::of(file, text).is_json {
        let Ok(Expression::ObjectExpression(top)) = parser.parse_expression() else {
            return Setting::Computed;
        };
        return match property(&top, section).map(|it| &it.value) {
            Some(Expression::ObjectExpression(inner)) if file == MANIFEST => setting_in(inner, key, text),
            _ if file == MANIFEST => Setting::Computed,
            _ => setting_in(&top, key, text),
        };
    }
    let parsed = parser.parse();
    let object = exported(&parsed.program).and_then(|it| object_behind(it, &parsed.program));
    object.filter(|_| parsed.diagnostics.is_empty()).map_or(Setting::Computed, |it| setting_in(it, key, text))
}

fn property<'a>(object: &'a ObjectExpression<'a>, key: &str) -> Option<&'a ObjectProperty<'a>> {
    let properties = object.properties.iter().filter_map(|it| it.as_property());
    properties.rev().find(|it| it.key.static_name().is_some_and(|name| name == key))
}

fn setting_in<'a>(object: &'a ObjectExpression<'a>, key: &str, text: &str) -> Setting {
    let inherits = object.properties.iter().any(|it| it.as_property().is_none());
    // Each of Jest's `projects` has settings of its own.
    if property(object, "projects").is_some() {
        return Setting::Computed;
    }
    match property(object, key).map(|it| &it.value) {
        None if inherits => Setting::Computed,
        None => Setting::Absent(Gap::after(object.properties.last().map(GetSpan::span), object.span, text)),
        Some(Expression::StringLiteral(it)) => Setting::Text { value: it.value.to_string(), span: it.span },
        Some(Expression::ArrayExpression(array)) => Setting::List {
            texts: array.elements.iter().map(|it| it.span().source_text(text).into()).collect(),
            gap: Gap::after(array.elements.last().map(GetSpan::span), array.span, text),
        },
        Some(_) => Setting::Computed,
    }
}

fn exported<'a>(program: &'a Program<'a>) -> Option<&'a Expression<'a>> {
    program.body.iter().find_map(|statement| match statement {
        Statement::ExportDefaultDeclaration(export) => export.declaration.as_expression(),
        Statement::ExpressionStatement(statement) => match &statement.expression {
            Expression::AssignmentExpression(it) => it
                .left
                .as_member_expression()?
                .is_specific_member_access("module", "exports")
                .then_some(&it.right),
            _ => None,
        },
        _ => None,
    })
}

/// Looks through `defineConfig(…)`, type assertions and one constant.
fn object_behind<'a>(
    value: &'a Expression<'a>,
    program: &'a Program<'a>,
) -> Option<&'a ObjectExpression<'a>> {
    let unwrapped = |value: &'a Expression<'a>| match value.get_inner_expression() {
        Expression::CallExpression(call) if call.callee.is_specific_id("defineConfig") => {
            call.arguments.first()?.as_expression()
        }
        inner => Some(inner),
    };
    let value = match unwrapped(value)? {
        Expression::Identifier(name) => unwrapped(program.body.iter().find_map(|statement| {
            let Statement::VariableDeclaration(variables) = statement else { return None };
            variables
                .declarations
                .iter()
                .find(|it| it.id.get_identifier_name() == Some(name.name))?
                .init
                .as_ref()
        })?)?,
        value => value,
    };
    match value {
        Expression::ObjectExpression(object) => Some(object),
        _ => None,
    }
}
