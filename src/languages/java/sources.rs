//! The files that javac is given: the student's under the names that Java demands, and any driver.

use std::sync::LazyLock;

use regex::Regex;

use super::grammar::{GRAMMAR, public_class};
use super::signature::class_of;
use crate::runtime::toolchain::Sources;
use crate::syntax::{Outline, Tree};
use crate::text::pattern;
use crate::types::File;

/// The harness's class that makes a call.
const CALLER: &str = "mazegrade.Call";

static PACKAGE: LazyLock<Regex> = pattern!(r"(?m)^[ \t]*package[ \t]+[\w.]+[ \t]*;");
static DRIVERS_CALL: LazyLock<Regex> = pattern!(r"(^|[^\w.:])(visit|showMaze)\(");

/// A source under the name that Java demands, which an upload may have changed.
pub struct Placed {
    /// Where the student or the staff have it.
    pub path: String,
    pub name: String,
    pub text: String,
    pub is_staff: bool,
    outline: Outline,
}

/// The one that the program begins in comes first.
pub fn placed(Sources { program, work }: Sources) -> Vec<Placed> {
    let driver = program.callee.as_ref().and_then(|callee| callee.driver.as_ref()).map(|driver| File {
        path: driver.name.clone(),
        bytes: DRIVERS_CALL.replace_all(&driver.text, "${1}mazegrade.Watch.$2(").into_owned().into(),
    });
    let place = |(file, is_staff): (&File, bool)| {
        let text = String::from_utf8_lossy(&file.bytes).into_owned();
        let tree = Tree::of(&GRAMMAR, &text);
        let outline = Outline::read(&GRAMMAR, &tree);
        let named_for_class = public_class(&tree, &outline.definitions).map(|class| format!("{class}.java"));
        let name = named_for_class.unwrap_or_else(|| file.name().replace(' ', "_"));
        Placed { path: file.path.clone(), name, text, is_staff, outline }
    };
    let files = program.sources.iter().filter_map(|path| Some((work.file(path)?, work.is_staff(path))));
    driver.iter().map(|driver| (driver, true)).chain(files).map(place).collect()
}

/// An editor puts new classes in a package, where the staff's code in none could not see them.
pub fn leave_package(placed: &mut [Placed]) {
    let Some(Placed { is_staff: true, outline: Outline { package: None, .. }, text, .. }) = placed.first() else {
        return;
    };
    let mut packages = placed.iter().filter_map(|source| source.outline.package.as_ref());
    let is_unknown = |package: &String| !text.contains(&format!("import {package}."));
    if packages.next().is_some_and(|first| is_unknown(first) && packages.all(|other| other == first)) {
        placed.iter_mut().for_each(|source| source.text = PACKAGE.replace(&source.text, "").into_owned());
    }
}

impl Placed {
    /// Puts the prelude's imports on a line that is there already.
    pub fn add_prelude(&mut self, prelude: &str) {
        let at = PACKAGE.find(&self.text).map_or(0, |package| package.end());
        self.text.insert_str(at, &prelude.replace('\n', " "));
    }

    /// Empties the line, and gives true, if it is an import and nothing else.
    pub fn remove_import(&mut self, line: usize) -> bool {
        let mut lines: Vec<&str> = self.text.split('\n').collect();
        let is_import = |text: &&mut &str| text.trim().starts_with("import ") && text.matches(';').count() == 1;
        let Some(import) = lines.get_mut(line.saturating_sub(1)).filter(is_import) else { return false };
        *import = "";
        self.text = lines.join("\n");
        true
    }

    /// What the virtual machine is told to run, if the program begins in this file.
    pub fn command(&self, sources: Sources) -> Option<Vec<String>> {
        let Some(callee) = &sources.program.callee else {
            return Some(vec![self.outline.start.as_ref()?.class.clone()?]);
        };
        let package = self.outline.package.as_ref().map_or(String::new(), |package| format!("{package}."));
        let class = package + &class_of(&self.outline.definitions, &callee.function)?;
        Some(vec![CALLER.into(), class, callee.function.name.clone()])
    }
}
