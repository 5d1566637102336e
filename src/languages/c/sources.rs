//! The files that the compiler is given: the student's as their own machine would build them, and the generated call.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::dialect::{Dialect, is_compiled, is_header};
use super::signature::Declared;
use super::suite;
use crate::runtime::Callee;
use crate::runtime::toolchain::Sources;
use crate::syntax::Tree;
use crate::text::pattern;
use crate::types::{File, digest};

/// The start of the name of each file that the grader adds.
pub const GENERATED: &str = ".mazegrade-";

static INCLUDE: LazyLock<Regex> = pattern!(r#"(?m)^([ \t]*#[ \t]*include[ \t]*")([^"\n]+)""#);
static DRIVERS_CALL: LazyLock<Regex> = pattern!(r"(^|[^\w.>:])(visit|show_maze)\(");

pub struct Prepared {
    pub files: Vec<File>,
    /// Those that are named to the compiler.
    pub paths: Vec<String>,
}

/// None if no call can be generated for the program's function.
pub fn prepare(dialect: &Dialect, sources: Sources) -> Option<Prepared> {
    let Sources { program, work } = sources;
    let mut files = work.files.clone();
    let mut paths: Vec<String> =
        program.sources.iter().filter(|path| work.file(path).is_some_and(is_compiled)).cloned().collect();
    if program.callee.is_some() || work.is_staff(&program.entry) {
        let is_replaced = |file: &&mut File| {
            let is_built = program.sources.iter().chain(&program.spare).any(|path| *path == file.path);
            is_built && (program.callee.is_some() || program.suite.is_some() || !work.is_staff(&file.path))
        };
        files.iter_mut().filter(is_replaced).for_each(set_main_aside);
    }
    for suite in files.iter_mut().filter(|file| program.suite.is_some() && file.path == program.entry) {
        suite.bytes = suite::without_main(&String::from_utf8_lossy(&suite.bytes)).into();
    }
    if let Some(callee) = &program.callee {
        let driver = callee.driver.as_ref().map(|driver| File {
            path: driver.name.clone(),
            bytes: DRIVERS_CALL.replace_all(&driver.text, "${1}mg_$2(").into_owned().into(),
        });
        // A driver that includes a header of the assignment's is linked with the student's file. Any other follows it.
        let stands_alone = callee.driver.as_ref().is_some_and(|driver| INCLUDE.is_match(&driver.text));
        let own = (!stands_alone).then_some(&program.entry);
        let included = own.into_iter().chain(driver.as_ref().map(|driver| &driver.path));
        let includes: String = included.map(|path| format!("#include \"./{path}\"\n#undef main\n")).collect();
        let main = generated_main(dialect, callee, driver.as_ref().or(work.file(&program.entry))?)?;
        let path = format!("{GENERATED}call.{}", dialect.extensions[0]);
        paths.retain(|other| Some(other) != own);
        paths.insert(0, path.clone());
        files.retain(|file| driver.as_ref().is_none_or(|driver| driver.path != file.path));
        files.extend(driver);
        // The staff's flags may turn warnings into errors, and those are meant for the student's code.
        let header = format!("{GENERATED}main.h");
        files.push(File { path, bytes: format!("{includes}#include \"{header}\"\n").into() });
        files.push(File { path: header, bytes: format!("#pragma GCC system_header\n{main}").into() });
    }
    mend_includes(&mut files);
    Some(Prepared { files, paths })
}

/// The function's own file, with no call.
pub fn alone(Sources { program, work }: Sources) -> Prepared {
    let mut files = work.files.clone();
    mend_includes(&mut files);
    Prepared { files, paths: vec![program.entry.clone()] }
}

fn generated_main(dialect: &Dialect, callee: &Callee, file: &File) -> Option<String> {
    let text = String::from_utf8_lossy(&file.bytes);
    let tree = Tree::of(dialect.grammar, &text);
    let declared = Declared::all(dialect.grammar, &tree).into_iter().find(|declared| declared.is(&callee.function))?;
    (dialect.main)(&declared, callee)
}

/// Renames a `main` that the student tested with.
fn set_main_aside(file: &mut File) {
    let own = &digest([file.path.as_bytes()])[..8];
    file.bytes.splice(0..0, format!("#undef main\n#define main main_{own}\n#line 1\n").into_bytes());
}

/// Windows and macOS find a header whatever its capitals, and Windows takes a backslash for a slash. A header of the
/// staff's lies at the top, whichever folder the handout has it in. So an include that names no file, where one has that
/// name, is made to name that one.
fn mend_includes(files: &mut [File]) {
    let paths: Vec<String> = files.iter().map(|file| format!("/{}", file.path)).collect();
    let mend = |found: &Captures| {
        let (opening, written) = (&found[1], &found[2]);
        let within = format!("/{}", written.trim_start_matches(['.', '/']));
        let name = written.rsplit(['/', '\\']).next().unwrap_or_default();
        let mut names = paths.iter().filter_map(|path| path.rsplit('/').next());
        match names.find(|other| other.eq_ignore_ascii_case(name)) {
            Some(real) if !paths.iter().any(|path| path.ends_with(&within)) => format!("{opening}{real}\""),
            _ => found[0].to_string(),
        }
    };
    for file in
        files.iter_mut().filter(|file| (is_header(file) || is_compiled(file)) && !file.path.starts_with(GENERATED))
    {
        if let Ok(text) = str::from_utf8(&file.bytes) {
            file.bytes = INCLUDE.replace_all(text, mend).into_owned().into();
        }
    }
}
