//! Finds the call in which a link is written.

use regex::regex;
use self_heal_core::locator::{Link, StandIn, TextMatch};
use self_heal_core::look_up::SourcePlace;

use super::Obstacle;
use super::follow::Found;
use super::link_text::{class_selector, method_of};
use super::module::{Call, Module, Span, Value};
use super::origin::Origin;
use super::sources::{Sources, Spot};

/// Methods of Playwright, Puppeteer and the DOM whose first argument is a selector.
const TAKE_A_SELECTOR: [&str; 36] = [
    "locator",
    "frameLocator",
    "click",
    "dblclick",
    "tap",
    "check",
    "uncheck",
    "setChecked",
    "fill",
    "type",
    "press",
    "hover",
    "focus",
    "select",
    "selectOption",
    "setInputFiles",
    "dispatchEvent",
    "dragAndDrop",
    "textContent",
    "innerText",
    "innerHTML",
    "inputValue",
    "getAttribute",
    "isChecked",
    "isDisabled",
    "isEditable",
    "isEnabled",
    "isHidden",
    "isVisible",
    "waitForSelector",
    "$",
    "$$",
    "$eval",
    "$$eval",
    "querySelector",
    "querySelectorAll",
];

/// The call that takes class names where the others take a selector.
pub const BY_CLASS_NAME: &str = "getElementsByClassName";

/// A call in which a link is written.
#[derive(Clone)]
pub struct Site<'s> {
    pub(super) sources: &'s Sources,
    pub(super) module: &'s Module,
    pub(super) call: &'s Call,
    /// The link that is written there. Only what a variable gives it at run time may be masked.
    pub link: Link,
    /// The same link as the run stored it.
    pub(super) stored: Link,
    /// The link after it in the look-up, where that is known.
    pub(super) next: Option<Link>,
    /// The call that made that link, where the run could tell.
    pub(super) next_place: Option<SourcePlace>,
    /// Where the link's string can come from. Empty for a link without one, such as a bare role.
    pub(super) origins: Vec<Origin<'s>>,
    /// Those of them that the stack of a look-up has shown, if it went through a helper.
    pub(super) reached: Vec<Origin<'s>>,
    /// Its regular expression, if that is written in the call.
    pub(super) pattern: Option<Span>,
    /// Whether the call always makes this link, so that another call may take its place.
    pub(super) is_fixed: bool,
}

/// How much of a link the source must show for a call to count as its site.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shown {
    All,
    /// Variables may give the rest.
    Part,
    /// The stack trace names this very call.
    Nothing,
}

impl<'s> Site<'s> {
    pub(super) fn spot(&self) -> Spot {
        (self.module.file.clone(), self.call.name_span)
    }

    pub(super) fn quote(&self) -> char {
        let own = self.origins.iter().flat_map(|origin| &origin.pieces).filter_map(|piece| piece.literal);
        let others = self.module.calls.iter().filter_map(|call| match &call.arguments.first()?.value {
            Value::Text(literal) => Some(literal),
            _ => None,
        });
        own.chain(others).map(|literal| literal.quote).find(|&quote| quote != '`').unwrap_or('\'')
    }

    /// Every string that the call can get, and not only this link's.
    pub(super) fn all_origins(&self) -> Vec<Origin<'s>> {
        let values = self.sources.values(self.module, self.call, &self.link).unwrap_or_default();
        values.iter().flat_map(|found| self.sources.origins(found, None)).collect()
    }

    /// Why the call cannot be given the stand-in.
    pub(super) fn unfit(&self, new: &StandIn) -> Obstacle {
        let place = self.place().to_string();
        if self.origins.iter().all(Origin::is_constant) {
            Obstacle::Unfit { place, link: new.link.to_string() }
        } else {
            Obstacle::BuiltAtRunTime { place }
        }
    }

    /// The place of the method's name, as a stack trace gives it.
    pub fn place(&self) -> SourcePlace {
        let at = self.call.name_span.start;
        SourcePlace {
            file: self.module.file.clone(),
            line: self.module.line(at),
            column: self.module.column(at),
        }
    }

    /// Names the place where the string itself is written, which calls that read one constant share.
    pub fn origin(&self) -> (String, u32) {
        match self.origins.as_slice() {
            [only] if only.is_constant() && !only.found.is_built_by_a_call() => {
                (only.found.module.file.clone(), only.span.start)
            }
            _ => (self.module.file.clone(), self.call.name_span.start),
        }
    }

    /// Whether the call stands in the body of one test, so that no other test makes it.
    pub fn is_in_a_test(&self) -> bool {
        self.test_title().is_some()
    }

    /// The title of the test whose body holds the call.
    pub fn test_title(&self) -> Option<&str> {
        self.call.test.as_deref()
    }

    /// Whether the string is written away from the call.
    pub fn is_indirect(&self) -> bool {
        self.origins.iter().any(|origin| !origin.found.trail.is_empty())
    }

    /// Whether the code around the call reads like a check that the element is not there.
    pub fn checks_absence(&self) -> bool {
        self.module.checks_absence(self.call)
    }
}

impl Module {
    fn checks_absence(&self, call: &Call) -> bool {
        let absence = regex!(
            r#"(?x) \.not\s*\. | toBeHidden | toHaveCount\(\s*0\s*[,)] | toBeNull | toBeFalsy
                | state:\s*['"`](hidden|detached) | hidden:\s*true | (visible|attached):\s*false
                | \.(count|isVisible|isHidden)\( | ===?\s*null"#
        );
        call.statements.iter().any(|&statement| absence.is_match(self.text(statement)))
    }
}

impl Sources {
    /// Whether the text is an argument of a call that reads like a check that the element is not there.
    pub(super) fn is_in_an_absence_check(&self, (file, span): &Spot) -> bool {
        let Ok(module) = self.module(file) else { return false };
        let around =
            module.calls.iter().rfind(|call| call.name_span.end <= span.start && span.end <= call.span.end);
        around.is_some_and(|call| call.test.is_some() && module.checks_absence(call))
    }

    /// Whether every call of this name is a call of one function of the project.
    pub(super) fn names_one_function(&self, name: &str) -> bool {
        let namesakes = self.modules().flat_map(|module| &module.functions).filter(|it| *it == name);
        namesakes.count() == 1 && !TAKE_A_SELECTOR.contains(&name) && !name.starts_with("getBy")
    }

    /// The calls at `place` in which `link` is written.
    ///
    /// The place may be vague: a line (column 0), an enclosing call, a file (line 0) or a folder. If
    /// the code has moved, the call is found by its string. `test` is the title that narrows those searches.
    pub fn locate(&self, place: &SourcePlace, link: &Link, test: &str) -> Result<Vec<Site<'_>>, Obstacle> {
        if self.is_folder(&place.file) {
            let folder = place.file.trim_matches(['.', '/']);
            let inside = |module: &&Module| std::path::Path::new(&module.file).starts_with(folder);
            let sites = self
                .modules()
                .filter(inside)
                .flat_map(|module| self.sites(module, &module.calls, link, Shown::All));
            return self.narrow(sites.collect(), place, link, test);
        }
        let module = self.module(&place.file)?;
        let on_line = module.calls_on(place.line);
        let exact = on_line.iter().find(|call| module.column(call.name_span.start) == place.column);
        let within = |outer: &Call| module.calls_in(Span::new(outer.name_span.start, outer.span.end));
        let nearest = [
            self.sites(module, exact, link, Shown::Nothing),
            self.sites(module, exact.into_iter().flat_map(within), link, Shown::Part),
            self.sites(module, on_line, link, Shown::All),
            self.sites(module, on_line, link, Shown::Part),
        ];
        if let Some(sites) = nearest.into_iter().find(|sites| !sites.is_empty()) {
            return Ok(sites);
        }
        let is_computed = |call: &&Call| {
            let values = self.values(module, call, link);
            values.is_some_and(|values| {
                !values.into_iter().any(|found| found.certain && self.origin(found).is_some())
            })
        };
        if exact.iter().any(is_computed) {
            return Err(Obstacle::BuiltAtRunTime { place: place.to_string() });
        }
        self.narrow(self.sites(module, &module.calls, link, Shown::All), place, link, test)
    }

    /// Every call in the project in which `link` is written.
    pub fn everywhere(&self, link: &Link) -> Vec<Site<'_>> {
        let methods = match link {
            Link::Selector { .. } => {
                [&TAKE_A_SELECTOR[..], &[BY_CLASS_NAME, "find", "resolve", "anchor"]].concat()
            }
            other => vec![method_of(other)],
        };
        let calls = methods.into_iter().flat_map(|method| self.calls_of(method));
        calls.filter_map(|(module, call)| self.site(module, call, link, Shown::All)).collect()
    }

    fn narrow<'s>(
        &'s self,
        sites: Vec<Site<'s>>,
        place: &SourcePlace,
        link: &Link,
        test: &str,
    ) -> Result<Vec<Site<'s>>, Obstacle> {
        let in_test = |site: &&Site| site.call.test.as_deref() == Some(test);
        let own: Vec<Site> = sites.iter().filter(in_test).cloned().collect();
        // Without a line, a replay swaps every such look-up in the test, so all of them are proven.
        match (sites.len(), own.len()) {
            (0, _) => Err(Obstacle::Gone { file: place.file.clone(), link: link.to_string() }),
            // Another test's call is not this one, moved.
            (1, _) if sites[0].call.test.as_deref().is_some_and(|title| title != test) => {
                Err(Obstacle::Gone { file: place.file.clone(), link: link.to_string() })
            }
            (1, _) => Ok(sites),
            (_, 1) => Ok(own),
            (_, 2..) if place.line == 0 => Ok(own),
            _ => Err(Obstacle::several(sites.iter().map(|site| site.place().to_string()))),
        }
    }

    fn sites<'s>(
        &'s self,
        module: &'s Module,
        calls: impl IntoIterator<Item = &'s Call>,
        link: &Link,
        shown: Shown,
    ) -> Vec<Site<'s>> {
        calls.into_iter().filter_map(|call| self.site(module, call, link, shown)).collect()
    }

    pub(super) fn site<'s>(
        &'s self,
        module: &'s Module,
        call: &'s Call,
        link: &Link,
        shown: Shown,
    ) -> Option<Site<'s>> {
        let values = self.values(module, call, link)?;
        let (link, stored, origins, reached) = (link.clone(), link.clone(), Vec::new(), Vec::new());
        let site = Site {
            sources: self,
            module,
            call,
            link,
            stored,
            next: None,
            next_place: None,
            origins,
            reached,
            pattern: None,
            is_fixed: true,
        };
        let has_a_text = !matches!(site.link, Link::Role { .. }) || call.arguments.len() > 1;
        let may_be_anything =
            shown == Shown::Nothing && has_a_text && !values.iter().any(|found| found.certain);
        match (site.link.string(), site.link.text()) {
            (Some(wanted), _) => {
                let mut origins = self.origins_of(&site, &values, shown);
                if origins.is_empty() && may_be_anything {
                    origins.push(Origin::unknown(
                        Found::at(module, &call.arguments[0].value),
                        call.span,
                        wanted,
                    ));
                }
                let link = match origins.first()? {
                    _ if call.name == BY_CLASS_NAME => site.link.clone(),
                    origin => site.link.with_string(&origin.text),
                };
                let is_fixed = origins.iter().all(|origin| origin.found.certain && origin.is_constant());
                Some(Site { link, origins, is_fixed, ..site })
            }
            (_, Some(TextMatch::Pattern { source: wanted, .. })) => {
                let written = values.iter().find_map(|found| match found.value {
                    Value::Pattern { span, source } if found.certain && source == wanted => {
                        Some((found, *span))
                    }
                    _ => None,
                });
                let pattern = written.filter(|(found, _)| found.trail.is_empty()).map(|(_, span)| span);
                (written.is_some() || may_be_anything).then_some(Site {
                    pattern,
                    is_fixed: written.is_some(),
                    ..site
                })
            }
            _ => values.is_empty().then_some(site),
        }
    }

    /// The strings among `values` that are the site's, or else those that show the most of it.
    fn origins_of<'s>(&'s self, site: &Site, values: &[Found<'s>], shown: Shown) -> Vec<Origin<'s>> {
        let (wanted, by_class) = (site.link.string().unwrap_or_default(), site.call.name == BY_CLASS_NAME);
        let all = values.iter().flat_map(|found| self.origins(found, Some(wanted).filter(|_| !by_class)));
        let (mut known, partly): (Vec<_>, Vec<_>) = all.partition(Origin::is_known);
        known.retain(|origin| match by_class {
            true => class_selector(&origin.text) == wanted,
            false => {
                origin.text == wanted || (site.link.may_mask(&origin.text) && origin.is_shown_by(&site.link))
            }
        });
        if !known.is_empty() || by_class || shown == Shown::All {
            return known;
        }
        let mut fitting = Vec::from_iter(partly.into_iter().filter_map(|origin| origin.filled_from(wanted)));
        let most = fitting
            .iter()
            .map(Origin::known_length)
            .max()
            .filter(|&most| most > 0 || shown == Shown::Nothing);
        fitting.retain(|origin| Some(origin.known_length()) == most);
        fitting
    }

    /// What the call can have in the place of the link's string; `None` if it makes no such link.
    pub(super) fn values<'s>(
        &'s self,
        module: &'s Module,
        call: &'s Call,
        link: &Link,
    ) -> Option<Vec<Found<'s>>> {
        let argument = |index: usize| Some(self.follow(module, &call.arguments.get(index)?.value));
        let option =
            |index: usize, name| Some(self.follow_field(module, &call.arguments.get(index)?.value, name));
        match (link, call.name.as_str()) {
            (Link::Selector { .. }, "resolve") => argument(1),
            (Link::Selector { .. }, "anchor") => option(2, "selector"),
            (Link::Selector { .. }, "dragAndDrop") => Some([argument(0)?, argument(1)?].concat()),
            (Link::Selector { .. }, "find" | BY_CLASS_NAME) => argument(0),
            (Link::Selector { .. }, method) => TAKE_A_SELECTOR.contains(&method).then(|| argument(0))?,
            (Link::HasText { .. }, "filter") => option(0, "hasText"),
            (Link::HasText { .. }, "locator") => option(1, "hasText"),
            (Link::Role { role, .. }, "getByRole") => {
                let mut roles = argument(0)?.into_iter().filter_map(|found| self.origin(found));
                roles.any(|written| written.text == *role).then(|| option(1, "name").unwrap_or_default())
            }
            (other, method) => (other.selects() && method_of(other) == method).then(|| argument(0))?,
        }
    }
}
