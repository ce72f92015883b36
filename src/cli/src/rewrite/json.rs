//! Reads a JSON file of selectors as a module that exports its value.

use oxc_allocator::Allocator;
use oxc_parser::Parser;
use oxc_semantic::Scoping;
use oxc_span::SourceType;

use super::Obstacle;
use super::expression::Reader;
use super::module::{Module, line_starts};

pub fn is_json(file: &str) -> bool {
    file.to_lowercase().ends_with(".json")
}

/// JSON is a JavaScript expression, and oxc keeps the place of each string in it.
pub fn parse(file: &str, source: String) -> Result<Module, Obstacle> {
    let allocator = Allocator::default();
    let line_starts = line_starts(&source);
    let expression =
        Parser::new(&allocator, &source, SourceType::mjs()).parse_expression().map_err(|errors| {
            let error = errors.iter().next();
            let offset = error.and_then(|error| error.labels.iter().next()).map_or(0, |label| label.offset());
            let line = line_starts.partition_point(|&start| start <= offset) as u32;
            Obstacle::Unparsable {
                file: file.into(),
                line,
                why: error.map(|it| it.message.to_string()).unwrap_or_default(),
            }
        })?;
    let value = Reader { source: &source, scoping: &Scoping::default(), class: None }.value(&expression);
    let exports = vec![(None, value.clone()), (Some("default".into()), value)];
    Ok(Module { file: file.into(), line_starts, exports, source, ..Module::default() })
}
