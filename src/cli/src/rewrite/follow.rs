//! Follows a value through constants, imports, fields and parameters to where it is written.

use std::cell::Cell;
use std::collections::HashMap;

use super::module::{Literal, Module, Span, Value};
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
}

/// A string that is known without running the code.
#[derive(Clone)]
pub struct Origin<'s> {
    pub found: Found<'s>,
    pub text: String,
    /// Where it is written.
    pub span: Span,
    /// The literals that it is made of in that place, each with its offset in `text`.
    pub pieces: Vec<(usize, &'s Literal)>,
}

impl Origin<'_> {
    /// Where it is written, as a key.
    pub fn spot(&self) -> Spot {
        (self.found.module.file.clone(), self.span)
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

    /// The string that a found value is, if all of its parts are constant.
    pub fn origin<'s>(&'s self, found: Found<'s>) -> Option<Origin<'s>> {
        Search::new(self).origin(found)
    }

    /// The mentions, in the whole project, that can stand for the string written at `spot`.
    pub fn uses_of(&self, spot: &Spot) -> &[Spot] {
        let index = self.uses.get_or_init(|| {
            let mut index: HashMap<Spot, Vec<Spot>> = HashMap::new();
            for module in self.modules() {
                for read in &module.reads {
                    let Value::Read { span: mention, .. } = read else { continue };
                    for found in self.follow(module, read) {
                        if let Value::Text(Literal { inside: span, .. }) | Value::Joined { span, .. } =
                            found.value
                        {
                            let uses = index.entry((found.module.file.clone(), *span)).or_default();
                            uses.push((module.file.clone(), *mention));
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
}

impl<'s> Search<'s> {
    fn new(sources: &'s Sources) -> Self {
        Self { sources, steps: Cell::new(0), depth: Cell::new(0) }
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
            Value::Parameter { function, index } => self.any(
                (self.sources.calls_of(function))
                    .filter_map(|(caller, call)| Some((caller, &call.arguments.get(*index)?.value))),
            ),
            Value::Field { object, name } => self.field(module, object, name.as_deref()),
            _ => vec![Found { module, value, trail: Vec::new(), certain: true }],
        })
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
            return self.any(self.sources.class_fields(name));
        }
        objects.iter().flat_map(|object| self.field_of(object, name)).collect()
    }

    fn field_of(&self, object: &Found<'s>, name: Option<&str>) -> Vec<Found<'s>> {
        let module = object.module;
        let found = self.bounded(|| match (object.value, name) {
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
                // A path alias: the string itself tells which export of this name it is.
                (None, Some(name)) => self.any(self.sources.exports(name)),
                (None, None) => Vec::new(),
            },
            _ => Vec::new(),
        });
        let via_object = |mut field: Found<'s>| {
            field.trail.extend(&object.trail);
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

    fn origin(&self, found: Found<'s>) -> Option<Origin<'s>> {
        self.bounded(|| match found.value {
            Value::Text(literal) => Some(Origin {
                found,
                text: literal.text.clone(),
                span: literal.inside,
                pieces: vec![(0, literal)],
            }),
            Value::Joined { span, parts } => {
                let (mut text, mut pieces) = (String::new(), Vec::new());
                for part in parts {
                    if let Value::Text(literal) = part {
                        pieces.push((text.len(), literal));
                    }
                    let [only] = <[Found; 1]>::try_from(self.follow(found.module, part)).ok()?;
                    text += &self.origin(Some(only).filter(|only| only.certain)?)?.text;
                }
                Some(Origin { found, text, span: *span, pieces })
            }
            _ => None,
        })
    }
}
