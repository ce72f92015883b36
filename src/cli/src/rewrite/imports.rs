//! Notes what a file imports and exports.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    BindingIdentifier, Declaration, ExportDefaultDeclarationKind, Expression, ImportDeclaration,
    ImportDeclarationSpecifier, ModuleExportName,
};
use oxc_semantic::AstNode;
use oxc_span::GetSpan;

use super::module::Value;
use super::parse::Notes;

impl<'a> Notes<'_, 'a> {
    pub(super) fn import(&mut self, import: &ImportDeclaration) {
        self.module.imports.push(import.source.value.to_string());
        let all = || Value::Import { specifier: import.source.value.to_string() };
        for specifier in import.specifiers.iter().flatten() {
            let value = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(named) => {
                    all().field(named.imported.name().as_str())
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => all().field("default"),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => all(),
            };
            self.define(specifier.local(), value);
        }
    }

    /// Notes the argument of `require` or `import()`.
    pub(super) fn load(&mut self, specifier: Option<&Expression>) {
        match specifier {
            Some(Expression::StringLiteral(name)) => self.module.imports.push(name.value.to_string()),
            _ => self.module.has_computed_import = true,
        }
    }

    pub(super) fn export(&mut self, node: &AstNode<'a>) {
        let named = |name: &ModuleExportName| Some(name.name().to_string());
        let declared = |name: &BindingIdentifier| Value::Variable(name.symbol_id().index());
        let exports: Vec<(Option<String>, Value)> = match node.kind() {
            AstKind::ExportDeclaration(export) => {
                let names = match &export.declaration {
                    Declaration::VariableDeclaration(variables) => variables
                        .declarations
                        .iter()
                        .flat_map(|one| one.id.get_binding_identifiers())
                        .collect(),
                    other => Vec::from_iter(other.id()),
                };
                names.into_iter().map(|name| (Some(name.name.to_string()), declared(name))).collect()
            }
            AstKind::ExportNamedDeclaration(export) => (export.specifiers.iter())
                .filter_map(|specifier| match &specifier.local {
                    ModuleExportName::IdentifierReference(local) => {
                        Some((named(&specifier.exported), self.reader(node.id()).read_variable(local)))
                    }
                    _ => None,
                })
                .collect(),
            AstKind::ExportFromDeclaration(export) => (export.specifiers.iter())
                .map(|specifier| {
                    let all = Value::Import { specifier: export.source.value.to_string() };
                    (named(&specifier.exported), all.field(specifier.local.name().as_str()))
                })
                .collect(),
            AstKind::ExportAllDeclaration(export) => {
                let all = Value::Import { specifier: export.source.value.to_string() };
                vec![(export.exported.as_ref().and_then(named), all)]
            }
            AstKind::ExportDefaultDeclaration(export) => {
                let value = match export.declaration.as_expression() {
                    Some(expression) => self.reader(node.id()).value(expression),
                    None => match &export.declaration {
                        ExportDefaultDeclarationKind::FunctionDeclaration(function) => {
                            self.reader(node.id()).function(function)
                        }
                        class => Value::Class(class.span().start),
                    },
                };
                vec![(Some("default".into()), value)]
            }
            _ => return,
        };
        self.module.imports.extend(match node.kind() {
            AstKind::ExportFromDeclaration(export) => Some(export.source.value.to_string()),
            AstKind::ExportAllDeclaration(export) => Some(export.source.value.to_string()),
            _ => None,
        });
        self.module.exports.extend(exports);
    }
}

/// For a CommonJS export's target, the exported name, which is `None` for `module.exports` itself.
pub fn exported_name(target: &str) -> Option<Option<&str>> {
    match target.strip_prefix("module.").unwrap_or(target).strip_prefix("exports")? {
        "" => Some(None),
        rest => rest.strip_prefix('.').map(Some),
    }
}
