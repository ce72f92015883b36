//! The fixes that need no model.

use std::time::Duration;

use super::command::{self, TestCommand};
use super::declared::{Declared, comparable};
use super::diagnosis::{Access, Ecosystem, Lack};
use super::fix::{self, Fix};
use super::local;
use crate::child::{self, Echo};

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
        Lack::Module(Ecosystem::Pip, _) | Lack::Tool(Ecosystem::Pip) if command.python().is_none() => {
            Some("The command does not show which Python it uses: start it as `python -m pytest`.".into())
        }
        Lack::Path(path, Access::Read) => Some(format!("{path} is missing input, which is never invented.")),
        Lack::Path(path, _) if fix::output_folder(lack, command).is_none() => {
            Some(format!("{path} is missing, and no new folder inside the project would change that."))
        }
        _ => None,
    }
}

/// The fixes for `lack`, most likely first.
pub fn fixes(lack: &Lack, command: &TestCommand) -> Vec<Fix> {
    let declared =
        |ecosystem| lacks_declared(ecosystem, command).then_some(Fix::InstallDeclared { ecosystem });
    match lack {
        Lack::Module(ecosystem, module) => {
            declared(*ecosystem).into_iter().chain(package_named_by(*ecosystem, module, command)).collect()
        }
        Lack::Tool(ecosystem) => declared(*ecosystem).into_iter().collect(),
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
            !is_in_node_modules(&package, command)
                && Declared::of(ecosystem, command).line(ecosystem, &package).is_none()
        }
    };
    is_absent.then_some(Fix::InstallPackage { ecosystem, package })
}

fn is_in_node_modules(package: &str, command: &TestCommand) -> bool {
    command.cwd.ancestors().any(|folder| folder.join("node_modules").join(package).exists())
}

/// Whether a declared package is not installed.
fn lacks_declared(ecosystem: Ecosystem, command: &TestCommand) -> bool {
    let packages = Declared::of(ecosystem, command).packages;
    if ecosystem == Ecosystem::Npm || packages.is_empty() {
        return packages.iter().any(|(name, _)| !is_in_node_modules(name, command));
    }
    let Some(python) = command.python() else { return false };
    let mut list = command::process(&python);
    list.args([
        "-c",
        "import importlib.metadata as m; [print(it.metadata['Name']) for it in m.distributions()]",
    ]);
    let output = child::run(&mut list, Duration::from_secs(120), Echo::Silent).map(|run| run.output);
    let installed: Vec<String> =
        output.unwrap_or_default().lines().map(|it| comparable(ecosystem, it)).collect();
    // A line with a marker may be meant for another platform.
    packages.iter().any(|(name, line)| !line.contains(';') && !installed.contains(name))
}
