//! Several files read as one program.

use std::collections::{HashMap, VecDeque};

use super::grammar::{Grammar, ImportStyle};
use super::usage::{Item, Kind, TOP, Usage};

/// An item, by its unit's place and its own.
pub type Id = (usize, usize);

pub struct SourceFile<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub grammar: &'static Grammar,
}

/// One file of a program.
pub struct Unit<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub usage: Usage,
}

pub struct Program<'a> {
    pub units: Vec<Unit<'a>>,
    /// By the scope and the name. Constructors are found through their classes.
    pub(super) in_scope: HashMap<(Id, String), Vec<Id>>,
    /// By the class's name and the member's.
    pub(super) members: HashMap<(String, String), Vec<Id>>,
    /// Every class's, by name.
    pub(super) methods: HashMap<String, Vec<Id>>,
    /// Every class, and what stands at the top level of any file, by name.
    pub(super) everywhere: HashMap<String, Vec<Id>>,
    /// The units that a module's dotted name may mean.
    pub(super) modules: HashMap<String, Vec<usize>>,
}

impl<'a> Program<'a> {
    /// The files at the paths in `first`, and those among `files` that they import or include, directly or not.
    pub fn of(files: &[SourceFile<'a>], first: &[String]) -> Program<'a> {
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, file) in files.iter().enumerate() {
            file.grammar
                .imports_by
                .names_of(file.path)
                .into_iter()
                .for_each(|name| by_name.entry(name).or_default().push(place));
        }
        let mut waiting: VecDeque<usize> =
            first.iter().filter_map(|path| files.iter().position(|file| file.path == path)).collect();
        let (mut units, mut seen) = (Vec::new(), vec![false; files.len()]);
        while let Some(place) = waiting.pop_front() {
            if std::mem::replace(&mut seen[place], true) {
                continue;
            }
            let SourceFile { path, text, grammar } = files[place];
            let usage = Usage::of(grammar, text);
            for name in usage.imports.iter().flat_map(|(_, import)| grammar.imports_by.names_in(import)) {
                let is_found = |other: &&usize| {
                    let mut importers = first.iter().map(String::as_str).chain([path]);
                    grammar.imports_by != ImportStyle::Modules
                        || importers.any(|from| is_on_path(from, files[**other].path, &name))
                };
                let named = by_name.get(&name).into_iter().flatten().filter(is_found);
                waiting.extend(named.max_by_key(|&&other| nearness(path, files[other].path)));
            }
            units.push(Unit { path, text, usage });
        }
        Program::indexed(units)
    }

    fn indexed(units: Vec<Unit<'a>>) -> Program<'a> {
        let (in_scope, members, methods, everywhere, modules) = Default::default();
        let mut program = Program { units: Vec::new(), in_scope, members, methods, everywhere, modules };
        for (unit, Unit { path, usage, .. }) in units.iter().enumerate() {
            usage
                .grammar
                .imports_by
                .names_of(path)
                .into_iter()
                .for_each(|name| program.modules.entry(name).or_default().push(unit));
            for (place, item) in usage.items.iter().enumerate().skip(1) {
                let (id, name) = ((unit, place), || item.name.clone());
                match &item.class {
                    Some(class) => program.members.entry((class.clone(), name())).or_default().push(id),
                    None => program.in_scope.entry(((unit, item.scope), name())).or_default().push(id),
                }
                let is_free = item.class.is_none() && item.scope == TOP && !matches!(item.kind, Kind::Import(_));
                if is_free || item.kind == Kind::Class {
                    program.everywhere.entry(name()).or_default().push(id);
                } else if item.class.is_some() && item.is_function() {
                    program.methods.entry(name()).or_default().push(id);
                }
            }
        }
        Program { units, ..program }
    }

    pub fn item(&self, (unit, place): Id) -> &Item {
        &self.units[unit].usage.items[place]
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        let units = self.units.iter().enumerate();
        units.flat_map(|(unit, Unit { usage, .. })| (0..usage.items.len()).map(move |place| (unit, place)))
    }

    /// The function or class that it is known in.
    pub fn scope(&self, id: Id) -> Id {
        (id.0, self.item(id).scope)
    }

    /// The unit that `from` means by a module's dotted name.
    pub(super) fn module(&self, from: usize, name: &str) -> Option<usize> {
        let named = self.modules.get(name)?.iter().copied().filter(|&unit| unit != from);
        named.max_by_key(|&unit| nearness(self.units[from].path, self.units[unit].path))
    }
}

/// Whether `other` would be found as `module`, from the folder of `from` or one above it. `venv/Lib/os.py` is no
/// module of the student's.
fn is_on_path(from: &str, other: &str, module: &str) -> bool {
    let steps = module.split('.').count() + usize::from(other.ends_with("/__init__.py"));
    let folders: Vec<&str> = other.split('/').collect();
    from.split('/').collect::<Vec<_>>().starts_with(&folders[..folders.len().saturating_sub(steps)])
}

/// Greater for a file that shares more folders with `from`, and then for one that is less deep.
fn nearness(from: &str, other: &str) -> impl Ord + use<> {
    let shared = from.split('/').zip(other.split('/')).take_while(|(one, two)| one == two).count();
    (shared, std::cmp::Reverse(other.matches('/').count()))
}
