//! ARIA roles, as in `js/page/collector/role.ts`.

use scraper::ElementRef;

use super::tree::{ancestors, has_word, input_type, tag};

const VALID: &str = "alert alertdialog application article banner blockquote button caption cell checkbox code \
    columnheader combobox complementary contentinfo definition deletion dialog directory document emphasis feed \
    figure form generic grid gridcell group heading img insertion link list listbox listitem log main mark \
    marquee math meter menu menubar menuitem menuitemcheckbox menuitemradio navigation none note option \
    paragraph presentation progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox \
    separator slider spinbutton status strong subscript superscript switch tab table tablist tabpanel term \
    textbox time timer toolbar tooltip tree treegrid treeitem";

pub fn role(element: ElementRef<'_>) -> &str {
    explicit(element).unwrap_or_else(|| implicit(element))
}

fn explicit(element: ElementRef<'_>) -> Option<&str> {
    let role = element.attr("role")?.split(' ').find(|role| has_word(VALID, role))?;
    let takes_focus = element.attr("tabindex").or(element.attr("href")).is_some()
        || has_word("button input select textarea", tag(element));
    let is_overruled = matches!(role, "none" | "presentation") && (takes_focus || is_named(element));
    (!is_overruled).then_some(role)
}

fn is_named(element: ElementRef) -> bool {
    element.attr("aria-label").or(element.attr("aria-labelledby")).is_some()
}

fn implicit(element: ElementRef<'_>) -> &str {
    let has = |name| element.attr(name).is_some();
    let is_in_section =
        || ancestors(element).any(|above| has_word("article aside main nav section", tag(above)));
    let is_in_grid = || {
        let table = ancestors(element).find(|above| tag(*above) == "table");
        table.and_then(explicit).is_some_and(|role| role.ends_with("grid"))
    };
    match tag(element) {
        same @ ("article" | "blockquote" | "button" | "caption" | "code" | "dialog" | "figure" | "main"
        | "mark" | "math" | "meter" | "option" | "search" | "strong" | "table" | "time") => same,
        "a" | "area" if has("href") => "link",
        "aside" => "complementary",
        "datalist" => "listbox",
        "dd" => "definition",
        "del" => "deletion",
        "details" | "fieldset" | "optgroup" => "group",
        "dfn" | "dt" => "term",
        "em" => "emphasis",
        "footer" if !is_in_section() => "contentinfo",
        "form" if is_named(element) => "form",
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => "heading",
        "header" if !is_in_section() => "banner",
        "hr" => "separator",
        "html" => "document",
        "img" if element.attr("alt") == Some("") && !has("title") && !is_named(element) => "presentation",
        "img" | "svg" => "img",
        "input" => of_input(element),
        "ins" => "insertion",
        "li" => "listitem",
        "menu" | "ol" | "ul" => "list",
        "nav" => "navigation",
        "output" => "status",
        "p" => "paragraph",
        "progress" => "progressbar",
        "section" if is_named(element) => "region",
        "select" if has("multiple") || element.attr("size").is_some_and(|size| size != "1") => "listbox",
        "select" => "combobox",
        "sub" => "subscript",
        "sup" => "superscript",
        "tbody" | "tfoot" | "thead" => "rowgroup",
        "td" if is_in_grid() => "gridcell",
        "td" => "cell",
        "textarea" => "textbox",
        "th" => of_header_cell(element),
        "tr" => "row",
        _ => "",
    }
}

fn of_input(input: ElementRef) -> &'static str {
    match input_type(input).unwrap_or_default().as_str() {
        "button" | "file" | "image" | "reset" | "submit" => "button",
        "checkbox" => "checkbox",
        "hidden" => "",
        "number" => "spinbutton",
        "radio" => "radio",
        "range" => "slider",
        _ if input.attr("list").is_some() => "combobox",
        "search" => "searchbox",
        _ => "textbox",
    }
}

fn of_header_cell(cell: ElementRef) -> &'static str {
    let neighbours =
        [cell.prev_siblings().find_map(ElementRef::wrap), cell.next_siblings().find_map(ElementRef::wrap)];
    let is_beside_data =
        neighbours.into_iter().flatten().any(|other| tag(other) == "td" && other.has_children());
    match cell.attr("scope") {
        Some("col" | "colgroup") => "columnheader",
        Some("row" | "rowgroup") => "rowheader",
        _ if is_beside_data => "rowheader",
        _ => "columnheader",
    }
}
