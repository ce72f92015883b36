//! Follows a value through constants, imports, fields and parameters to where it is written.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use super::module::{Call, Literal, Module, Span, Value};
use super::sources::{Sources, Spot};

/// Bounds on one search, which end circular definitions.
const MOST_STEPS: u32 = 5_000;
const DEEPEST: u32 = 48;

/// A value at the end of a search, and the way there.
#[derive(Clone)]
pub struct Found<'s> {
    pub module: &'s Module,
    pub value: &'s Value,
    /// The mentions of variables and fields on the way.
    pub trail: Vec<(&'s Module, Span)>,
    /// Whether the expression can have no other value.
    pub certain: bool,
    /// Whether it is only some class's field of the right name, on an object that the source does not show.
    pub is_namesake: bool,
    /// The function that it is passed to on the way.
    pub argument_of: Option<&'s str>,
    /// The calls that hand it on as an argument, outermost first.
    pub passed_by: Vec<(&'s Module, &'s Call)>,
    /// The calls in whose functions it is written, outermost first.
    calls: Vec<Invocation<'s>>,
}

/// One call of a function, which gives its parameters their values.
#[derive(Clone)]
struct Invocation<'s> {
    function: (&'s str, u32),
    caller: &'s Module,
    span: Span,
    arguments: &'s [Value],
}

impl<'s> Found<'s> {
    /// A value that is written right where it is used.
    pub fn at(module: &'s Module, value: &'s Value) -> Self {
        let (trail, passed_by, calls) = Default::default();
        Self { module, value, trail, certain: true, is_namesake: false, argument_of: None, passed_by, calls }
    }

    /// Where it is written, if it is a string.
    pub fn spot(&self) -> Option<Spot> {
        let (Value::Text(Literal { inside: span, .. }) | Value::Joined { span, .. }) = self.value else {
            return None;
        };
        Some((self.module.file.clone(), *span))
    }

    /// The call that builds it, if a function returns it.
    pub fn builder_call(&self) -> Option<Spot> {
        self.calls.first().map(|call| (call.caller.file.clone(), call.span))
    }

    pub fn is_built_by_a_call(&self) -> bool {
        !self.calls.is_empty()
    }
}

impl Sources {
    /// Every value that an expression can have, as far as the source shows it.
    pub fn follow<'s>(&'s self, module: &'s Module, value: &'s Value) -> Vec<Found<'s>> {
        Search::new(self).follow(module, value)
    }

    /// Every value that a field of an expression can have.
    pub fn follow_field<'s>(&'s self, module: &'s Module, object: &'s Value, name: &str) -> Vec<Found<'s>> {
        Search::new(self).field(module, object, Some(name))
    }

    /// Every value that a part of a found template or sum can have.
    pub fn follow_part<'s>(&'s self, whole: &Found<'s>, part: &'s Value) -> Vec<Found<'s>> {
        let search = Search::new(self);
        search.inside(whole.calls.clone(), || search.follow(whole.module, part))
    }

    /// The mentions, in the whole project, that can stand for the string written at `spot`.
    pub fn uses_of(&self, spot: &Spot) -> &[Spot] {
        let index = self.uses.get_or_init(|| {
            let mut index: HashMap<Spot, Vec<Spot>> = HashMap::new();
            for module in self.modules() {
                for read in &module.reads {
                    let Value::Read { span: mention, .. } = read else { continue };
                    for found in self.follow(module, read) {
                        for spot in found
                            .spot()
                            .into_iter()
                            .flat_map(|own| [Some(own), found.builder_call()])
                            .flatten()
                        {
                            index.entry(spot).or_default().push((module.file.clone(), *mention));
                        }
                    }
                }
            }
            index
        });
        index.get(spot).map_or(&[], Vec::as_slice)
    }
}

struct Search<'s> {
    sources: &'s Sources,
    steps: Cell<u32>,
    depth: Cell<u32>,
    /// The calls whose functions the search is in.
    calls: RefCell<Vec<Invocation<'s>>>,
}

impl<'s> Search<'s> {
    fn new(sources: &'s Sources) -> Self {
        Self { sources, steps: Cell::new(0), depth: Cell::new(0), calls: RefCell::default() }
    }

    fn inside<T>(&self, calls: Vec<Invocation<'s>>, step: impl FnOnce() -> T) -> T {
        let outer = self.calls.replace(calls);
        let result = step();
        self.calls.replace(outer);
        result
    }

    fn bounded<T: Default>(&self, step: impl FnOnce() -> T) -> T {
        if self.steps.get() >= MOST_STEPS || self.depth.get() >= DEEPEST {
            return T::default();
        }
        self.steps.set(self.steps.get() + 1);
        self.depth.set(self.depth.get() + 1);
        let result = step();
        self.depth.set(self.depth.get() - 1);
        result
    }

    fn follow(&self, module: &'s Module, value: &'s Value) -> Vec<Found<'s>> {
        self.bounded(|| match value {
            Value::Unknown => Vec::new(),
            Value::Read { span, of } => {
                let mut found = self.follow(module, of);
                found.iter_mut().for_each(|one| one.trail.push((module, *span)));
                found
            }
            Value::Variable(index) => self.given(module, module.variables[*index].iter().collect()),
            Value::OneOf(values) => self.any(values.iter().map(|value| (module, value))),
            Value::Parameter { function, start, index } => {
                self.parameter((&module.file, *start), function.as_deref(), *index)
            }
            Value::Field { object, name } => self.field(module, object, name.as_deref()),
            Value::Call { span, callee, arguments } => self.result(module, *span, callee, arguments),
            _ => vec![Found { calls: self.calls.borrow().clone(), ..Found::at(module, value) }],
        })
    }

    /// What the call that the search came through passes, or else what any caller does.
    fn parameter(&self, function: (&str, u32), name: Option<&'s str>, index: usize) -> Vec<Found<'s>> {
        let mut calls = self.calls.borrow().clone();
        let mut found = match calls.iter().rposition(|call| call.function == function) {
            Some(at) => {
                let Invocation { caller, arguments, .. } = calls.split_off(at).swap_remove(0);
                self.inside(calls, || {
                    arguments.get(index).map_or_else(Vec::new, |it| self.follow(caller, it))
                })
            }
            None => {
                let callers = name.into_iter().flat_map(|name| self.sources.calls_of(name));
                let passed = |(caller, call): (&'s Module, &'s Call)| {
                    let mut found = self.any(call.arguments.get(index).map(|it| (caller, &it.value)));
                    found.iter_mut().for_each(|one| one.passed_by.push((caller, call)));
                    found
                };
                self.inside(Vec::new(), || callers.flat_map(passed).collect())
            }
        };
        found.iter_mut().for_each(|one| one.argument_of = one.argument_of.or(name).or(Some("")));
        found
    }

    fn result(
        &self,
        caller: &'s Module,
        span: Span,
        callee: &'s Value,
        arguments: &'s [Value],
    ) -> Vec<Found<'s>> {
        let returned = |function: Found<'s>| {
            let Value::Function { start, result } = function.value else { return Vec::new() };
            let call = Invocation { function: (&function.module.file, *start), caller, span, arguments };
            let calls = self.calls.borrow().iter().cloned().chain([call]).collect();
            let mut found = self.inside(calls, || self.follow(function.module, result));
            found.iter_mut().for_each(|one| one.certain &= function.certain);
            found
        };
        self.follow(caller, callee).into_iter().flat_map(returned).collect()
    }

    /// The values that one variable or field is given: certain only if there is just one.
    fn given(&self, module: &'s Module, values: Vec<&'s Value>) -> Vec<Found<'s>> {
        match values.as_slice() {
            [only] => self.follow(module, only),
            _ => self.any(values.into_iter().map(|value| (module, value))),
        }
    }

    fn any(&self, values: impl IntoIterator<Item = (&'s Module, &'s Value)>) -> Vec<Found<'s>> {
        let found = values.into_iter().flat_map(|(module, value)| self.follow(module, value));
        found.map(|found| Found { certain: false, ..found }).collect()
    }

    fn field(&self, module: &'s Module, object: &'s Value, name: Option<&str>) -> Vec<Found<'s>> {
        let objects = self.follow(module, object);
        if let (true, Some(name)) = (objects.is_empty(), name) {
            // A page object that arrives as a fixture has no definition to follow.
            let fields = self.any(self.sources.class_fields(name)).into_iter();
            return fields.map(|found| Found { is_namesake: true, ..found }).collect();
        }
        objects.iter().flat_map(|object| self.field_of(object, name)).collect()
    }

    fn field_of(&self, object: &Found<'s>, name: Option<&str>) -> Vec<Found<'s>> {
        let module = object.module;
        let find = || match (object.value, name) {
            (Value::Object(entries), _) => self.entry(module, entries, name),
            (Value::Class(key), _) => {
                let Some(class) = module.classes.get(key) else { return Vec::new() };
                let fields = class.fields.iter().filter(|(field, _)| name.is_none_or(|name| name == field));
                match fields.map(|(_, value)| value).collect::<Vec<_>>() {
                    own if own.is_empty() => self.field(module, &class.parent, name),
                    own => self.given(module, own),
                }
            }
            (Value::Import { specifier }, _) => match (self.sources.imported(module, specifier), name) {
                (Some(file), Some("default"))
                    if file.exports.iter().all(|(name, _)| name.as_deref() != Some("default")) =>
                {
                    // The default import of a CommonJS file is all that it exports.
                    vec![Found { trail: Vec::new(), ..object.clone() }]
                }
                (Some(file), _) => self.entry(file, &file.exports, name),
                // A bundler's alias: the string itself tells which export of this name it is.
                (None, Some(name)) => self.any(self.sources.exports(name)),
                (None, None) => Vec::new(),
            },
            _ => Vec::new(),
        };
        let found = self.bounded(|| self.inside(object.calls.clone(), find));
        let via_object = |mut field: Found<'s>| {
            field.trail.extend(&object.trail);
            field.passed_by.extend(&object.passed_by);
            field.argument_of = field.argument_of.or(object.argument_of);
            field.certain &= object.certain && name.is_some();
            field
        };
        found.into_iter().map(via_object).collect()
    }

    /// A later entry overrides an earlier one.
    fn entry(
        &self,
        module: &'s Module,
        entries: &'s [(Option<String>, Value)],
        name: Option<&str>,
    ) -> Vec<Found<'s>> {
        let mut found = Vec::new();
        for (key, value) in entries.iter().rev() {
            match key {
                None => found
                    .extend(self.follow(module, value).iter().flat_map(|spread| self.field_of(spread, name))),
                Some(key) if name == Some(key) => return self.follow(module, value),
                Some(_) if name.is_none() => found.extend(self.follow(module, value)),
                Some(_) => {}
            }
            if name.is_some() && !found.is_empty() {
                break;
            }
        }
        found
    }
}
