//! What a file takes from other modules, in every way that JavaScript has for it.

use oxc_allocator::Allocator;
use oxc_ast::ast::{BindingPattern, Expression, ImportDeclarationSpecifier, Statement, VariableDeclarator};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};

/// Stands for a whole module.
pub const EVERYTHING: &str = "*";

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Import,
    Require,
    ExportFrom,
}

pub struct Name {
    /// Its name in the other module.
    pub taken: String,
    /// Its name here, or the one under which it is passed on. Empty where it has none that could be changed.
    pub given: String,
    pub span: Span,
}

pub struct Import {
    pub form: Form,
    pub source: String,
    /// Of the source, with its quotes.
    pub source_span: Span,
    pub statement: Span,
    pub names: Vec<Name>,
}

fn name(taken: impl ToString, given: impl ToString, span: Span) -> Name {
    Name { taken: taken.to_string(), given: given.to_string(), span }
}

/// `None` if the file does not parse.
pub fn imports_of(text: &str, source_type: SourceType) -> Option<Vec<Import>> {
    let allocator = Allocator::default();
    let source_type = source_type.with_jsx(!source_type.is_typescript() || source_type.is_jsx());
    let parsed = Parser::new(&allocator, text, source_type).parse();
    (!parsed.panicked).then(|| parsed.program.body.iter().flat_map(imports_in).collect())
}

fn imports_in(statement: &Statement) -> Vec<Import> {
    let (form, source, names) = match statement {
        Statement::ImportDeclaration(import) => {
            let specifiers = import.specifiers.iter().flatten().filter(|_| import.import_kind.is_value());
            let names = specifiers.map(|specifier| match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => {
                    name(it.imported.name(), it.local.name, it.span)
                }
                other => name(EVERYTHING, "", other.span()),
            });
            (Form::Import, &import.source, names.collect())
        }
        Statement::ExportFromDeclaration(export) => {
            let names = export.specifiers.iter().map(|it| name(it.local.name(), it.exported.name(), it.span));
            (Form::ExportFrom, &export.source, names.collect())
        }
        Statement::ExportAllDeclaration(export) => {
            (Form::ExportFrom, &export.source, vec![name(EVERYTHING, "", export.span)])
        }
        Statement::VariableDeclaration(it) => {
            return it.declarations.iter().filter_map(|variable| required(variable, it.span)).collect();
        }
        _ => return Vec::new(),
    };
    let (source_span, statement) = (source.span, statement.span());
    vec![Import { form, source: source.value.to_string(), source_span, statement, names }]
}

fn required(variable: &VariableDeclarator, statement: Span) -> Option<Import> {
    let value = variable.init.as_ref()?;
    let member = value.as_member_expression();
    let Expression::CallExpression(call) = member.map_or(value, |it| it.object()) else { return None };
    let names = match (&variable.id, member) {
        (_, Some(member)) => vec![name(member.static_property_name()?, "", variable.span)],
        (BindingPattern::ObjectPattern(pattern), _) => (pattern.properties.iter())
            .filter_map(|it| Some(name(it.key.static_name()?, it.value.get_identifier_name()?, it.span)))
            .collect(),
        _ => vec![name(EVERYTHING, "", variable.span)],
    };
    let source = call.common_js_require()?;
    Some(Import {
        form: Form::Require,
        source: source.value.to_string(),
        source_span: source.span,
        statement,
        names,
    })
}
