//! What one file names, and what it uses where. `links` joins these up across files.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use super::elements::{Binding, Construct, Definition, Home, Import, LONGEST_PATH};
use super::grammar::{Grammar, ImportStyle};
use super::mentions::{self, Mention};
use super::outline::Outline;
use super::tree::{Lexeme, Node, Tree};

/// The place in `items` of the file itself, which holds its top-level code.
pub const TOP: usize = 0;

pub struct Usage {
    pub grammar: &'static Grammar,
    /// The line of the first syntax error.
    pub fault: Option<usize>,
    pub package: Option<String>,
    /// Each comes after those that it is inside.
    pub items: Vec<Item>,
    /// These three are each with the place of the item that they stand in.
    pub imports: Vec<(usize, Import)>,
    pub mentions: Vec<(usize, Mention)>,
    pub uses: Vec<(usize, Use)>,
}

/// Something that a name can stand for.
pub struct Item {
    pub name: String,
    pub line: usize,
    pub kind: Kind,
    /// The function, class or file in which the name is known.
    pub scope: usize,
    /// The class that it is a member of.
    pub class: Option<String>,
    bytes: Range<usize>,
}

#[derive(PartialEq)]
pub enum Kind {
    File,
    /// A macro and a lambda with a name are functions too.
    Function {
        arguments: RangeInclusive<usize>,
        is_stub: bool,
    },
    Class,
    /// With the names in its type, and the dotted name that it is set to.
    Variable {
        types: Vec<String>,
        alias: Vec<String>,
    },
    /// With its place in `imports`.
    Import(usize),
}

pub struct Use {
    pub construct: Construct,
    /// Such as "a do-while loop".
    pub what: String,
    pub line: usize,
}

impl Usage {
    pub fn of(grammar: &'static Grammar, text: &str) -> Usage {
        let tree = Tree::of(grammar, text);
        let Outline { definitions, package, .. } = Outline::read(grammar, &tree);
        let (items, imports, mentions, uses) = Default::default();
        let usage = Usage { grammar, fault: tree.fault, package, items, imports, mentions, uses };
        let mut reader = Reader { usage, open: vec![TOP], owners: vec![(0, TOP)], declared: HashSet::new() };
        reader.usage.items.push(Item::new("", 1, Kind::File, 0..usize::MAX));
        let mut definitions = definitions.iter().peekable();
        for node in tree.root().descendants() {
            reader.close_before(node.bytes().start);
            while let Some(definition) = definitions.next_if(|definition| definition.bytes.start <= node.bytes().start)
            {
                reader.define(&tree, definition);
            }
            reader.read(&tree, node);
        }
        reader.close_before(text.len());
        let Reader { mut usage, owners, declared, .. } = reader;
        let owner = |at| owners[owners.partition_point(|owner| owner.0 <= at) - 1].1;
        usage
            .mentions
            .extend(mentions::read(grammar, &tree, &declared).into_iter().map(|mention| (owner(mention.at), mention)));
        usage
    }
}

impl Item {
    fn new(name: &str, line: usize, kind: Kind, bytes: Range<usize>) -> Item {
        Item { name: name.into(), line, kind, scope: TOP, class: None, bytes }
    }

    pub fn is_function(&self) -> bool {
        matches!(self.kind, Kind::Function { .. })
    }

    pub fn is_variable(&self) -> bool {
        matches!(self.kind, Kind::Variable { .. })
    }

    pub fn is_constructor(&self) -> bool {
        self.is_function() && self.class.as_ref().is_some_and(|class| *class == self.name || self.name == "__init__")
    }
}

struct Reader {
    usage: Usage,
    /// The items that the node being read is inside.
    open: Vec<usize>,
    /// From each of these bytes on, the innermost item.
    owners: Vec<(usize, usize)>,
    /// The first bytes of the names that are given, and not used.
    declared: HashSet<usize>,
}

impl Reader {
    fn innermost(&self) -> usize {
        self.open.last().copied().unwrap_or(TOP)
    }

    fn scope(&self) -> usize {
        let innermost = &self.usage.items[self.innermost()];
        if innermost.is_variable() { innermost.scope } else { self.innermost() }
    }

    fn close_before(&mut self, at: usize) {
        while let Some(closed) = self.open.pop_if(|item| self.usage.items[*item].bytes.end <= at) {
            self.owners.push((self.usage.items[closed].bytes.end, self.innermost()));
        }
    }

    fn add(&mut self, item: Item) -> usize {
        let (scope, place) = (self.scope(), self.usage.items.len());
        let around = &self.usage.items[scope];
        let class = item.class.clone().or_else(|| (around.kind == Kind::Class).then(|| around.name.clone()));
        if !item.bytes.is_empty() {
            self.open.push(place);
            self.owners.push((item.bytes.start, place));
        }
        self.usage.items.push(Item { scope, class, ..item });
        place
    }

    fn note(&mut self, construct: Construct, what: impl Into<String>, line: usize) {
        self.usage.uses.push((self.innermost(), Use { construct, what: what.into(), line }));
    }

    fn define(&mut self, tree: &Tree, definition: &Definition) {
        let Definition { name, line, is_stub, name_at, .. } = definition;
        let kind = match definition.is_class {
            true => Kind::Class,
            false => Kind::Function {
                arguments: arguments(self.usage.grammar, tree, *name_at..definition.bytes.end),
                is_stub: *is_stub,
            },
        };
        self.declared.insert(*name_at);
        self.add(Item { class: definition.class.clone(), ..Item::new(name, *line, kind, definition.bytes.clone()) });
    }

    fn read(&mut self, tree: &Tree, node: Node) {
        let grammar = self.usage.grammar;
        if let Some((construct, what)) = (grammar.construct)(node) {
            self.note(construct, what, node.line());
        }
        for import in (grammar.imports)(node) {
            let module =
                if grammar.imports_by == ImportStyle::Modules { import.module.split('.').next() } else { None };
            if let Some(name) = import.alias.as_deref().or(import.member.as_deref()).or(module) {
                self.add(Item::new(name, import.line, Kind::Import(self.usage.imports.len()), 0..0));
            }
            self.usage.imports.push((self.innermost(), import));
        }
        let unannounced = (grammar.unannounced_import)(node);
        self.usage.imports.extend(unannounced.map(|import| (self.open.last().copied().unwrap_or(TOP), import)));
        if matches!(node.kind(), "preproc_def" | "preproc_function_def") {
            self.read_macro(node);
        } else if node.kind().ends_with("identifier")
            && node.is(Lexeme::Name)
            && let Some(binding) = (grammar.binding)(node)
            && self.declared.insert(node.bytes().start)
        {
            self.bind(tree, node, &binding);
        }
    }

    fn bind(&mut self, tree: &Tree, name: Node, binding: &Binding) {
        let scope = &self.usage.items[self.scope()];
        let (is_local, is_member) = (scope.is_function(), scope.kind == Kind::Class);
        match binding.home {
            Home::Function if is_local => {}
            Home::Class if is_member => {}
            Home::Anywhere => {}
            _ => return,
        }
        let whole = name.bytes().start..binding.value.unwrap_or(name).bytes().end;
        if binding.value.is_some_and(|value| value.kind().starts_with("lambda")) {
            let kind = Kind::Function { arguments: 0..=usize::MAX, is_stub: false };
            self.add(Item::new(name.text(), name.line(), kind, whole));
            return;
        }
        let names = |node: Option<Node>| -> Vec<String> {
            let tokens = node.into_iter().flat_map(|node| tree.tokens_in(node.bytes())).take(LONGEST_PATH);
            tokens.filter(|token| !token.is(Lexeme::Mark)).map(|token| token.text().into()).collect()
        };
        let is_path = |value: &Node| {
            let mut tokens = tree.tokens_in(value.bytes());
            self.usage.grammar.is_dynamic && tokens.all(|token| token.is(Lexeme::Name) || token.text() == ".")
        };
        let kind = Kind::Variable { types: names(binding.typed), alias: names(binding.value.filter(is_path)) };
        // What sets a local variable is the function's own work.
        self.add(Item::new(name.text(), name.line(), kind, if is_local { 0..0 } else { whole }));
        if binding.is_shared && !is_local {
            self.note(Construct::Global, format!("the global variable {}", name.text()), name.line());
        }
    }

    /// The parser leaves a macro's body as one token.
    fn read_macro(&mut self, definition: Node) {
        let (Some(name), Some(body)) = (definition.field("name"), definition.field("value")) else { return };
        let (line, kind) = (name.line(), Kind::Function { arguments: 0..=usize::MAX, is_stub: false });
        self.declared.insert(name.bytes().start);
        let place = self.add(Item::new(name.text(), line, kind, definition.bytes()));
        let body = Tree::of(self.usage.grammar, body.text());
        let words: Vec<&str> = body.tokens().map(Node::text).collect();
        for (at, word) in words.iter().enumerate() {
            match *word {
                "for" => self.note(Construct::For, "a for loop", line),
                "while" if !words[at + 1..].starts_with(&["(", "0", ")"]) => {
                    self.note(Construct::While, "a while loop", line);
                }
                _ => {}
            }
        }
        // A macro that names itself is not expanded again.
        let others = mentions::read(self.usage.grammar, &body, &HashSet::new())
            .into_iter()
            .filter(|mention| mention.path != [name.text()]);
        self.usage.mentions.extend(others.map(|mention| (place, Mention { line, ..mention })));
    }
}

/// How many a function takes, which tells overloads apart. `bytes` begin at its name.
fn arguments(grammar: &Grammar, tree: &Tree, bytes: Range<usize>) -> RangeInclusive<usize> {
    let bracket = tree.tokens_in(bytes).take(LONGEST_PATH).find(|token| token.text() == "(");
    let (Some(list), true) = (bracket.map(Node::parent), grammar.has_overloads) else {
        return 0..=usize::MAX;
    };
    let count = |is_counted: fn(&str) -> bool| {
        list.children().filter(|item| is_counted(item.kind()) && item.text() != "void").count()
    };
    let fewest = count(|kind| matches!(kind, "parameter_declaration" | "formal_parameter"));
    let is_open = count(|kind| matches!(kind, "..." | "variadic_parameter_declaration" | "spread_parameter")) > 0;
    fewest..=if is_open { usize::MAX } else { fewest + count(|kind| kind == "optional_parameter_declaration") }
}
