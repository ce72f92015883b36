use proptest::prelude::*;

use super::*;
use crate::fuzz;

fn read_project(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Declared, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        self_heal_core::store::write_atomically(&folder.path().join(name), bytes.as_ref()).unwrap();
    }
    Declared::read(Ecosystem::Pip, &TestCommand::at(folder.path(), "pytest"))
}

fn lines(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<String> {
    let declared = read_project(files).unwrap();
    declared.sources.iter().chain(declared.needed().map(|it| &it.line)).cloned().collect()
}

fn index(address: &str) -> Origin {
    Origin::Index(vec![format!("--index-url {address}")])
}

#[test]
fn requirements_are_read_as_people_save_them() {
    let main = "\u{feff}# tools\r\n\r\nPyYAML >= 6 # config\r\n-e .\r\n--no-index\r\n-r more.txt\r\nb @ https://b.example\r\n";
    let more: Vec<u8> =
        "\u{feff}c==1 \\\r\n --hash=sha256:ab\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pyproject = b"[project]\ndependencies = ['d[x]; os_name == \"nt\"']\n[dependency-groups]\ndocs = ['e']\ntest = ['f']";
    assert_eq!(
        lines(&[("requirements.txt", main.as_bytes()), ("more.txt", &more), ("pyproject.toml", pyproject)]),
        ["--no-index", "PyYAML >= 6", "c==1   --hash=sha256:ab", "d[x]; os_name == \"nt\"", "f"]
    );
    assert_eq!(lines(&[("requirements.txt", "# tools\ra==1\rb\r")]), ["a==1", "b"]);
}

#[test]
fn a_file_that_includes_itself_ends() {
    assert_eq!(lines(&[("requirements.txt", "-r requirements.txt\n-r requirements.txt")]), [""; 0]);
}

#[test]
fn a_requirements_folder_is_read_and_its_other_files_give_versions_and_sources() {
    let files = [
        ("requirements/base.txt", "a==1"),
        ("requirements/test.txt", "b==2"),
        ("requirements/docs.txt", "--index-url https://docs.example\nc==3"),
    ];
    assert_eq!(lines(&files), ["a==1", "b==2"]);
    let declared = read_project(&files).unwrap();
    assert_eq!(declared.line(Ecosystem::Pip, "C"), Some("c==3"));
    assert_eq!(declared.origins["c"], index("https://docs.example"));
}

#[test]
fn no_spelling_of_a_private_dependency_leaves_it_to_an_index() {
    for (file, text) in [
        ("requirements.txt", "Acme_Pay[x] @ git+https://git.example/a.git@v1 ; os_name == 'posix'"),
        ("requirements.txt", "-e git+ssh://git@git.example/a.git#egg=acme_pay"),
        ("requirements.txt", "git+ssh://git@git.example/shop/acme-pay.git@feature/a"),
        ("requirements.txt", "git+https://git.example/shop/acme-pay@v1"),
        ("requirements.txt", "https://files.example/acme_pay-1.0-py3-none-any.whl"),
        ("requirements.txt", "-e ../acme-pay/"),
        ("requirements/prod.txt", "acme-pay@git+https://git.example/a"),
        (
            "pyproject.toml",
            "[project.optional-dependencies]\nbank = ['acme-pay @ git+https://git.example/a']",
        ),
        (
            "pyproject.toml",
            "[project]\ndependencies = ['acme-pay']\n[tool.uv.sources]\nacme_pay = { git = 'a' }",
        ),
        ("pyproject.toml", "[tool.uv.sources]\nacme-pay = [{ workspace = true }]"),
        ("pyproject.toml", "[tool.poetry.dependencies]\nacme-pay = { git = 'a' }"),
        (
            "pyproject.toml",
            "[tool.poetry.group.docs.dependencies]\nacme-pay = { version = '1', source = 'unlisted' }",
        ),
        ("pyproject.toml", "[project]\nname = 'acme-pay'\n[dependency-groups]\ndev = ['acme-pay[test]']"),
        ("Pipfile", "[packages]\nacme-pay = { git = 'a' }"),
        ("setup.py", "setup(install_requires=['acme-pay @ git+https://git.example/a'])"),
        ("uv.lock", "[[package]]\nname = 'acme-pay'\nversion = '1'\nsource = { git = 'a' }"),
        (
            "poetry.lock",
            "[[package]]\nname = 'acme-pay'\nversion = '1'\nsource = { type = 'git', url = 'a' }",
        ),
        ("pdm.lock", "[[package]]\nname = 'acme-pay'\nversion = '1'\ngit = 'a'"),
    ] {
        let declared = read_project(&[(file, text)]).unwrap();
        assert!(declared.kept_from_the_index(Ecosystem::Pip, "acme_pay").is_some(), "{text}");
        assert_eq!(declared.needed().count(), 0, "{text}");
    }
}

#[test]
fn a_private_index_is_the_only_one_for_its_packages() {
    let manifest = "[[tool.poetry.source]]\nname = 'own'\nurl = 'https://own.example'\npriority = 'explicit'\n\
        [tool.poetry.dependencies]\npython = '^3.9'\na = { version = '1', source = 'own' }\nb = '2'";
    assert_eq!(lines(&[("pyproject.toml", manifest)]), ["a==1", "b==2"]);
    assert_eq!(
        read_project(&[("pyproject.toml", manifest)]).unwrap().origins["a"],
        index("https://own.example")
    );
    let general = "[project]\ndependencies = ['a']\n[[tool.uv.index]]\nurl = 'https://own.example'";
    assert_eq!(lines(&[("pyproject.toml", general)]), ["--index-url https://own.example", "a"]);
}

#[test]
fn a_lock_file_pins_each_version_where_it_applies() {
    let lock = "[[package]]\nname = 'a'\nversion = '1'\nresolution-markers = [\"os_name == 'nt'\", \"os_name == 'java'\"]\n\
        source = { registry = 'https://pypi.org/simple' }\n\
        [[package]]\nname = 'b'\nversion = '2'\nsource = { registry = 'https://own.example' }";
    let declared = read_project(&[("uv.lock", lock)]).unwrap();
    let pins: Vec<&str> = declared.pins.iter().map(|(_, pin)| pin.as_str()).collect();
    assert_eq!(pins, ["a==1; (os_name == 'nt') or (os_name == 'java')", "b==2"]);
    assert_eq!(Vec::from_iter(declared.origins), [("b".into(), index("https://own.example"))]);
    assert!(declared.sources.is_empty());
}

#[test]
fn a_package_that_is_not_locked_comes_from_the_general_index() {
    let manifest = "[[tool.uv.index]]\nurl = 'https://mirror.example'";
    let lock = "[[package]]\nname = 'a'\nversion = '1'\nsource = { registry = 'https://acme.example' }\n\
        [[package]]\nname = 'b'\nversion = '2'\nsource = { registry = 'https://mirror.example' }";
    assert_eq!(
        lines(&[("pyproject.toml", manifest), ("uv.lock", lock)]),
        ["--index-url https://mirror.example"]
    );
}

#[test]
fn a_damaged_manifest_is_named() {
    assert!(
        read_project(&[("uv.lock", "<<<<<<< HEAD")]).unwrap_err().starts_with("uv.lock is not valid TOML")
    );
}

proptest! {
    #![proptest_config(fuzz::seeded())]

    #[test]
    fn no_declared_line_is_a_path_a_url_or_an_option(
        text in fuzz::text_from(&["\n", "a", " ", "==1", "@", "https://", "./", "-e", ";", "\\\n", "#", "[b]", ".zip"]),
    ) {
        let mut declared = Declared::default();
        requirements::add_text(&mut declared, &text, Path::new("."), true, &mut 0);
        requirements::add_line(&mut declared, &poetry::requirement(&text, &text.as_str().into()), true);
        for Dependency { name, line, .. } in declared.dependencies {
            prop_assert!(!line.starts_with(['-', '.']) && !line.contains(['/', '@', '\n']) && !name.is_empty());
        }
    }
}
