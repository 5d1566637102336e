//! How one program is compiled. Each error that the student's own compiler may not have given changes it a little.

use std::sync::LazyLock;

use regex::{Captures, Regex, Replacer};

use super::dialect::Dialect;
use super::headers;
use super::sources::{GENERATED, Prepared};
use crate::runtime::toolchain::Sources;
use crate::runtime::{BuildError, BuildErrorKind};
use crate::syntax::{Node, Tree};
use crate::text::pattern;
use crate::types::File;

const LENIENT: [&str; 4] = ["-fms-extensions", "-Wno-narrowing", "-Wno-return-type", "-Wno-return-mismatch"];
const MAY_WANT_A_VARIABLE: [&str; 3] = ["non-const lvalue reference", "no matching function", "no matching member"];
const AS_STATED: &[&[&str]] = &[&[]];

static UNDEFINED: LazyLock<Regex> = pattern!(r"^undefined .*?[`: ](?:\w+::)*~?([A-Za-z]\w*)(?:['(<\[]|$)");
static UNKNOWN_NAME: LazyLock<Regex> = pattern!(
    r"declared|is not a member|does not name|incomplete type|no matching function|no (?:member|template|type) named|unknown type|^undefined|undefined template"
);
/// What follows these words is the compiler's guess, and not the student's name.
static GUESS: LazyLock<Regex> = pattern!(r"; did you mean.*");
static WORD: LazyLock<Regex> = pattern!(r"[A-Za-z_][A-Za-z0-9_]*");
static VOID_MAIN: LazyLock<Regex> = pattern!(r"\bvoid(\s+)(?:main|_tmain)(\s*)\(([^()]*)\)(\s*\{)");
static UNTYPED_MAIN: LazyLock<Regex> = pattern!(r"((?:\A|[;}>]|\*/)\s*(?://.*\s*)*)main\s*\(");
/// What Visual Studio or an older compiler lets pass.
static TOLERATED: LazyLock<Regex> =
    pattern!(r"^extra qualification|^return-statement with|narrow|should (?:not )?return a value|^non-void function");
/// Visual Studio's own spellings: a word of the error that each causes, its pattern, and the standard spelling.
static RESPELLINGS: [(&str, LazyLock<Regex>, &str); 3] = [
    ("exception", pattern!(r"\b(throw\s+(?:new\s+)?)(?:std::)?exception(\s*\(\s*[^\s)])"), "${1}std::runtime_error$2"),
    ("expected", pattern!(r"\btypename([ \t]+)const\b"), "const${1}typename"),
    ("each", pattern!(r"\bfor[ \t]+each([ \t]*\([^()\n]*?)\bin\b"), "for$1:"),
];
static WINDOWS: LazyLock<Regex> = pattern!(r#"(?i)#\s*include\s*[<"]windows\.h"#);

pub struct Recipe {
    pub files: Vec<File>,
    /// Those that are named to the compiler.
    pub paths: Vec<String>,
    /// The flags that the repairs need.
    pub flags: Vec<String>,
    /// What was done to make it build, in sentences.
    pub repairs: Vec<String>,
    /// The one in use comes last.
    standards: Vec<&'static [&'static str]>,
    is_cpp: bool,
}

impl Recipe {
    /// `is_standard_stated` says whether the rubric's flags choose one.
    pub fn new(dialect: &Dialect, Prepared { files, paths }: Prepared, is_standard_stated: bool) -> Recipe {
        let mut standards = if is_standard_stated { AS_STATED } else { dialect.standards }.to_vec();
        if !files.iter().filter_map(text_of).any(|text| dialect.needs_second_standard.is_match(text)) {
            standards.reverse();
        }
        Recipe { files, paths, flags: Vec::new(), repairs: Vec::new(), standards, is_cpp: dialect.is_cpp }
    }

    pub fn standard(&self) -> &'static [&'static str] {
        self.standards.last().copied().unwrap_or_default()
    }

    /// Gives false if there is nothing more to try.
    pub fn mend(&mut self, error: &BuildError, sources: Sources) -> bool {
        match error.why {
            BuildErrorKind::NotInstalled => self.stand_in_for(&error.message),
            BuildErrorKind::Linking => self.link_spare_file(error, sources) || self.declare(error),
            BuildErrorKind::Error => {
                self.declare(error) || self.mend_main(error) || self.tolerate(error) || self.try_next_standard()
            }
            _ => false,
        }
    }

    /// An error that no repair has mended, with the reason why it may not be the student's.
    pub fn explained(&self, mut error: BuildError) -> BuildError {
        let may_be_windows = UNKNOWN_NAME.is_match(&error.message) || error.message.starts_with("#error");
        if may_be_windows && !cfg!(windows) && self.files.iter().filter_map(text_of).any(|text| WINDOWS.is_match(text))
        {
            error.message += " (it includes windows.h, of which only the usual console functions are here)";
        }
        error
    }

    fn stand_in_for(&mut self, header: &str) -> bool {
        let Some(text) = headers::stand_in(header).filter(|text| self.add_header(header, text)) else { return false };
        for (name, shared) in headers::SHARED.into_iter().filter(|(name, _)| text.contains(name)) {
            self.add_header(name, shared);
        }
        self.repairs.push(format!("There is no {header} here, so a stand-in was used."));
        true
    }

    /// Gives false if it is there already.
    fn add_header(&mut self, name: &str, text: &str) -> bool {
        let (folder, path) = (format!("-idirafter./{GENERATED}headers"), format!("{GENERATED}headers/{name}"));
        let is_new = self.files.iter().all(|file| file.path != path);
        self.add_flag(folder);
        self.files.extend(is_new.then(|| File { path, bytes: text.into() }));
        is_new
    }

    /// Gives false if it is there already.
    fn add_flag(&mut self, flag: String) -> bool {
        let is_new = !self.flags.contains(&flag);
        self.flags.extend(is_new.then_some(flag));
        is_new
    }

    /// Includes the header that has a name which the error misses.
    fn declare(&mut self, error: &BuildError) -> bool {
        let message = if UNKNOWN_NAME.is_match(&error.message) { GUESS.replace(&error.message, "") } else { "".into() };
        // The words of the message itself are outside its quotes.
        let quoted = message.split(['‘', '’', '\'', '`']).skip(1).step_by(2);
        for name in quoted.flat_map(|quoted| WORD.find_iter(quoted)).map(|name| name.as_str()) {
            if let Some((header, text)) = headers::microsofts(name, self.is_cpp)
                && self.add_header(header, text)
            {
                self.add_flag(format!("-include{header}"));
                self.repairs.push(format!("{name} is in Microsoft's library alone, so a stand-in was used."));
                return true;
            } else if let Some(header) = headers::declaring(name, self.is_cpp)
                && self.add_flag(format!("-include{header}"))
            {
                self.repairs.push(format!("It uses {name} without including <{header}>, so that was added."));
                return true;
            }
        }
        false
    }

    fn mend_main(&mut self, error: &BuildError) -> bool {
        let called = |found: &Captures| {
            let (parameters, line) = (&found[3], found[3].replace('\n', " "));
            let arguments = if matches!(parameters.trim(), "" | "void") { "" } else { "mg_count, mg_words" };
            format!(
                "void mg_main({line}); int main(int mg_count, char **mg_words) {{ mg_main({arguments}); return 0; }} \
                 void{}mg_main{}({parameters}){}",
                &found[1], &found[2], &found[4]
            )
        };
        let is_mended = match &error.message {
            message if message.contains("must return") => self.replace(&VOID_MAIN, called),
            message if message.contains("type specifier") || message.contains("with no type") => {
                self.replace(&UNTYPED_MAIN, "${1}int main(")
            }
            _ => false,
        };
        self.repairs.extend(is_mended.then(|| "Its main should return an int, and was built as if it did.".into()));
        is_mended
    }

    fn tolerate(&mut self, error: &BuildError) -> bool {
        let mut respellings = RESPELLINGS.iter().filter(|(word, ..)| error.message.contains(word));
        let mut is_mended = respellings.any(|(_, old, new)| self.replace(old, *new));
        is_mended = is_mended
            || MAY_WANT_A_VARIABLE.iter().any(|words| error.message.contains(words)) && self.name_temporaries(error);
        if !is_mended && TOLERATED.is_match(&error.message) && self.add_flag("-fpermissive".into()) {
            self.flags.extend(LENIENT.map(String::from));
            is_mended = true;
        }
        let place = error.at.as_ref().map_or("A line".into(), |at| format!("Line {} of {}", at.line, at.file));
        self.repairs.extend(is_mended.then(|| format!("{place} is not standard, and was built all the same.")));
        is_mended
    }

    /// Visual Studio lets a call's result be passed where a variable is wanted. This makes each one on the line a variable.
    fn name_temporaries(&mut self, error: &BuildError) -> bool {
        let Some(at) = &error.at else { return false };
        let Some(file) = self.files.iter_mut().find(|file| file.path == at.file) else { return false };
        let Some((language, text)) = file.source() else { return false };
        // A file whose main was set aside begins with a few lines that do not count.
        let own_line = at.line + text.lines().take(3).position(|line| line == "#line 1").map_or(0, |place| place + 1);
        let is_temporary = |node: &Node| {
            let is_argument = node.kind() == "call_expression" && node.parent().kind() == "argument_list";
            is_argument
                && node.line() == own_line
                && ![node.text(), node.parent().parent().text()].iter().any(|call| call.starts_with("mg_"))
        };
        let tree = Tree::of(language.grammar(), text);
        let around = |node: Node| [(node.bytes().start, "mg_named("), (node.bytes().end, ")")];
        let mut pieces: Vec<(usize, &str)> = tree.root().descendants().filter(is_temporary).flat_map(around).collect();
        pieces.sort_unstable();
        let mut named = text.to_string();
        pieces.iter().rev().for_each(|(at, piece)| named.insert_str(*at, piece));
        file.bytes = named.into();
        !pieces.is_empty()
    }

    fn try_next_standard(&mut self) -> bool {
        self.standards.len() > 1 && self.standards.pop().is_some()
    }

    /// Gives whether any source has changed.
    fn replace(&mut self, pattern: &Regex, mut new: impl Replacer) -> bool {
        let mut has_changed = false;
        for file in &mut self.files {
            if let Some(text) = text_of(file).filter(|text| pattern.is_match(text)) {
                file.bytes = pattern.replace_all(text, new.by_ref()).into_owned().into();
                has_changed = true;
            }
        }
        has_changed
    }

    /// Adds the nearest spare file that seems to define the name which the linker misses.
    fn link_spare_file(&mut self, error: &BuildError, sources: Sources) -> bool {
        let pattern = |name: &str| format!(r"(?m)^(?:[\w:<>,*& \t]*[\s*&:~])?{name}\s*(?:\([^;{{]*\{{|[=;,\[])");
        let definition = UNDEFINED.captures(&error.message).and_then(|name| Regex::new(&pattern(&name[1])).ok());
        let defines = |text: &str| {
            let mut found = definition.iter().flat_map(|definition| definition.find_iter(text));
            found.any(|found| !found.as_str().starts_with([' ', '\t']) && !found.as_str().contains("extern"))
        };
        let mut spare = sources.program.spare.iter().filter(|path| !self.paths.contains(path));
        let Some(path) = spare.find(|path| sources.work.file(path).and_then(text_of).is_some_and(defines)) else {
            return false;
        };
        self.paths.push(path.clone());
        true
    }
}

fn text_of(file: &File) -> Option<&str> {
    file.source().map(|(_, text)| text)
}
