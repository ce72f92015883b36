//! GitHub's CODEOWNERS file.

use std::fmt;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use regex::regex;

/// Where GitHub looks, in its order.
pub const PLACES: [&str; 3] = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"];

/// An owner whom the API can ask for a review. It takes no e-mail addresses.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    User(String),
    /// An organisation and its team.
    Team(String, String),
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::User(login) => f.write_str(login),
            Self::Team(organisation, slug) => write!(f, "{organisation}/{slug}"),
        }
    }
}

struct Rule {
    pattern: Gitignore,
    /// Unlike in a `.gitignore`, `docs/*` does not reach into the folders of `docs`.
    is_shallow: bool,
    owners: Vec<Owner>,
}

pub struct CodeOwners(Vec<Rule>);

impl CodeOwners {
    /// Skips the lines that GitHub skips: negations and character ranges.
    pub fn parse(text: &str) -> Self {
        let rule = |line: &str| {
            let line =
                regex!(r"^\s*((?:\\.|[^\s\\#!\[\]])(?:\\.|[^\s\\\[\]])*)(\s[^#]*|$)").captures(line)?;
            let owner = |word: &str| {
                let found = regex!(r"^@([A-Za-z0-9_-]+)(?:/([A-Za-z0-9_.-]+))?$").captures(word)?;
                let name = found[1].to_lowercase();
                Some(found.get(2).map_or(Owner::User(name.clone()), |team| {
                    Owner::Team(name, team.as_str().to_lowercase())
                }))
            };
            Some(Rule {
                pattern: GitignoreBuilder::new("").add_line(None, &line[1]).ok()?.build().ok()?,
                is_shallow: line[1].ends_with("/*"),
                owners: line[2].split_whitespace().filter_map(owner).collect(),
            })
        };
        Self(text.trim_start_matches('\u{feff}').split(['\n', '\r']).filter_map(rule).collect())
    }

    /// The owners of a path from the top of the repository. The last matching line decides.
    pub fn of(&self, path: &str) -> &[Owner] {
        let matches = |rule: &&Rule| match rule.is_shallow {
            true => rule.pattern.matched(path, false).is_ignore(),
            false => rule.pattern.matched_path_or_any_parents(path, false).is_ignore(),
        };
        self.0.iter().rev().find(matches).map_or(&[], |rule| &rule.owners)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fuzz;

    #[test]
    fn the_last_matching_line_decides() {
        let lines = [
            "\u{feff}* @all",
            "# e2e/ @nobody",
            "*.ts\t@Types a@example.com # @nobody",
            "/e2e/ @shop/QA @kari",
            "/e2e/drafts",
            "docs/* @writer",
            r"my\ tests/ @space",
            "!e2e/a.js @nobody",
            "e2e/[a].js @nobody",
        ];
        let owners = CodeOwners::parse(&lines.join("\r\n"));
        for (path, expected) in [
            ("a.js", "all"),
            ("lib/a.ts", "types"),
            ("e2e/a.js", "shop/qa kari"),
            ("lib/e2e/a.js", "all"),
            ("e2e/drafts/a.js", ""),
            ("docs/a.js", "writer"),
            ("docs/deep/a.js", "all"),
            ("lib/my tests/a.js", "space"),
        ] {
            assert_eq!(
                owners.of(path).iter().map(Owner::to_string).collect::<Vec<_>>().join(" "),
                expected,
                "{path}"
            );
        }
    }

    #[test]
    fn any_line_end_ends_a_line() {
        for end in ["\n", "\r\n", "\r"] {
            let owners = CodeOwners::parse(&["# owners", "* @all", "*.js @web", ""].join(end));
            assert_eq!(
                [owners.of("a.ts"), owners.of("a.js")].concat(),
                ["all", "web"].map(|it| Owner::User(it.into()))
            );
        }
    }

    proptest! {
        #![proptest_config(fuzz::seeded())]

        #[test]
        fn no_earlier_text_overrules_the_last_line(text in fuzz::text_from(&["\n", "*", "/", "\\", " @a", "#", "[", "{", "!", "**"])) {
            CodeOwners::parse(&text).of("e2e/a.js");
            let owners = CodeOwners::parse(&format!("{text}\n*.js @last"));
            prop_assert_eq!(owners.of("e2e/a.js"), [Owner::User("last".into())]);
        }
    }
}
