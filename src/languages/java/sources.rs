//! The files that javac is given: the student's under the names that Java demands, and any driver.

use std::sync::LazyLock;

use regex::Regex;

use super::grammar::{GRAMMAR, public_class};
use super::junit;
use super::signature::class_of;
use crate::runtime::Supplied;
use crate::runtime::toolchain::Sources;
use crate::syntax::{Outline, Tree};
use crate::text::pattern;
use crate::types::File;

/// The class that is put round a compact source file.
const UNNAMED: &str = "Unnamed";
/// The packages of `java.base` that such a file is likely to use without an import.
const BASE_PACKAGES: &str =
    "io math nio.charset nio.file text time util util.concurrent util.function util.regex util.stream";
const ANNOTATIONS: &str = "NotNull|Nullable|NonNull|Nonnull|Contract|Unmodifiable|Range|VisibleForTesting|TestOnly";

static IMPORT: LazyLock<Regex> = pattern!(r"(?m)^[ \t]*import[ \t][\w.* \t]+;");
static BASE_MODULE: LazyLock<Regex> = pattern!(r"(?m)^[ \t]*import[ \t]+module[ \t]+java\.base[ \t]*;");
static USES_IO: LazyLock<Regex> = pattern!(r"[^\w.]IO(?:\.|::)(?:print|readln)");
static NAMES_IO: LazyLock<Regex> = pattern!(r"\bjava\.(?:lang|io)\.IO\b");
/// An import from a package whose annotations only tell an editor what to warn of.
static INERT: LazyLock<Regex> = pattern!(
    r"import\s+(?:org\.(?:jetbrains|intellij|eclipse\.jdt|jspecify|checkerframework)|javax\.annotation|com\.sun\.istack|androidx?)\.(?:\w+\.)*(\w+|\*)\s*;"
);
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
    /// The class that was put round it.
    wrapper: Option<&'static str>,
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
        let name = demanded_name(&tree, &outline).unwrap_or_else(|| file.name().replace(' ', "_"));
        Placed { path: file.path.clone(), name, text, is_staff, outline, wrapper: None }
    };
    let files = program.sources.iter().filter_map(|path| Some((work.file(path)?, work.is_staff(path))));
    let mut placed: Vec<Placed> = driver.iter().map(|driver| (driver, true)).chain(files).map(place).collect();
    let has_own_io = placed.iter().flat_map(|source| &source.outline.definitions).any(|class| class.name == "IO");
    placed.iter_mut().for_each(|source| source.spell_out(has_own_io));
    placed
}

/// A file that has a public class must be named after it.
pub fn demanded_name(tree: &Tree, outline: &Outline) -> Option<String> {
    public_class(tree, &outline.definitions).map(|class| format!("{class}.java"))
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
    /// The class that runs a suite's tests.
    pub fn runner_of(suite: &Supplied) -> Option<Placed> {
        let (class, text) = junit::used_by(&suite.text)?.runner;
        let (name, outline) = (format!("{class}.java"), Outline::of(&GRAMMAR, text));
        Some(Placed { path: name.clone(), name, text: text.into(), is_staff: true, outline, wrapper: None })
    }

    pub fn package(&self) -> Option<&str> {
        self.outline.package.as_deref()
    }

    /// Puts imports on a line that is there already.
    pub fn add_imports(&mut self, imports: &str) {
        let at = PACKAGE.find(&self.text).map_or(0, |package| package.end());
        self.text.insert_str(at, &imports.replace('\n', " "));
    }

    /// Writes what Java 25 lets a beginner leave out, so that any version builds it.
    fn spell_out(&mut self, has_own_io: bool) {
        let base: String = BASE_PACKAGES.split(' ').map(|package| format!("import java.{package}.*; ")).collect();
        let is_compact = self.outline.definitions.iter().any(|method| !method.is_class && method.inside.is_none())
            && Tree::of(&GRAMMAR, &BASE_MODULE.replace(&self.text, "")).fault.is_none();
        if is_compact {
            let after_imports = IMPORT.find_iter(&self.text).last().map_or(0, |import| import.end());
            self.text.insert_str(after_imports, &format!("{base} class {UNNAMED} {{"));
            self.text += "\n}";
            self.wrapper = Some(UNNAMED);
        }
        self.text = NAMES_IO.replace_all(&BASE_MODULE.replace(&self.text, &base), "mazegrade.IO").into_owned();
        if USES_IO.is_match(&self.text) && !has_own_io && !self.text.contains(".IO;") {
            self.add_imports("import mazegrade.IO;");
        }
    }

    /// Empties the line if it is an import and nothing else, and gives that import. Annotations that do nothing go with it.
    pub fn remove_import(&mut self, line: usize) -> Option<String> {
        let mut lines: Vec<String> = self.text.split('\n').map(String::from).collect();
        let own = lines.get_mut(line.checked_sub(1)?)?;
        // The prelude may stand before it.
        let at = own.rfind("import ").filter(|at| IMPORT.is_match(&own[*at..]) && !own[*at..].contains('{'))?;
        let import = own.split_off(at);
        self.text = lines.join("\n");
        if let Some(found) = INERT.captures(&import) {
            let names = if &found[1] == "*" { ANNOTATIONS } else { &found[1] };
            let annotation = Regex::new(&format!(r"@(?:{names})\b(?:\([^()\n]*\))?")).ok()?;
            self.text = annotation.replace_all(&self.text, "").into_owned();
        }
        Some(import.trim().trim_end_matches(';').into())
    }

    /// What the harness is told to start, if the program begins in this file.
    pub fn command(&self, sources: Sources) -> Option<Vec<String>> {
        let wrapped = |class: Option<String>| match (self.wrapper, class) {
            (Some(wrapper), Some(class)) => Some(format!("{wrapper}${class}")),
            (wrapper, class) => class.or(wrapper.map(String::from)),
        };
        let package = self.package().map_or(String::new(), |package| format!("{package}."));
        if let Some(junit) = sources.program.suite.as_ref().and_then(|suite| junit::used_by(&suite.text)) {
            let class = package + self.name.trim_end_matches(".java");
            return Some(vec!["main".into(), format!("mazegrade.{}", junit.runner.0), class]);
        }
        let Some(callee) = &sources.program.callee else {
            return Some(vec!["main".into(), wrapped(self.outline.start.as_ref()?.class.clone())?]);
        };
        let class = package + &wrapped(class_of(&self.outline.definitions, &callee.function))?;
        Some(vec!["call".into(), class, callee.function.name.clone(), callee.gives_back_arguments.to_string()])
    }
}
