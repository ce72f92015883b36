//! The fixes that need no model.

use super::command::TestCommand;
use super::declared::{Declared, Dependency, Origin, comparable};
use super::diagnosis::{Access, Ecosystem, Lack};
use super::fix::{self, Fix};
use super::local;
use super::python::Environment;

/// Imports whose package has another name, or is part of Python. What bears their name is something else.
const NOT_PACKAGE_NAMES: &str = "attr Bio bs4 cairo Crypto cv2 dateutil distutils dns docx dotenv fitz gi git \
    google imp jose jwt ldap magic MySQLdb OpenSSL PIL pkg_resources pptx psycopg2 serial skimage sklearn \
    slugify tkinter usb venv win32api wx yaml zmq";

/// Why nothing may be done about `lack`, if that is so.
pub fn beyond_repair(lack: &Lack, command: &TestCommand) -> Option<String> {
    match lack {
        Lack::Module(ecosystem, module) if local::is_local(*ecosystem, module, command) => Some(format!(
            "{module} is a file of the project, not a package: restore it, or correct the import path."
        )),
        Lack::Module(Ecosystem::Pip, module) => beyond_pip(Some(module), command),
        Lack::Tool(Ecosystem::Pip) | Lack::Plugin(_) => beyond_pip(None, command),
        Lack::Path(path, Access::Read) => Some(format!("{path} is missing input, which is never invented.")),
        Lack::Path(path, _) if fix::output_folder(lack, command).is_none() => {
            Some(format!("{path} is missing, and no new folder inside the project would change that."))
        }
        _ => None,
    }
}

fn beyond_pip(module: Option<&str>, command: &TestCommand) -> Option<String> {
    if command.python().is_none() {
        return Some(
            "The command does not show which Python it uses: start it as `python -m pytest`.".into(),
        );
    }
    let reason = match Declared::read(Ecosystem::Pip, command) {
        Ok(declared) => {
            declared.kept_from_the_index(Ecosystem::Pip, &local::package_of(Ecosystem::Pip, module?))?
        }
        Err(problem) => problem,
    };
    Some(format!("Nothing was installed: {reason}."))
}

/// Why the package that bears a missing import's name is not installed on that evidence alone, if that is so.
pub fn doubt(lack: &Lack, allowed: &[String], command: &TestCommand) -> Option<String> {
    let Lack::Module(Ecosystem::Pip, module) = lack else { return None };
    let (declared, name) = (Declared::of(Ecosystem::Pip, command), comparable(Ecosystem::Pip, module));
    if declared.line(Ecosystem::Pip, module).is_some()
        || allowed.iter().any(|it| comparable(Ecosystem::Pip, it) == name)
    {
        return None;
    }
    // An import's name need not be its package's, and a second index may hold any of the packages.
    let has_two_indexes = declared.sources.iter().any(|line| line.starts_with("--extra-index-url"));
    let from_elsewhere = declared.origins.iter().filter(|(_, origin)| **origin != Origin::Project);
    let private: Vec<&String> = (from_elsewhere.map(|(name, _)| name))
        .chain(declared.needed().filter(|_| has_two_indexes).map(|it| &it.name))
        .collect();
    private.first()?;
    let environment = Environment::of(command).ok()?;
    let missing = private.into_iter().find(|name| environment.version(name).is_none())?;
    Some(format!(
        "{module} may be part of {missing}, which is not installed and has a source of its own. \
         If you do mean the public package, pass --allow {module}."
    ))
}

/// The fixes for `lack`, most likely first. `allowed` holds the packages that the user trusts.
pub fn fixes(lack: &Lack, allowed: &[String], command: &TestCommand) -> Vec<Fix> {
    let declared =
        |ecosystem| lacks_declared(ecosystem, command).then_some(Fix::InstallDeclared { ecosystem });
    match lack {
        Lack::Module(ecosystem, module) => {
            let named = package_named_by(*ecosystem, module, command)
                .filter(|_| doubt(lack, allowed, command).is_none());
            declared(*ecosystem).into_iter().chain(named).collect()
        }
        Lack::Tool(ecosystem) => declared(*ecosystem).into_iter().collect(),
        Lack::Plugin(package) => {
            let is_absent = Environment::of(command).is_ok_and(|it| it.version(package).is_none());
            let plugin = Fix::InstallPackage { ecosystem: Ecosystem::Pip, package: package.clone() };
            declared(Ecosystem::Pip).into_iter().chain(is_absent.then_some(plugin)).collect()
        }
        Lack::Browser { driver, name } => vec![Fix::InstallBrowser { driver, browser: name.clone() }],
        Lack::Path(_, Access::Write | Access::WriteInside) => {
            fix::output_folder(lack, command).map(|folder| Fix::CreateFolder { folder }).into_iter().collect()
        }
        Lack::Connection => vec![Fix::Retry],
        Lack::Path(..) | Lack::Other => Vec::new(),
    }
}

fn package_named_by(ecosystem: Ecosystem, module: &str, command: &TestCommand) -> Option<Fix> {
    let package = local::package_of(ecosystem, module);
    let is_absent = match ecosystem {
        // Python reports `a.b` only when `a` is there.
        Ecosystem::Pip => package == module && !NOT_PACKAGE_NAMES.split_whitespace().any(|it| it == module),
        Ecosystem::Npm => {
            let is_needed = |it: &Dependency| it.is_needed && it.name == package;
            !is_in_node_modules(&package, command)
                && !Declared::of(ecosystem, command).dependencies.iter().any(is_needed)
        }
    };
    is_absent.then_some(Fix::InstallPackage { ecosystem, package })
}

fn is_in_node_modules(package: &str, command: &TestCommand) -> bool {
    command.cwd.ancestors().any(|folder| folder.join("node_modules").join(package).exists())
}

/// Whether a declared package is not installed.
fn lacks_declared(ecosystem: Ecosystem, command: &TestCommand) -> bool {
    let declared = Declared::of(ecosystem, command);
    if ecosystem == Ecosystem::Npm {
        return declared.dependencies.iter().any(|it| it.is_needed && !is_in_node_modules(&it.name, command));
    }
    // A line with a marker may be meant for another platform.
    let mut needed = declared.needed().filter(|it| !it.line.contains(';')).peekable();
    needed.peek().is_some()
        && Environment::of(command)
            .is_ok_and(|environment| needed.any(|it| environment.version(&it.name).is_none()))
}
