//! Finds the call in which a link is written.

use regex::regex;
use self_heal_core::locator::{Link, TextMatch};
use self_heal_core::look_up::SourcePlace;

use super::Obstacle;
use super::follow::{Found, Origin};
use super::link_text::{class_selector, fits_mask, method_and_text, with_text};
use super::module::{Call, Module, Span, Value};
use super::sources::Sources;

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
    pub(super) module: &'s Module,
    pub(super) call: &'s Call,
    /// The link that is written there, with nothing masked.
    pub link: Link,
    /// Where the link's string can come from. Empty for a link without one, such as a bare role.
    pub(super) origins: Vec<Origin<'s>>,
}

impl Site<'_> {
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
            [only] => (only.found.module.file.clone(), only.span.start),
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
        let absence = regex!(
            r#"(?x) \.not\s*\. | toBeHidden | toHaveCount\(\s*0\s*[,)] | toBeNull | toBeFalsy
                | state:\s*['"`](hidden|detached) | hidden:\s*true | (visible|attached):\s*false
                | \.(count|isVisible|isHidden)\( | ===?\s*null"#
        );
        self.call.statements.iter().any(|&statement| absence.is_match(self.module.text(statement)))
    }
}

impl Sources {
    /// The calls at `place` in which `link` is written.
    ///
    /// The place may be vague: a line (column 0), an enclosing call, a file (line 0) or a folder. If
    /// the code has moved, the call is found by its string. `test` is the title that narrows those searches.
    pub fn locate(&self, place: &SourcePlace, link: &Link, test: &str) -> Result<Vec<Site<'_>>, Obstacle> {
        if self.is_folder(&place.file) {
            let folder = place.file.trim_matches(['.', '/']);
            let inside = |module: &&Module| std::path::Path::new(&module.file).starts_with(folder);
            let sites =
                self.modules().filter(inside).flat_map(|module| self.sites(module, &module.calls, link));
            return self.narrow(sites.collect(), place, link, test);
        }
        let module = self.module(&place.file)?;
        let on_line = module.calls_on(place.line);
        let exact = on_line.iter().find(|call| module.column(call.name_span.start) == place.column);
        let within = |outer: &Call| module.calls_in(Span::new(outer.name_span.start, outer.span.end));
        let nearest = [
            self.sites(module, exact, link),
            self.sites(module, exact.into_iter().flat_map(within), link),
            self.sites(module, on_line, link),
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
        self.narrow(self.sites(module, &module.calls, link), place, link, test)
    }

    /// Every call in the project in which `link` is written.
    pub fn everywhere(&self, link: &Link) -> Vec<Site<'_>> {
        let methods = match link {
            Link::Selector { .. } => {
                [&TAKE_A_SELECTOR[..], &[BY_CLASS_NAME, "find", "resolve", "anchor"]].concat()
            }
            other => vec![method_and_text(other).0],
        };
        let calls = methods.into_iter().flat_map(|method| self.calls_of(method));
        calls.filter_map(|(module, call)| self.site(module, call, link)).collect()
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
    ) -> Vec<Site<'s>> {
        calls.into_iter().filter_map(|call| self.site(module, call, link)).collect()
    }

    pub(super) fn site<'s>(&'s self, module: &'s Module, call: &'s Call, link: &Link) -> Option<Site<'s>> {
        let values = self.values(module, call, link)?;
        let origins_of = |wanted: &str| {
            let is_it = |origin: &Origin| match call.name.as_str() {
                BY_CLASS_NAME => class_selector(&origin.text) == wanted,
                _ => origin.text == wanted || fits_mask(&origin.text, wanted),
            };
            let origins = values.iter().filter_map(|found| self.origin(found.clone())).filter(is_it);
            Some(origins.collect::<Vec<_>>()).filter(|origins| !origins.is_empty())
        };
        let origins = match (link, method_and_text(link).1) {
            (Link::Selector { selector: text }, _) | (_, Some(TextMatch::Literal { text, .. })) => {
                origins_of(text)?
            }
            (_, Some(TextMatch::Pattern { source: wanted, .. })) => {
                let is_it = |found: &Found| {
                    found.certain && matches!(found.value, Value::Pattern { source } if source == wanted)
                };
                values.iter().any(is_it).then(Vec::new)?
            }
            (_, None) => values.is_empty().then(Vec::new)?,
        };
        let link = match origins.first() {
            Some(origin) if call.name != BY_CLASS_NAME => with_text(link, &origin.text),
            _ => link.clone(),
        };
        Some(Site { module, call, link, origins })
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
            (other, method) => {
                (other.selects() && method_and_text(other).0 == method).then(|| argument(0))?
            }
        }
    }
}
