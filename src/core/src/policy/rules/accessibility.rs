//! A test that finds an element by role or label also checks that it has one.

use super::{Objection, Pairing};
use crate::fingerprint::Kind;
use crate::policy::selected_by::{Demand, demands};
use crate::snapshot::Flags;

/// Assistive technology can no longer find it either.
pub fn role_lost(pairing: &Pairing) -> Option<Objection> {
    let node = pairing.contender.node;
    let is_other_control = !pairing.is_version_1()
        && Kind::of(node) == pairing.recorded().kind
        && Kind::of(node) == Kind::Button;
    let has_role = |role: &str| node.role() == role || (is_other_control && !node.role().is_empty());
    let is_lost = |role: &str| {
        role == pairing.recorded().role
            && (!has_role(role) || (node.is(Flags::ARIA_HIDDEN) && node.is_visible()))
    };
    demands(&pairing.look_up().chain).into_iter().find_map(|demand| match demand {
        Demand::Role(role) if is_lost(&role) => {
            let detail = format!(
                "{} has lost the role \"{role}\", which is an accessibility bug",
                pairing.candidate().description()
            );
            Some(Objection::refuse("role-lost", detail))
        }
        _ => None,
    })
}

/// A screen reader has nothing to call it. A placeholder is no label.
pub fn name_lost(pairing: &Pairing) -> Option<Objection> {
    let (node, chain) = (pairing.contender.node, &pairing.look_up().chain);
    let by_label =
        matches!(chain.0.iter().rfind(|link| link.selects()), Some(crate::locator::Link::Label { .. }));
    let is_nameless = if by_label { node.label().is_empty() } else { node.name().is_empty() };
    let detail = || {
        format!(
            "{} has no label or accessible name any more, which is an accessibility bug",
            pairing.recorded().description()
        )
    };
    (is_nameless && pairing.recorded().caption().is_some() && demands(chain).contains(&Demand::Name)).then(
        || {
            Objection::refuse("name-lost", detail())
                .explaining_absence(pairing.is_backed_by(&["id", "test-id", "attribute"], 0.5))
        },
    )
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
