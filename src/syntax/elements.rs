//! The things that a grammar finds in a tree: definitions, imports, variables and constructs.

use std::ops::Range;

use super::tree::Node;

/// The most steps of a dotted name that are read.
pub const LONGEST_PATH: usize = 24;

/// A function, a method or a class. A prototype is none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Definition {
    pub name: String,
    pub line: usize,
    pub is_class: bool,
    /// The class that it is a member of.
    pub class: Option<String>,
    /// The place in `definitions` of the function or class that it is written inside.
    pub inside: Option<usize>,
    /// A function whose body does nothing yet.
    pub is_stub: bool,
    pub bytes: Range<usize>,
    /// Where its name begins.
    pub name_at: usize,
}

/// One thing imported or included.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
    /// `os.path`, `java.util` or `sys/types.h`.
    pub module: String,
    /// What is taken from the module: `deque`, `List` or `*`.
    pub member: Option<String>,
    pub alias: Option<String>,
    /// A relative import, or a header in quotes.
    pub is_local: bool,
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    pub line: usize,
    /// The class to start, in a language that needs one, such as `edu.maze.Outer$Main`.
    pub class: Option<String>,
    /// False for a script that does work at its top level, with nothing that declares an entry point.
    pub is_declared: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construct {
    While,
    For,
    Class,
    Global,
    Goto,
}

/// A variable, where it gets its name.
pub struct Binding<'t> {
    pub home: Home,
    pub typed: Option<Node<'t>>,
    pub value: Option<Node<'t>>,
    /// Whether it is a global variable, unless it is inside a function.
    pub is_shared: bool,
}

/// Where a binding means anything. A prototype's parameters do not.
#[derive(PartialEq)]
pub enum Home {
    Function,
    Class,
    Anywhere,
    Nowhere,
}

impl Definition {
    pub(super) fn new(name: Node, is_class: bool, bytes: Range<usize>) -> Definition {
        // C++ names the class of a method that is defined outside it.
        let qualified = Some(name.parent()).filter(|parent| parent.kind() == "qualified_identifier");
        let scope = qualified.and_then(|name| name.field("scope")).map(|scope| scope.field("name").unwrap_or(scope));
        let (class, name_at) = (scope.map(|scope| scope.text().into()), name.bytes().start);
        Definition { name: name.spelling(), line: name.line(), is_class, class, bytes, name_at, ..Default::default() }
    }
}

impl Import {
    /// `a`, `b` and `c` of `from a.b import c`.
    pub fn steps(&self) -> Vec<&str> {
        let steps = self.module.split('.').chain(self.member.as_deref());
        steps.filter(|step| !matches!(*step, "" | "*")).take(LONGEST_PATH).collect()
    }
}
