use super::*;

/// The text of `file` after `init --write`, and the steps left to the user. A second run must change nothing.
fn set_up(dependencies: &str, beside: &[(&str, &str)], file: &str, text: &str) -> (String, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let dependencies: serde_json::Map<_, _> =
        dependencies.split(' ').map(|it| (it.into(), "1".into())).collect();
    let manifest = serde_json::json!({ "devDependencies": dependencies });
    fs::write(folder.path().join("package.json"), manifest.to_string()).unwrap();
    for (name, text) in beside {
        fs::write(folder.path().join(name), text).unwrap();
    }
    if !text.is_empty() {
        fs::write(folder.path().join(file), text).unwrap();
    }
    let planned = || {
        let package = Package::around(folder.path()).unwrap();
        plan(&package, &runners_of(&package)).unwrap()
    };
    let setup = planned();
    setup.changes.iter().for_each(|(file, it)| write(&folder.path().join(file), &it.after).unwrap());
    assert!(planned().changes.is_empty(), "a second run changes {text}");
    (fs::read_to_string(folder.path().join(file)).unwrap(), setup.by_hand)
}

const BESIDE: [(&str, &str); 3] = [
    ("ready.spec.ts", "import { test } from 'self-heal/playwright';"),
    ("shared.ts", "export * from '@shop/fixtures';"),
    ("own.ts", "export * from '@shop/fixtures';\nexport const test = mine;"),
];

/// `«old|new»` marks what changes.
fn assert_changes(dependencies: &str, cases: &[(&str, &str)]) {
    let marks = regex::Regex::new(r"«([^|]*)\|([^»]*)»").unwrap();
    for (file, marked) in cases {
        let (before, after) = (marks.replace_all(marked, "$1"), marks.replace_all(marked, "$2"));
        assert_eq!(set_up(dependencies, &BESIDE, file, &before), (after.into_owned(), Vec::new()));
    }
}

#[test]
fn playwright_specs_change_one_import() {
    assert_changes(
        "@playwright/test @shop/fixtures",
        &[
            (
                "a.spec.ts",
                "\u{feff}// é '@playwright/test'\r\nimport { test, type Page } from \"«@|self-heal/»playwright«/test|»\"\r\n",
            ),
            ("a.spec.js", "const { test: base } = require('«@playwright/test|self-heal/playwright»');"),
            ("a.spec.cjs", "const base = require('«playwright/test|self-heal/playwright»').test;"),
            ("fixtures.ts", "export { expect } from '«@playwright/test|self-heal/playwright»';"),
            ("page.ts", "import type { Page } from '@playwright/test';"),
            ("playwright.config.ts", "import { defineConfig } from '@playwright/test';"),
        ],
    );
}

#[test]
fn a_test_object_from_another_package_is_wrapped() {
    assert_changes(
        "@playwright/test @shop/fixtures",
        &[
            (
                "a.spec.ts",
                "import { test«| as plainTest» } from '@shop/fixtures/e2e';\r\nimport './b';«|\r\nimport { withHealing } \
                 from 'self-heal/playwright';\r\nconst test = withHealing(plainTest);»\r\ntest('a', ({ page }) => {});",
            ),
            (
                "a.spec.js",
                "const { test: «base|plainTest» } = require('@shop/fixtures');«|\nconst { withHealing } = \
                 require('self-heal/playwright');\nconst base = withHealing(plainTest);»\nbase.extend({});",
            ),
        ],
    );
}

#[test]
fn a_test_object_is_wrapped_under_any_name_and_through_any_export() {
    let ours = "\nimport { withHealing } from 'self-heal/playwright';";
    let wrapped = |name: &str| format!("{ours}\nconst {name} = withHealing(plainTest);");
    let uses = "\ntest('a', ({ page }) => {});";
    for marked in [
        format!(
            "import {{ localTest as «test|plainTest» }} from '@shop/fixtures';«|{}»{uses}",
            wrapped("test")
        ),
        format!("import {{ localTest as «test|plainTest» }} from './shared.js';«|{}»{uses}", wrapped("test")),
        format!("import {{ test }} from './own';{uses}"),
        format!(
            "import {{ localTest«| as plainTest», setUpTest }} from '@shop/fixtures';«|{}»\nexport {{ localTest as test }};",
            wrapped("localTest")
        ),
        format!(
            "«export|import» {{ localTest as «test|plainTest» }} from '@shop/fixtures';«|{ours}\n\
             export const test = withHealing(plainTest);»"
        ),
        format!(
            "export {{ «localTest as test, |»expect }} from '@shop/fixtures';«|{ours}\n\
             import {{ localTest as plainTest }} from '@shop/fixtures';\nexport const test = withHealing(plainTest);»"
        ),
        format!(
            "import {{ test«| as plainTest», adminTest«| as plainTest2» }} from '@shop/fixtures';«|{}\n\
             const adminTest = withHealing(plainTest2);»{uses}\nadminTest.describe('b');",
            wrapped("test")
        ),
    ] {
        assert_changes("@playwright/test @shop/fixtures", &[("a.ts", &marked)]);
    }
}

#[test]
fn a_project_in_which_no_test_would_heal_is_not_called_set_up() {
    let config = "import { defineConfig, expect } from '@playwright/test';";
    let (_, by_hand) = set_up("@playwright/test", &[], "playwright.config.ts", config);
    assert!(by_hand[0].starts_with("no spec takes `test`"), "{by_hand:?}");
}

#[test]
fn jest_gets_its_environment() {
    assert_changes(
        "jest",
        &[
            ("jest.config.json", "«|{\n  \"testEnvironment\": \"self-heal/jest\"\n}\n»"),
            (
                "jest.config.js",
                "module.exports = {\r\n\tbail: 1«|,\r\n\ttestEnvironment: 'self-heal/jest'»,\r\n};",
            ),
            (
                "jest.config.ts",
                "const c = { testEnvironment: \"«node|self-heal/jest»\" } satisfies C;\nexport default c;",
            ),
            ("jest.config.mjs", "export default defineConfig({«|testEnvironment: 'self-heal/jest'»});"),
            ("package.json", "\u{feff}{\"jest\": {\"bail\": 1«|, \"testEnvironment\": \"self-heal/jest\"»}}"),
        ],
    );
}

#[test]
fn mocha_requires_its_hooks_beside_what_it_requires_already() {
    assert_changes(
        "mocha",
        &[
            (".mocharc.json", "«|{\n  \"require\": \"self-heal/mocha\"\n}\n»"),
            (".mocharc.jsonc", "// why\n{ \"require\": «\"tsx\"|[\"tsx\", \"self-heal/mocha\"]» }"),
            (".mocharc.cjs", "module.exports = { require: ['tsx'«|, 'self-heal/mocha'»] };"),
            (".mocharc.yml", "timeout: 9000«|\nrequire: self-heal/mocha\n»"),
            (".mocharc.yml", "require:\r\n«|  - self-heal/mocha\r\n»  - tsx\r\n"),
            (".mocharc.yaml", "require: «'tsx'|['tsx', self-heal/mocha]» # why\n"),
        ],
    );
}

#[test]
#[cfg(unix)]
fn grok_test_gets_the_preload() {
    let manifest =
        r#"{"scripts": {"test": "webpack && «|NODE_OPTIONS=\"--require self-heal/register\" »grok test"}}"#;
    assert_changes("datagrok-api", &[("package.json", manifest)]);
}

#[test]
fn what_is_not_safe_to_change_is_left_to_the_user() {
    for (dependencies, file, text) in [
        ("jest", "jest.config.js", "module.exports = { testEnvironment: 'jsdom' };"),
        ("jest", "jest.config.js", "module.exports = async () => ({});"),
        ("mocha", ".mocharc.js", "module.exports = { ...shared };"),
        ("@playwright/test", "a.spec.ts", "import { test } from '@playwright/test';\ntest(("),
        ("@playwright/test playwright-bdd", "steps.ts", "const { Given } = createBdd();"),
        ("datagrok-api", "package.json", r#"{"scripts": {"test": "NODE_OPTIONS=--inspect grok test"}}"#),
    ] {
        let (after, by_hand) = set_up(dependencies, &[], file, text);
        assert_eq!(after, text);
        assert!(by_hand[0].contains(file), "{by_hand:?}");
    }
}
