//! A test that finds an element by role or label also checks that it has one.

use super::{Objection, Pairing};
use crate::fingerprint::kind::operated;
use crate::locator::parts::{Requirement, TextSource};
use crate::policy::demands::{Place, demands};
use crate::snapshot::Flags;

/// Whether the locator goes by the role that the element had.
pub(super) fn selects_by_role(pairing: &Pairing) -> bool {
    demands(&pairing.look_up().chain)
        .any(|it| it.place == Place::Own && it.role() == Some(pairing.recorded().role()))
}

/// Assistive technology can no longer find it either.
pub fn role_lost(pairing: &Pairing) -> Option<Objection> {
    let (node, role) = (operated(pairing.contender.node), pairing.recorded().role());
    let has_none =
        node.role() != role && matches!(node.role(), "" | "generic" | "paragraph" | "none" | "presentation");
    let is_lost = has_none || (node.is(Flags::ARIA_HIDDEN) && node.is_visible());
    (is_lost && selects_by_role(pairing)).then(|| {
        let candidate = pairing.candidate().description();
        Objection::refuse(
            "role-lost",
            format!("{candidate} has lost the role \"{role}\", which is an accessibility bug"),
        )
    })
}

/// A screen reader has nothing to call it. A placeholder is no label.
pub fn name_lost(pairing: &Pairing) -> Option<Objection> {
    let (node, recorded) = (pairing.contender.node, pairing.recorded());
    let mut own = demands(&pairing.look_up().chain).filter(|it| it.place == Place::Own);
    let is_nameless = own.any(|it| match it.requirement {
        Requirement::Text(TextSource::Label, _) => node.label().is_empty(),
        Requirement::Text(TextSource::Name, _) => node.name().is_empty(),
        Requirement::Attribute { name, .. } => name == "aria-label" && node.name().is_empty(),
        _ => false,
    });
    (is_nameless && recorded.caption().is_some()).then(|| {
        let what = recorded.description();
        let detail =
            format!("{what} has no label or accessible name any more, which is an accessibility bug");
        Objection::refuse("name-lost", detail).explaining_absence(pairing.contender.kept_identifier())
    })
}

#[cfg(test)]
mod tests {
    use crate::fixture::{Case, text, verdicts};
    use crate::locator::Link;

    #[test]
    fn a_lost_role_or_label_is_a_bug() {
        const SAVE: &str = "<button it id=save>Save</button>";
        const CITY: &str = "<label for=city>City</label><input it id=city name=city>";
        let role =
            || Link::Role { role: "button".into(), name: Some(text("Save")), states: Default::default() };
        let label = || Link::Label { text: text("City") };
        let cases = [
            Case::new("a role lost", SAVE, "<div id=save>Save</div>").by_link(role()).fails_by("role-lost"),
            Case::new("a role lost, by CSS", "<div it role=tab id=a>Home</div>", "<div id=a>Home</div>")
                .by("[role=tab]")
                .fails_by("role-lost"),
            Case::new("hidden from screen readers", SAVE, "<button id=save aria-hidden=true>Save</button>")
                .by_link(role())
                .fails_by("role-lost"),
            Case::new(
                "a name lost",
                "<button it id=save aria-label=Save><i class=disk></i></button>",
                "<button id=save><i class=disk></i></button>",
            )
            .by_link(role())
            .fails_by("name-lost"),
            Case::new("a label lost", CITY, "<span>City</span><input id=city placeholder=City>")
                .by_link(label())
                .filling()
                .fails_by("name-lost"),
            Case::new("a label lost, found by its name", CITY, "<span>City</span><input it id=city>")
                .by("[name=city]")
                .filling()
                .heals(),
        ];
        insta::assert_snapshot!(verdicts(cases));
    }
}
