//! Regressions that a check's selector is there to catch, alone and behind a rename of the whole page.

use regex::{Captures, regex};

use crate::fixture::Case;
use crate::verdict::Outcome;

/// A selector, the markup that it passes on, and what a bug replaces in that markup.
const CHECKS: &[(&str, &str, &str, &str)] = &[
    ("#zahlung-bestaetigt", "<p it id=zahlung-bestaetigt>Zahlung 12</p>", "bestaetigt", "offen"),
    ("[data-testid=envio-listo]", "<b it data-testid=envio-listo>Envío</b>", "listo", "listo-a-medias"),
    ("#durum-tamam", "<b it id=durum-tamam>Sipariş</b>", "durum-tamam", "durum"),
    ("#保存-成功", "<b it id=保存-成功>文件</b>", "成功", "中断"),
    (".chip--fresh", "<b it class='chip chip--fresh'>Milk</b>", "fresh", "sour"),
    (".chip--fresh", "<b it class='chip chip--fresh'>Milk</b>", " chip--fresh", ""),
    (
        ".MuiChip-colorPrimary",
        "<b it class='MuiChip-root MuiChip-colorPrimary'>Milk</b>",
        "Primary",
        "Default",
    ),
    (".ant-tag-gold", "<b it class='ant-tag ant-tag-gold'>Member</b>", "gold", "silver"),
    (".bg-lime-100", "<b it class='px-2 bg-lime-100'>Oven</b>", "lime", "rose"),
    (".opacity-100", "<b it class='px-2 opacity-100'>Oven</b>", "100", "50"),
    (".Tag-module__E0k7J2__hot", "<b it class=Tag-module__E0k7J2__hot>Oven</b>", "hot", "cold"),
    (".Tag_hot__1x2y3", "<b it class=Tag_hot__1x2y3>Oven</b>", "hot__1x2y3", "cold__9q8w7"),
    (".stars-4", "<b it class='stars stars-4' title=Rating></b>", "-4", "-1"),
    (".fa-lock", "<p>Door <i it class='fa fa-lock'></i></p>", "fa-lock", "fa-lock-open"),
    (".lucide-wifi", "<svg it class='lucide lucide-wifi'><path d='M1 1'/></svg>", "wifi", "wifi-zero"),
    ("#net use[href='#up']", "<svg id=net><use it href=#up /></svg>", "#up", "#flat"),
    (".lamp[data-state=on]", "<b it class=lamp data-state=on>Hall</b>", "=on", "=dim"),
    (".lamp[data-lit]", "<b it class=lamp data-lit>Hall</b>", " data-lit", ""),
    (".bar[data-percent='100']", "<b it class=bar data-percent=100>Upload</b>", "100", "10"),
    (
        ".step[aria-current]",
        "<ol><li class=step>Cart<li it class=step aria-current=step>Pay</ol>",
        " aria-current=step",
        "",
    ),
    (
        "sl-badge.note[variant=brand]",
        "<sl-badge it class=note variant=brand>New</sl-badge>",
        "brand",
        "neutral",
    ),
    ("img.flag[src$='se.png']", "<img it class=flag alt=Flag src=/flags/se.png>", "se.png", "dk.png"),
    ("a.next[href='/page/3']", "<a it class=next href=/page/3>Next</a>", "/3", "/2"),
    (
        "time.due[datetime='2031-05-01']",
        "<time it class=due datetime=2031-05-01>Soon</time>",
        "05-01",
        "01-05",
    ),
    ("#ticket-4821", "<article it id=ticket-4821><h2>Ticket</h2><p>Open</p></article>", "4821", "4812"),
    ("#order8841", "<article it id=order8841><h2>Order</h2><p>Open</p></article>", "8841", "8814"),
    ("[data-testid=user-ada]", "<div it data-testid=user-ada><h2>Profile</h2></div>", "ada", "bob"),
    (".dark .title", "<div class=dark><h2 it class=title>Sky</h2></div>", "dark", "dusk"),
    (
        "#picked .fruit",
        "<ul id=picked><li it class=fruit>Fig</ul><ul id=left></ul>",
        "picked><li it class=fruit>Fig</ul><ul id=left>",
        "picked></ul><ul id=left><li it class=fruit>Fig",
    ),
    (".task:has(.pin)", "<p it class=task>Call <i class=pin></i></p>", "<i class=pin></i>", ""),
    (".task:not(.late)", "<p it class=task>Call</p>", "class=task", "class='task late'"),
    (".task s", "<p class=task><s it>Call</s></p>", "<s it>Call</s>", "<span it>Call</span>"),
    (
        ".box:checked + .word",
        "<input class=box type=checkbox checked><b it class=word>Gift</b>",
        " checked",
        "",
    ),
    (
        ".seat:first-child",
        "<ul><li it class=seat>Ada<li class=seat>Bob</ul>",
        "<li it class=seat>Ada<li class=seat>Bob",
        "<li class=seat>Bob<li it class=seat>Ada",
    ),
    (
        "tr:has-text('Ada') .vip",
        "<table><tr><td>Ada<td><b it class=vip>VIP</b><tr><td>Bob<td></table>",
        "Ada<td><b it class=vip>VIP</b><tr><td>Bob<td>",
        "Ada<td><tr><td>Bob<td><b it class=vip>VIP</b>",
    ),
    (
        "//dt[.='Fee']/following-sibling::dd[@class='free']",
        "<dl><dt>Fee<dd it class=free>None</dl>",
        "free",
        "costly",
    ),
    (".sum:has-text('€12')", "<p it class=sum>€12 in all</p>", "€12", "€21"),
    (".note:text-is('Gespeichert')", "<p it class=note>Gespeichert</p>", "Gespeichert", "Gesperrt"),
    (".sent, .delivered", "<b it class=sent>Letter</b>", "sent", "bounced"),
];

/// A way to rename every id, test id and class.
type Rename = fn(&str) -> String;

const RENAMES: [(&str, Rename); 4] = [
    ("a prefix", |name| format!("acme-{name}")),
    ("capitals", |name| {
        regex!(r"(?:^|-+)(\w)").replace_all(name, |it: &Captures| it[1].to_uppercase()).into()
    }),
    ("a hash", |name| format!("{name}_7k2xq")),
    ("underscores", |name| format!("js_{}", name.replace('-', "_"))),
];

fn renamed(html: &str, rename: Rename) -> String {
    let replace = |found: &Captures| {
        let names: Vec<_> = found[2].trim_matches('\'').split_whitespace().map(rename).collect();
        format!("{}='{}'", &found[1], names.join(" "))
    };
    regex!(r"\b(id|class|data-testid)=('[^']*'|[^\s>]+)").replace_all(html, replace).into()
}

/// The outcome of checking that the selector finds something, and why.
fn outcome(selector: &str, green: &str, later: &str) -> (Outcome, String) {
    let page = |html| {
        format!("<h1>Today</h1><section><p>All in one place.</p>{html}</section><a href=/help>Help</a>")
    };
    let verdict = Case::new("", page(green), page(later)).by(selector).asserting_visible().verdict();
    (verdict.outcome(), format!("{selector} on {later}: {}", verdict.explanation))
}

#[test]
fn a_rename_heals_and_a_regression_does_not_hide_behind_it() {
    let mut wrong = Vec::new();
    for (selector, green, right, faulty) in CHECKS {
        let bug = green.replace(right, faulty);
        assert_ne!(&bug, green);
        let bugs = RENAMES.iter().map(|(_, rename)| renamed(&bug, *rename)).chain([bug.clone()]);
        let hidden =
            bugs.map(|later| outcome(selector, green, &later)).filter(|(it, _)| *it > Outcome::Propose);
        wrong.extend(hidden.map(|(_, why)| format!("hidden: {why}")));
        for (name, rename) in RENAMES {
            let (outcome, why) = outcome(selector, green, &renamed(green, rename));
            wrong.extend((outcome != Outcome::Heal).then(|| format!("{name} does not heal: {why}")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
