//! Parses a file with oxc, and notes its calls, variables, classes and exports.

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{
    self, AssignmentExpression, AssignmentOperator, AssignmentTarget, BindingIdentifier, BindingPattern,
    ClassElement, FormalParameters, MethodDefinitionKind, Program,
};
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{AstNode, NodeId, Semantic, SemanticBuilder};
use oxc_span::{GetSpan, SourceType};
use regex::regex;

use super::expression::Reader;
use super::imports::exported_name;
use super::module::{Module, Value, line_starts};
use super::{Obstacle, json};

/// Methods that run their first argument in the page, and pass it the arguments after that.
const RUN_IN_PAGE: [&str; 3] = ["evaluate", "evaluateHandle", "waitForFunction"];

/// The syntax tree of JavaScript, TypeScript or JSX, as the file's extension says.
pub fn syntax_tree<'a>(
    allocator: &'a Allocator,
    file: &str,
    source: &'a str,
) -> Result<Program<'a>, Obstacle> {
    let language = SourceType::from_path(file.to_lowercase()).unwrap_or_default();
    let language = if language.is_javascript() { language.with_jsx(true) } else { language };
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(allocator, source, language).with_options(options).parse();
    let Some(error) = parsed.diagnostics.errors().next() else { return Ok(parsed.program) };
    let offset = error.labels.iter().next().map_or(0, |label| label.offset());
    let line = line_starts(source).partition_point(|&start| start <= offset) as u32;
    Err(Obstacle::Unparsable { file: file.to_owned(), line, why: error.message.to_string() })
}

/// Parses a file, and notes what the rewriter needs of it.
pub fn parse(file: &str, source: String) -> Result<Module, Obstacle> {
    if json::is_json(file) {
        return json::parse(file, source);
    }
    let allocator = Allocator::default();
    let program = syntax_tree(&allocator, file, &source)?;
    let mut module = Module { file: file.to_owned(), line_starts: line_starts(&source), ..Module::default() };
    let semantic = SemanticBuilder::new().with_build_nodes(true).build(&program).semantic;
    module.variables.resize(semantic.scoping().symbols_len(), Vec::new());
    let mut notes = Notes { semantic: &semantic, module };
    semantic.nodes().iter().for_each(|node| notes.take(node));
    let mut module = notes.module;
    module.calls.sort_by_key(|call| call.name_span.start);
    drop(semantic);
    Ok(Module { source, ..module })
}

/// A module in the making.
pub struct Notes<'s, 'a> {
    pub semantic: &'s Semantic<'a>,
    pub module: Module,
}

impl<'s, 'a> Notes<'s, 'a> {
    pub fn reader(&self, node: NodeId) -> Reader<'s> {
        let class = self.semantic.nodes().ancestor_kinds(node).find_map(|kind| kind.as_class());
        Reader {
            source: self.semantic.source_text(),
            scoping: self.semantic.scoping(),
            class: class.map(|class| class.span.start),
        }
    }

    fn take(&mut self, node: &AstNode<'a>) {
        let id = node.id();
        match node.kind() {
            AstKind::CallExpression(call) => self.call(id, call.span, &call.callee, &call.arguments),
            AstKind::NewExpression(new) => self.call(id, new.span, &new.callee, &new.arguments),
            AstKind::VariableDeclarator(declarator) => {
                let reader = self.reader(id);
                match (&declarator.init, self.semantic.nodes().ancestor_kinds(id).nth(1)) {
                    (Some(init), _) => self.bind(reader, &declarator.id, reader.value(init)),
                    (None, Some(AstKind::ForOfStatement(each))) => {
                        self.bind(reader, &declarator.id, reader.value(&each.right).any_field());
                    }
                    _ => {}
                }
            }
            AstKind::AssignmentExpression(assignment) => self.assignment(self.reader(id), assignment),
            AstKind::Function(function) => {
                if let (Some(name), Some(_)) = (&function.id, &function.body) {
                    self.define(name, self.reader(id).function(function));
                }
                self.parameters(id, function.id.as_ref(), &function.params);
            }
            AstKind::ArrowFunctionExpression(arrow) => self.parameters(id, None, &arrow.params),
            AstKind::Class(class) => {
                self.class(Reader { class: Some(class.span.start), ..self.reader(id) }, class)
            }
            AstKind::TSEnumDeclaration(declaration) => {
                let reader = self.reader(id);
                let members = declaration.body.members.iter().filter_map(|member| {
                    Some((
                        Some(member.id.static_name().to_string()),
                        reader.value(member.initializer.as_ref()?),
                    ))
                });
                self.define(&declaration.id, Value::Object(members.collect()));
            }
            AstKind::ImportDeclaration(import) => self.import(import),
            AstKind::ImportExpression(import) => self.load(Some(&import.source)),
            AstKind::IdentifierReference(name) => self.read(node, |reader| reader.read_variable(name)),
            AstKind::StaticMemberExpression(member) => {
                self.read(node, |reader| {
                    reader.read_of(member.span, &member.object, Some(&member.property.name))
                });
            }
            AstKind::PrivateFieldExpression(member) => {
                self.read(node, |reader| {
                    reader.read_of(member.span, &member.object, Some(&member.field.name))
                });
            }
            AstKind::ComputedMemberExpression(member) => self.read(node, |reader| {
                reader.read_of(member.span, &member.object, member.static_property_name().as_deref())
            }),
            _ => self.export(node),
        }
    }

    pub fn define(&mut self, name: &BindingIdentifier, value: Value) {
        self.module.variables[name.symbol_id().index()].push(value);
    }

    fn bind(&mut self, reader: Reader, pattern: &BindingPattern, value: Value) {
        match pattern {
            BindingPattern::BindingIdentifier(name) => self.define(name, value),
            BindingPattern::AssignmentPattern(defaulted) => {
                self.bind(reader, &defaulted.left, Value::OneOf(vec![value, reader.value(&defaulted.right)]));
            }
            BindingPattern::ObjectPattern(object) => {
                for property in &object.properties {
                    if let Some(name) = property.key.static_name() {
                        self.bind(reader, &property.value, value.clone().field(name));
                    }
                }
            }
            BindingPattern::ArrayPattern(array) => {
                for (index, item) in array.elements.iter().enumerate() {
                    if let Some(item) = item {
                        self.bind(reader, item, value.clone().field(index.to_string()));
                    }
                }
            }
        }
    }

    /// Whether the node only goes into a log line, the title of a step or the message of an error.
    fn is_only_told(&self, node: &AstNode<'a>) -> bool {
        let joins =
            |kind: &AstKind| matches!(kind, AstKind::TemplateLiteral(_) | AstKind::BinaryExpression(_));
        let callee = match self.semantic.nodes().ancestor_kinds(node.id()).find(|kind| !joins(kind)) {
            Some(AstKind::CallExpression(call)) => call.callee.span(),
            Some(AstKind::NewExpression(new)) => new.callee.span(),
            _ => return false,
        };
        regex!(r"^(?:(?:this\.)?(?:console|log|logger)(?:\.\w+)?|test\.step|\w*Error)$")
            .is_match(callee.source_text(self.semantic.source_text()))
    }

    /// Notes a mention, unless it only gives the variable a value, hands it to importers or tells of it.
    fn read(&mut self, node: &AstNode<'a>, value: impl FnOnce(Reader) -> Value) {
        let span = node.kind().span();
        let only_carries = |kind: &AstKind| {
            matches!(
                kind,
                AstKind::ObjectProperty(_) | AstKind::ObjectExpression(_) | AstKind::TSQualifiedName(_)
            )
        };
        let user = self.semantic.nodes().ancestor_kinds(node.id()).find(|kind| !only_carries(kind));
        let is_use = user.is_none_or(|above| match above {
            AstKind::ExportSpecifier(_) | AstKind::TSTypeQuery(_) => false,
            AstKind::AssignmentExpression(assignment) => {
                let target = assignment.left.span();
                target != span && exported_name(target.source_text(self.semantic.source_text())).is_none()
            }
            _ => true,
        });
        if is_use && !self.is_only_told(node) {
            let read = value(self.reader(node.id()));
            self.module.reads.push(read);
        }
    }

    fn assignment(&mut self, reader: Reader, assignment: &AssignmentExpression) {
        let value = match assignment.operator {
            AssignmentOperator::Assign => reader.value(&assignment.right),
            _ => Value::Unknown,
        };
        let target = assignment.left.span().source_text(reader.source);
        if let AssignmentTarget::AssignmentTargetIdentifier(name) = &assignment.left {
            if let Some(variable) = reader.variable(name) {
                self.module.variables[variable].push(value);
            }
        } else if let (Some(field), Some(class)) = (target.strip_prefix("this."), reader.class) {
            let field = field.trim_start_matches('#').to_owned();
            self.module.classes.entry(class).or_default().fields.push((field, value));
        } else if let Some(name) = exported_name(target) {
            self.module.exports.push((name.map(str::to_owned), value));
        }
    }

    fn parameters(
        &mut self,
        function: NodeId,
        own_name: Option<&BindingIdentifier>,
        list: &FormalParameters,
    ) {
        let (reader, nodes) = (self.reader(function), self.semantic.nodes());
        let parent = nodes.parent_kind(function);
        let name = own_name.map(|name| name.name.to_string()).or_else(|| match parent {
            AstKind::VariableDeclarator(holder) => Some(holder.id.get_binding_identifier()?.name.to_string()),
            AstKind::MethodDefinition(method) if method.kind == MethodDefinitionKind::Constructor => {
                let class = nodes.ancestor_kinds(function).find_map(|kind| kind.as_class())?;
                Some(class.id.as_ref()?.name.to_string())
            }
            AstKind::MethodDefinition(method) => Some(method.key.name()?.into_owned()),
            AstKind::ObjectProperty(property) => Some(property.key.name()?.into_owned()),
            _ => None,
        });
        self.module.functions.extend(name.clone());
        let start = nodes.kind(function).span().start;
        let passed_to_page = parent
            .as_call_expression()
            .filter(|call| call.callee_name().is_some_and(|method| RUN_IN_PAGE.contains(&method)));
        for (index, parameter) in list.items.iter().enumerate() {
            let mut values: Vec<Value> =
                parameter.initializer.iter().map(|default| reader.value(default)).collect();
            values.push(Value::Parameter { function: name.clone(), start, index });
            // Puppeteer's `waitForFunction` has options before the arguments, so any of them may be it.
            let passed = passed_to_page.iter().flat_map(|call| call.arguments.iter().skip(1));
            values.extend(passed.filter_map(|argument| Some(reader.value(argument.as_expression()?))));
            let value = if values.len() == 1 { values.remove(0) } else { Value::OneOf(values) };
            let is_field = parameter.accessibility.is_some() || parameter.readonly;
            if let (true, Some(class), Some(name)) =
                (is_field, reader.class, parameter.pattern.get_binding_identifier())
            {
                self.module
                    .classes
                    .entry(class)
                    .or_default()
                    .fields
                    .push((name.name.to_string(), value.clone()));
            }
            self.bind(reader, &parameter.pattern, value);
        }
    }

    fn class(&mut self, reader: Reader, class: &ast::Class) {
        if let Some(name) = &class.id {
            self.define(name, Value::Class(class.span.start));
        }
        let noted = self.module.classes.entry(class.span.start).or_default();
        noted.parent =
            class.heritage.as_ref().map_or(Value::Unknown, |parent| reader.value(&parent.expression));
        noted.fields.extend(class.body.body.iter().filter_map(|element| match element {
            ClassElement::PropertyDefinition(field) => {
                Some((field.key.name()?.into_owned(), reader.value(field.value.as_ref()?)))
            }
            ClassElement::MethodDefinition(getter) if getter.kind == MethodDefinitionKind::Get => {
                Some((getter.key.name()?.into_owned(), reader.returned(&getter.value)))
            }
            ClassElement::MethodDefinition(method) if method.kind == MethodDefinitionKind::Method => {
                Some((method.key.name()?.into_owned(), reader.function(&method.value)))
            }
            _ => None,
        }));
    }
}
