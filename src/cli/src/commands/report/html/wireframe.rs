//! Shows where an element is: on the page's screenshot, or on a wireframe from its snapshot.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use self_heal_core::snapshot::{Flags, Node, Snapshot};
use self_heal_core::store::Queue;
use self_heal_core::verdict::Bounds;
use serde::Serialize;

use crate::commands::report::breakage::Breakage;

/// The part of the page that is shown, at its smallest: text in it stays readable.
const WINDOW: (i32, i32) = (720, 450);
/// The width that a phone shows at about its real size.
const CLOSE_UP_WIDTH: i32 = 320;
const MOST_SHAPES: usize = 160;
const MOST_SCREENSHOT_BYTES: u64 = 20 << 20;
const LETTER_WIDTH: i32 = 7;
const CONTROLS: [&str; 7] = ["button", "textbox", "searchbox", "combobox", "checkbox", "radio", "spinbutton"];
const PANELS: [&str; 9] =
    ["form", "dialog", "row", "navigation", "banner", "img", "region", "article", "complementary"];

#[derive(Serialize)]
struct Shape {
    kind: &'static str,
    #[serde(flatten)]
    bounds: Bounds,
    label: String,
}

#[derive(Serialize)]
pub struct Picture {
    window: Bounds,
    /// A part of the window, around the element.
    close_up: Bounds,
    shapes: Vec<Shape>,
    /// Which of the sketcher's screenshots stands in for the shapes.
    screenshot: Option<usize>,
    candidate: Option<Bounds>,
    runner_up: Option<Bounds>,
    /// Where the element was on the green run, unless the candidate is there.
    recorded: Option<Bounds>,
}

/// A masked picture of the viewport. Breakages on one page share it.
#[derive(Serialize)]
pub struct Screenshot {
    snapshot: String,
    viewport: Bounds,
    base64: String,
}

/// Draws breakages, and keeps the last snapshot, which the next breakage often shares.
pub struct Sketcher {
    queue: Queue,
    last: Option<(String, Snapshot)>,
    pub screenshots: Vec<Screenshot>,
}

impl Sketcher {
    pub fn new(queue: Queue) -> Self {
        Self { queue, last: None, screenshots: Vec::new() }
    }

    /// `None` when the snapshot is gone or has no boxes.
    pub fn picture(&mut self, breakage: &Breakage) -> Option<Picture> {
        let queued = breakage.queued.as_ref()?;
        if self.last.as_ref().is_none_or(|(name, _)| *name != queued.snapshot) {
            let text = self.queue.snapshot(&queued.snapshot).ok()??;
            self.last = Some((queued.snapshot.clone(), Snapshot::parse(&text).ok()?));
        }
        let page = self.last.as_ref().filter(|(_, snapshot)| snapshot.has_boxes())?.1.page().clone();
        let candidate = breakage.event.bounds;
        let is_healed = breakage.new_selector().is_some();
        let recorded = queued
            .recorded_bounds
            .filter(|it| !(is_healed && candidate.is_some_and(|chosen| overlaps(*it, chosen))));
        let [main, other] = if is_healed { [candidate, recorded] } else { [recorded, candidate] };
        let target = main.zip(other).and_then(both_if_near).or(main).or(other).unwrap_or(page.viewport);
        let screenshot = overlaps(target, page.viewport)
            .then(|| self.screenshot(&queued.snapshot, page.viewport))
            .flatten();
        let whole_page = Bounds { x: 0, y: 0, width: page.width, height: page.height };
        let close_up_of = |window| window_around(main.or(other).unwrap_or(target), window, CLOSE_UP_WIDTH);
        let window =
            window_around(target, if screenshot.is_some() { page.viewport } else { whole_page }, WINDOW.0);
        let nodes =
            self.last.iter().filter(|_| screenshot.is_none()).flat_map(|(_, snapshot)| snapshot.nodes());
        let shapes = nodes.filter_map(|node| shape(node, window)).take(MOST_SHAPES).collect();
        Some(Picture {
            window,
            close_up: close_up_of(window),
            shapes,
            screenshot,
            candidate,
            recorded,
            runner_up: queued.runner_up_bounds,
        })
    }

    fn screenshot(&mut self, snapshot: &str, viewport: Bounds) -> Option<usize> {
        if let Some(index) = self.screenshots.iter().position(|it| it.snapshot == snapshot) {
            return Some(index);
        }
        let path = self.queue.snapshot_path(snapshot).with_extension("png");
        let used: usize = self.screenshots.iter().map(|it| it.base64.len()).sum();
        fs::metadata(&path).ok().filter(|it| used as u64 + it.len() <= MOST_SCREENSHOT_BYTES)?;
        let base64 = BASE64_STANDARD.encode(fs::read(path).ok()?);
        self.screenshots.push(Screenshot { snapshot: snapshot.into(), viewport, base64 });
        Some(self.screenshots.len() - 1)
    }
}

/// A box around two, unless one window cannot show both.
fn both_if_near((one, other): (Bounds, Bounds)) -> Option<Bounds> {
    let (x, y) = (one.x.min(other.x), one.y.min(other.y));
    let reach = |it: Bounds| {
        Some((it.x.checked_sub(x)?.checked_add(it.width)?, it.y.checked_sub(y)?.checked_add(it.height)?))
    };
    let (one, other) = (reach(one)?, reach(other)?);
    let (width, height) = (one.0.max(other.0), one.1.max(other.1));
    (width <= WINDOW.0 && height <= WINDOW.1).then_some(Bounds { x, y, width, height })
}

fn window_around(target: Bounds, area: Bounds, least_width: i32) -> Bounds {
    let width = target.width.clamp(least_width, 4 * WINDOW.0);
    let height = width * WINDOW.1 / WINDOW.0;
    let start = |(at, size): (i32, i32), shown: i32, (least, room): (i32, i32)| {
        let centred = at.saturating_add(size.min(shown) / 2 - shown / 2);
        centred.min(least.saturating_add(room).saturating_sub(shown)).max(least)
    };
    let x = start((target.x, target.width), width, (area.x, area.width));
    Bounds { x, y: start((target.y, target.height), height, (area.y, area.height)), width, height }
}

fn overlaps(one: Bounds, other: Bounds) -> bool {
    let starts_before_end =
        |a: Bounds, b: Bounds| a.x < b.x.saturating_add(b.width) && a.y < b.y.saturating_add(b.height);
    starts_before_end(one, other) && starts_before_end(other, one)
}

fn shape(node: Node, window: Bounds) -> Option<Shape> {
    let bounds = node.bounds().filter(|bounds| node.is_visible() && overlaps(*bounds, window))?;
    let is_control = |node: Node| CONTROLS.contains(&node.role()) || node.is(Flags::EDITABLE);
    let has_text = |node: Node| node.own_texts().next().is_some();
    // Text inside a control or a sentence is drawn with that, not over it.
    let is_inner = node.ancestors().take(2).any(|outer| {
        outer.role() == "button"
            || (has_text(outer) && outer.bounds().is_some_and(|it| it.height < 2 * bounds.height))
    });
    let (kind, label) = match node.role() {
        "button" => ("button", node.name().into()),
        _ if is_control(node) => ("field", String::new()),
        role if PANELS.contains(&role) => ("panel", String::new()),
        _ if is_inner || !has_text(node) => return None,
        "heading" => ("heading", node.text()),
        _ => ("text", node.own_texts().collect::<Vec<_>>().join(" ")),
    };
    // A label starts after the checkbox that it holds.
    let tick = node.children().next().filter(|it| matches!(it.role(), "checkbox" | "radio"));
    let indent = tick.and_then(Node::bounds).map_or(0, |it| it.width.saturating_add(2 * LETTER_WIDTH));
    let bounds = Bounds { x: bounds.x.saturating_add(if kind == "text" { indent } else { 0 }), ..bounds };
    let room = (bounds.width / LETTER_WIDTH + 3).min(100) as usize;
    Some(Shape { kind, bounds, label: label.chars().take(room).collect() })
}
