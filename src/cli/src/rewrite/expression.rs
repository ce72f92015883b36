//! Reduces an oxc expression to a [`Value`].

use oxc_ast::ast::{
    BinaryOperator, CallExpression, ChainElement, Expression, Function, IdentifierReference,
    MemberExpression, ObjectExpression, ObjectPropertyKind, PropertyKind, Statement, TemplateLiteral,
};
use oxc_semantic::Scoping;
use oxc_span::{GetSpan, Span};

use regex::regex;

use super::module::{Literal, Value};

/// What an expression's names mean at the place where it stands.
#[derive(Clone, Copy)]
pub struct Reader<'s> {
    pub source: &'s str,
    pub scoping: &'s Scoping,
    /// The class that `this` belongs to.
    pub class: Option<u32>,
}

impl Reader<'_> {
    /// The value of an expression, through parentheses and TypeScript's casts.
    pub fn value(self, expression: &Expression) -> Value {
        match expression.get_inner_expression() {
            Expression::StringLiteral(string) if !string.lone_surrogates => Value::Text(Literal {
                inside: string.span.shrink(1),
                quote: self.source.as_bytes()[string.span.start as usize].into(),
                text: string.value.to_string(),
            }),
            Expression::TemplateLiteral(template) => self.template(template),
            Expression::BinaryExpression(sum) if sum.operator == BinaryOperator::Addition => {
                let mut parts = match self.value(&sum.left) {
                    Value::Joined { parts, .. } => parts,
                    first => vec![first],
                };
                parts.push(self.value(&sum.right));
                Value::Joined { span: sum.span, parts }
            }
            Expression::RegExpLiteral(pattern) => {
                Value::Pattern { span: pattern.span, source: pattern.regex.pattern.text.to_string() }
            }
            Expression::Identifier(name) => self.read_variable(name),
            Expression::ThisExpression(_) => self.class.map_or(Value::Unknown, Value::Class),
            Expression::ClassExpression(class) => Value::Class(class.span.start),
            Expression::NewExpression(new) => self.value(&new.callee),
            Expression::AwaitExpression(awaited) => self.value(&awaited.argument),
            Expression::ObjectExpression(object) => self.object(object),
            Expression::ArrayExpression(array) => {
                let items = array.elements.iter().enumerate().filter_map(|(index, item)| {
                    Some((Some(index.to_string()), self.value(item.as_expression()?)))
                });
                Value::Object(items.collect())
            }
            Expression::ConditionalExpression(choice) => {
                Value::OneOf(vec![self.value(&choice.consequent), self.value(&choice.alternate)])
            }
            Expression::LogicalExpression(choice) => {
                Value::OneOf(vec![self.value(&choice.left), self.value(&choice.right)])
            }
            Expression::CallExpression(call) => self.call(call),
            Expression::FunctionExpression(function) => self.function(function),
            Expression::ArrowFunctionExpression(arrow) => {
                let result = match arrow.get_expression() {
                    Some(expression) => self.value(expression),
                    None => arrow
                        .get_function_body()
                        .map_or(Value::Unknown, |body| self.result_of(&body.statements)),
                };
                Value::Function { start: arrow.span.start, result: Box::new(result) }
            }
            Expression::ChainExpression(chain) => match &chain.expression {
                ChainElement::TSNonNullExpression(inner) => self.value(&inner.expression),
                other => {
                    other.as_member_expression().map_or(Value::Unknown, |member| self.read_field(member))
                }
            },
            other => other.as_member_expression().map_or(Value::Unknown, |member| self.read_field(member)),
        }
    }

    /// The index of the variable that a name refers to; `None` for a global.
    pub fn variable(self, name: &IdentifierReference) -> Option<usize> {
        Some(self.scoping.get_reference(name.reference_id.get()?).symbol_id()?.index())
    }

    /// A mention of a variable.
    pub fn read_variable(self, name: &IdentifierReference) -> Value {
        let of = self.variable(name).map_or(Value::Unknown, Value::Variable);
        Value::Read { span: name.span, of: Box::new(of) }
    }

    /// A mention of the field `name` of `object`, or of a computed field.
    pub fn read_of(self, span: Span, object: &Expression, name: Option<&str>) -> Value {
        let of = Value::Field { object: Box::new(self.value(object)), name: name.map(str::to_owned) };
        Value::Read { span, of: Box::new(of) }
    }

    fn read_field(self, member: &MemberExpression) -> Value {
        let name = match member {
            MemberExpression::PrivateFieldExpression(private) => Some(private.field.name.as_str()),
            public => public.static_property_name(),
        };
        self.read_of(member.span(), member.object(), name)
    }

    /// What a call gives. A call of the suite's own function is a mention of the string that it builds.
    pub fn call(self, call: &CallExpression) -> Value {
        let first = call.arguments.first().and_then(|first| first.as_expression());
        match (call.callee.span().source_text(self.source), first) {
            ("require", Some(Expression::StringLiteral(specifier))) => {
                Value::Import { specifier: specifier.value.to_string() }
            }
            ("Object.freeze", Some(object)) => self.value(object),
            ("JSON.parse", Some(text)) => {
                let path = regex!(r#"readFile.*?['"`/](\.{0,2}[\w./-]+\.json)['"`]"#)
                    .captures(text.span().source_text(self.source));
                path.map_or(Value::Unknown, |path| Value::Import { specifier: format!("./{}", &path[1]) })
            }
            // A long chain of calls on calls builds no string, and would be copied once for each.
            _ if call.callee.as_member_expression().is_some_and(|it| it.object().is_call_expression()) => {
                Value::Unknown
            }
            _ => {
                let value = |argument: &oxc_ast::ast::Argument| {
                    argument
                        .as_expression()
                        .filter(|it| !it.is_function())
                        .map_or(Value::Unknown, |it| self.value(it))
                };
                let (callee, arguments) =
                    (Box::new(self.value(&call.callee)), call.arguments.iter().map(value).collect());
                Value::Read {
                    span: call.span,
                    of: Box::new(Value::Call { span: call.span, callee, arguments }),
                }
            }
        }
    }

    pub fn function(self, function: &Function) -> Value {
        Value::Function { start: function.span.start, result: Box::new(self.returned(function)) }
    }

    /// What a function returns, if it does nothing else.
    pub fn returned(self, function: &Function) -> Value {
        function.body.as_ref().map_or(Value::Unknown, |body| self.result_of(&body.statements))
    }

    fn result_of(self, statements: &[Statement]) -> Value {
        match statements {
            [before @ .., Statement::ReturnStatement(last)]
                if before.iter().all(|it| matches!(it, Statement::VariableDeclaration(_))) =>
            {
                last.argument.as_ref().map_or(Value::Unknown, |result| self.value(result))
            }
            _ => Value::Unknown,
        }
    }

    fn object(self, object: &ObjectExpression) -> Value {
        let entries = object.properties.iter().filter_map(|entry| match entry {
            ObjectPropertyKind::SpreadProperty(spread) => Some((None, self.value(&spread.argument))),
            ObjectPropertyKind::ObjectProperty(property) => {
                let value = match (&property.value, property.kind) {
                    (Expression::FunctionExpression(getter), PropertyKind::Get) => self.returned(getter),
                    (value, _) => self.value(value),
                };
                Some((Some(property.key.static_name()?.into_owned()), value))
            }
        });
        Value::Object(entries.collect())
    }

    fn template(self, template: &TemplateLiteral) -> Value {
        let mut parts = Vec::new();
        for (index, quasi) in template.quasis.iter().enumerate() {
            parts.push(match &quasi.value.cooked {
                Some(text) if !quasi.lone_surrogates => {
                    Value::Text(Literal { inside: quasi.span, quote: '`', text: text.to_string() })
                }
                _ => Value::Unknown,
            });
            parts.extend(template.expressions.get(index).map(|placeholder| self.value(placeholder)));
        }
        if parts.len() == 1 { parts.remove(0) } else { Value::Joined { span: template.span, parts } }
    }
}
