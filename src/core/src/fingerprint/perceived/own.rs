//! What a user perceives of the element itself, or of all the items of a list.

use std::collections::BTreeSet;

use crate::fingerprint::key::Key;
use crate::fingerprint::kind::unit;
use crate::fingerprint::own::{destination, drawing, shown_texts};
use crate::fingerprint::{Facet, Kind};
use crate::snapshot::{Flags, Node, looks_generated};
use crate::wording::{listed, template};

/// A larger element is a region of the page, and its parts are not looked at.
const MAX_PARTS: usize = 60;
const MAX_ITEMS: usize = 200;

/// The roles that tell a user what to make of an element. The others are layout.
const TELLING_ROLES: &str = "alert alertdialog button checkbox combobox deletion dialog heading insertion link listbox \
    log menu menuitem menuitemcheckbox menuitemradio meter option progressbar radio searchbox slider spinbutton \
    status switch tab textbox timer tooltip treeitem";

const STATE_ATTRIBUTES: &str = "aria-checked aria-expanded aria-pressed aria-selected aria-current aria-invalid aria-busy \
    aria-sort aria-readonly aria-required readonly required open";

fn parts<'a>(members: &[Node<'a>]) -> impl Iterator<Item = Node<'a>> {
    members.iter().take(MAX_ITEMS).flat_map(|&member| {
        let count =
            if member.descendants().len() > MAX_PARTS || Kind::of(member).is_field() { 0 } else { MAX_PARTS };
        // A line of a drawing, or an icon whose font is missing, has no area.
        let shows = move |it: &Node| {
            let is_drawn = it.descendants().len() == 0 && it.parent().is_some_and(Node::is_visible);
            it.is_visible()
                || !member.is_visible()
                || (is_drawn && it.attribute("hidden").is_none() && it.tag() != "img")
        };
        [member].into_iter().chain(member.descendants().take(count).filter(shows))
    })
}

pub fn text(members: &[Node]) -> String {
    let written = members.iter().take(MAX_ITEMS).filter(|it| !Kind::of(**it).is_field());
    written.flat_map(|it| shown_texts(*it)).map(|(_, text)| text).collect::<Vec<_>>().join(" ")
}

pub fn name(members: &[Node]) -> String {
    let name = |node: Node| {
        let caption =
            node.attribute("value").filter(|_| node.tag() == "input" && Kind::of(node) == Kind::Button);
        let names = [Some(node.label()), node.attribute("alt"), caption, node.attribute("title")];
        let name = names.into_iter().flatten().find(|name| !name.is_empty())?;
        (!template::fits(name, &node.text())).then(|| name.to_owned())
    };
    // The names of the regions inside it are signposts, and say nothing about the element.
    let is_signpost = |it: &Node| !members.contains(it) && listed("region toolbar navigation", it.role());
    parts(members).filter(|it| !is_signpost(it)).filter_map(name).collect::<Vec<_>>().join(" ")
}

/// An element and its wrappers have one role between them.
pub fn role<'a>(node: Node<'a>) -> &'a str {
    let outermost = unit(node);
    let wrappers = node.lineage().take_while(|it| outermost.contains(*it));
    let is_wrapped =
        |it: &Node| unit(*it) == outermost || (it.is(Flags::SHADOW_CHILD) && it.parent() == Some(node));
    let wrapped = node.descendants().take(3).filter(is_wrapped);
    wrappers.chain(wrapped).map(Node::role).find(|role| listed(TELLING_ROLES, role)).unwrap_or_default()
}

pub fn states(members: &[Node]) -> String {
    let mut states = BTreeSet::new();
    // Any list box has a chosen option, so that is no state of what holds it.
    for part in parts(members).filter(|it| it.tag() != "option" || members.contains(it)) {
        let flags = [(Flags::CHECKED, "checked"), (Flags::DISABLED, "disabled")];
        states.extend(flags.iter().filter(|(flag, _)| part.is(*flag)).map(|(_, state)| (*state).to_owned()));
        states.extend(matches!(part.tag(), "s" | "del" | "strike").then(|| "struck".to_owned()));
        let set =
            part.attributes().filter(|(name, value)| listed(STATE_ATTRIBUTES, name) && *value != "false");
        states.extend(set.map(|(name, value)| match name {
            "aria-sort" => value.to_owned(),
            _ if value == "mixed" => value.to_owned(),
            _ => name.trim_start_matches("aria-").to_owned(),
        }));
    }
    states.extend(members.iter().any(|it| !it.is_visible()).then(|| "hidden".to_owned()));
    states.into_iter().collect::<Vec<_>>().join(" ")
}

/// Whether a part is in a toolbar or a named control that is itself only a part of the member.
/// Those are known by their names, and a new set of icons says nothing about what holds them.
fn is_in_a_tool(part: Node, members: &[Node]) -> bool {
    let is_named = |it: Node| !it.label().is_empty() || it.attribute("title").is_some();
    let is_a_part = |it: Node| members.iter().all(|member| !unit(it).contains(*member));
    let mut inside = part.lineage().take_while(|it| !members.contains(it));
    inside.any(|it| it.role() == "toolbar" || (Kind::of(it) == Kind::Button && is_named(it) && is_a_part(it)))
}

/// Classes and other names of icons are left out, since they may be renamed.
pub fn picture(members: &[Node], with_tools: bool) -> String {
    let mut strokes = Vec::new();
    for part in parts(members).filter(|it| with_tools || !is_in_a_tool(*it, members)) {
        let drawn = part.attributes().filter(|(name, _)| !name.ends_with("icon"));
        for (name, value) in drawn.filter_map(|(name, value)| Some((name, drawing(name, value, part)?))) {
            // A bundler puts a new hash into a file's name on each build.
            let is_hash =
                |it: &&str| name == "src" && !value.starts_with('‹') && it.len() > 5 && looks_generated(it);
            strokes.extend(value.split(['.', '-', '_']).filter(|it| !is_hash(it)));
        }
        if matches!(part.tag(), "line" | "rect" | "circle" | "ellipse") {
            strokes.push(part.tag());
            strokes.extend(["x1", "y1", "x2", "y2", "r"].into_iter().filter_map(|name| part.attribute(name)));
        }
    }
    let digest = Key::of(Facet::Icon, &strokes.join(" ")).short();
    digest
        .iter()
        .filter(|_| !strokes.is_empty())
        .map(|letter| char::from(*letter).to_ascii_lowercase())
        .collect()
}

pub fn link(members: &[Node]) -> String {
    let around = members.iter().take(1).flat_map(|it| it.ancestors().take(3));
    let links = around.chain(parts(members)).filter(|it| it.tag() == "a");
    links
        .filter_map(|it| it.attribute("href"))
        .map(destination)
        .collect::<Vec<_>>()
        .join(" ")
        .trim()
        .to_owned()
}
