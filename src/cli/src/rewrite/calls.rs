//! Notes a file's calls, with what stands around each.

use oxc_ast::AstKind;
use oxc_ast::ast::{self, Expression};
use oxc_semantic::NodeId;
use oxc_span::{GetSpan, Span};

use super::module::{Argument, Call, Value};
use super::parse::Notes;
use super::titles::declares_a_test;

fn properties(argument: &ast::Argument) -> Vec<(String, Span)> {
    let ast::Argument::ObjectExpression(object) = argument else { return Vec::new() };
    let named = |entry: &ast::ObjectPropertyKind| {
        let name = entry.as_property().and_then(|property| property.key.static_name());
        (name.unwrap_or_default().into_owned(), entry.span())
    };
    object.properties.iter().map(named).collect()
}

impl Notes<'_, '_> {
    pub(super) fn call(&mut self, id: NodeId, span: Span, callee: &Expression, arguments: &[ast::Argument]) {
        if let ([title, _, ..], true) =
            (arguments, declares_a_test(callee.span().source_text(self.semantic.source_text())))
        {
            let title = title.as_expression().map_or(Value::Unknown, |title| self.reader(id).value(title));
            self.module.titles.push(title);
        }
        let (name, name_span, receiver_end) = match callee.get_inner_expression() {
            Expression::Identifier(function) => (function.name.to_string(), function.span, None),
            Expression::StaticMemberExpression(method) => {
                (method.property.name.to_string(), method.property.span, Some(method.object.span().end))
            }
            _ => return,
        };
        if let ("require", [specifier]) = (name.as_str(), arguments) {
            self.load(specifier.as_expression());
        }
        let (reader, nodes) = (self.reader(id), self.semantic.nodes());
        if let Some(call) = nodes.kind(id).as_call_expression()
            && let read @ Value::Read { .. } = reader.call(call)
        {
            self.module.reads.push(read);
        }
        let arguments = arguments.iter().map(|argument| Argument {
            span: argument.span(),
            value: argument.as_expression().map_or(Value::Unknown, |argument| reader.value(argument)),
            properties: properties(argument),
        });
        let used_at_once = matches!(
            nodes.parent_kind(id),
            AstKind::StaticMemberExpression(_)
                | AstKind::ComputedMemberExpression(_)
                | AstKind::SpreadElement(_)
                | AstKind::CallExpression(_)
                | AstKind::ForOfStatement(_)
        );
        let (arguments, statements, test) =
            (arguments.collect(), self.statements_around(id), self.test_around(id));
        self.module.calls.push(Call {
            name,
            name_span,
            span,
            receiver_end,
            test,
            arguments,
            used_at_once,
            statements,
        });
    }

    fn test_around(&self, call: NodeId) -> Option<String> {
        self.semantic.nodes().ancestor_kinds(call).find_map(|kind| {
            let outer = kind.as_call_expression()?;
            let callee = outer.callee.span().source_text(self.semantic.source_text());
            match outer.arguments.first()? {
                ast::Argument::StringLiteral(title) if declares_a_test(callee) => {
                    Some(title.value.to_string())
                }
                _ => None,
            }
        })
    }

    fn statements_around(&self, call: NodeId) -> Vec<Span> {
        let nodes = self.semantic.nodes();
        let statement = |node| {
            nodes
                .ancestor_kinds(node)
                .find(|kind| kind.is_statement() || kind.as_variable_declarator().is_some())
        };
        let own = statement(call);
        let variable = own.and_then(|own| own.as_variable_declarator()?.id.get_binding_identifier());
        let mentions =
            variable.into_iter().flat_map(|name| self.semantic.symbol_references(name.symbol_id()));
        own.into_iter()
            .chain(mentions.filter_map(|mention| statement(mention.node_id())))
            .map(|kind| kind.span())
            .collect()
    }
}
