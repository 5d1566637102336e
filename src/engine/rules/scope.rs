//! Which code is the student's, and which of it a part reaches.

use std::collections::BTreeSet;

use crate::rubric::Rubric;
use crate::rubric::code::{Code, Role};
use crate::runtime::{self, Line};
use crate::syntax::{Graph, Id, ImportStyle, Kind, Reach, TOP, Unit};
use crate::types::File;

/// The code that one part was marked on.
pub struct Subject {
    /// The part's id.
    pub part: String,
    /// Their paths, the entry's first. The files that these import or include are read too.
    pub files: Vec<String>,
    pub root: Root,
}

pub enum Root {
    /// All that is in the files.
    Program,
    /// The function or class that was really marked.
    Function { name: String, at: Option<Line> },
    /// No function was found, so any marks came from the top level of the file.
    Script,
}

impl Subject {
    /// Parts that are functions, each with its id and the function that was found for it.
    /// `built_from` gives the files of one that is compiled. All the others share one program.
    pub fn of_functions(
        entry: &str,
        parts: Vec<(&str, Option<runtime::Function>)>,
        built_from: impl Fn(&runtime::Function) -> Vec<String>,
    ) -> Vec<Subject> {
        let holders = parts.iter().filter_map(|(_, function)| Some(&*function.as_ref()?.at.file));
        let files: Vec<String> = [entry].into_iter().chain(holders).map(String::from).collect();
        let root = |function: runtime::Function| Root::Function {
            name: if function.scope == runtime::Scope::Class { function.name } else { function.defined_as },
            at: Some(function.at),
        };
        let subject = |(part, function): (&str, Option<_>)| Subject {
            part: part.into(),
            files: function.as_ref().map(&built_from).filter(|own| !own.is_empty()).unwrap_or(files.clone()),
            root: function.map_or(Root::Script, root),
        };
        parts.into_iter().map(subject).collect()
    }
}

/// One program, and the parts that it serves.
pub struct Work<'a> {
    pub graph: Graph<'a>,
    pub subjects: Vec<&'a Subject>,
    pub rubric: &'a Rubric,
    /// All that was handed in.
    pub files: &'a [File],
    /// The staff's sources that are compiled with it.
    pub staff: &'a [File],
}

/// The staff's file of the same name, unless this is the one that the student was to fill in.
fn staff_copy<'r>(rubric: &'r Rubric, path: &str, subjects: &[&Subject]) -> Option<&'r Code> {
    let holds_work =
        |subject: &&Subject| matches!(&subject.root, Root::Function { at: Some(at), .. } if at.file == path);
    if subjects.iter().any(holds_work) {
        return None;
    }
    let name = path.rsplit('/').next()?;
    rubric.programs.code.iter().find(|code| code.is_supplied() && code.file.name == name)
}

/// Without those that the staff's replace, or that are the staff's unchanged.
pub fn own_files<'f>(rubric: &Rubric, files: &'f [File], subjects: &[Subject]) -> Vec<&'f File> {
    let subjects: Vec<&Subject> = subjects.iter().collect();
    let is_staffs = |file: &File| {
        let is_same = |code: &Code| {
            file.source().is_some_and(|(_, text)| text.split_whitespace().eq(code.file.text.split_whitespace()))
        };
        staff_copy(rubric, &file.path, &subjects).is_some_and(|code| code.role == Role::Replaces || is_same(code))
    };
    files.iter().filter(|file| !is_staffs(file)).collect()
}

/// The staff's files in compiled languages, less those of which `own` has a copy.
pub fn staff_sources(rubric: &Rubric, own: &[&File]) -> Vec<File> {
    let supplied = rubric.programs.code.iter().filter(|code| code.is_supplied());
    supplied
        .map(|code| File { path: code.file.name.clone(), bytes: code.file.text.clone().into() })
        .filter(|file| file.source().is_some() && file.script().is_none())
        .filter(|file| own.iter().all(|copy| copy.name() != file.path))
        .collect()
}

impl Work<'_> {
    /// Whether the file is the staff's own, and not a student's copy of it.
    pub fn is_staff(&self, unit: usize) -> bool {
        self.staff.iter().any(|file| file.path == self.graph.program.units[unit].path)
    }

    pub fn own_units(&self) -> impl Iterator<Item = &Unit<'_>> {
        let units = self.graph.program.units.iter().enumerate();
        units.filter(|(index, _)| !self.is_staff(*index)).map(|(_, unit)| unit)
    }

    /// The student's functions and classes that the staff's code uses.
    pub fn used_by_staff(&self) -> BTreeSet<Id> {
        let program = self.graph.program;
        let mut used = BTreeSet::new();
        for (_, _, link) in self.graph.links.iter().filter(|(within, ..)| self.is_staff(within.0)) {
            used.extend(link.targets.iter().map(|(target, _)| *target).chain(link.by_way_of.iter().copied()));
        }
        // A `main` that the student tested with is set aside.
        used.retain(|&id| !self.is_staff(id.0) && !program.item(id).is_variable() && program.item(id).name != "main");
        used
    }

    /// Where the student's work on a part begins: at its head, or at the functions that the staff's `main` calls.
    pub fn starts(&self, subject: &Subject) -> Vec<Id> {
        match self.head(subject) {
            Some(head) if self.is_staff(head.0) => {
                self.used_by_staff().into_iter().filter(|&id| self.graph.program.item(id).is_function()).collect()
            }
            head => head.into_iter().collect(),
        }
    }

    /// Whether one `main` of the staff's serves several programs, and chooses among the student's functions as it runs.
    pub fn is_shared(&self, subject: &Subject) -> bool {
        let program_of = |subject: &Subject| {
            self.rubric.parts.values().find(|part| part.id == subject.part).and_then(|part| part.program.as_ref())
        };
        let programs: BTreeSet<&String> = self.subjects.iter().filter_map(|other| program_of(other)).collect();
        programs.len() > 1 && self.starts(subject).len() > 1
    }

    pub fn staff_copy(&self, unit: usize) -> Option<&Code> {
        staff_copy(self.rubric, self.graph.program.units[unit].path, &self.subjects)
    }

    fn everything(&self, is_sure: bool) -> Reach {
        self.graph.program.ids().map(|id| (id, is_sure)).collect()
    }

    /// The item that stands for a part: its function, or its program's `main`.
    pub fn head(&self, subject: &Subject) -> Option<Id> {
        let program = self.graph.program;
        let (name, at) = match &subject.root {
            Root::Function { name, at } => (&**name, at.as_ref()),
            Root::Program => ("main", None),
            Root::Script => return None,
        };
        let named = program
            .ids()
            .filter(|&id| program.item(id).name == name && !matches!(program.item(id).kind, Kind::Import(_)));
        named.max_by_key(|&id| {
            let file = at.map(|at| &at.file).or(subject.files.first());
            let (item, is_in_file) = (program.item(id), file.is_some_and(|file| file == program.units[id.0].path));
            (!item.is_variable(), is_in_file, at.is_some_and(|at| at.line == item.line), item.scope == TOP)
        })
    }

    fn is_marked(&self, unit: usize) -> bool {
        self.subjects.iter().flat_map(|subject| &subject.files).any(|path| path == self.graph.program.units[unit].path)
    }

    /// The code that is run when the marked files are loaded.
    fn top_level(&self) -> impl Iterator<Item = Id> {
        let program = self.graph.program;
        let is_top = |id: Id| id.1 == TOP || (program.item(id).scope == TOP && program.item(id).is_variable());
        program.ids().filter(move |&id| is_top(id) && self.is_marked(id.0))
    }

    /// What running a part can lead to.
    fn run_by(&self, subject: &Subject) -> Reach {
        let program = self.graph.program;
        let head = self.head(subject);
        let roots: Vec<Id> = match head.filter(|_| matches!(subject.root, Root::Function { .. })) {
            // Whoever is given a class may call any of its methods.
            Some(class) if program.item(class).kind == Kind::Class => program
                .ids()
                .filter(|&id| id == class || program.item(id).class.as_ref() == Some(&program.item(class).name))
                .collect(),
            Some(method) if program.item(program.scope(method)).kind == Kind::Class => {
                vec![method, program.scope(method)]
            }
            Some(function) => vec![function],
            None => self.top_level().chain(head).collect(),
        };
        self.graph.reach(&roots)
    }

    /// What running the files, or any of their parts, can lead to.
    fn run_at_all(&self) -> Reach {
        let mut reach = self.graph.reach(&self.top_level().collect::<Vec<_>>());
        for (id, is_sure) in self.subjects.iter().flat_map(|subject| self.run_by(subject)) {
            *reach.entry(id).or_default() |= is_sure;
        }
        reach
    }

    pub fn has_function(&self, subject: &Subject) -> bool {
        matches!(subject.root, Root::Function { .. }) && self.head(subject).is_some()
    }

    /// What a ban covers, for one part or for them all.
    pub fn covered(&self, subject: Option<&Subject>) -> Reach {
        let reach = match subject {
            Some(subject) if self.has_function(subject) => self.run_by(subject),
            // The top level also does the other parts' work.
            Some(subject) if !matches!(subject.root, Root::Program) => {
                self.run_by(subject).into_keys().map(|id| (id, false)).collect()
            }
            Some(subject) if self.is_shared(subject) => self.everything(false),
            // A module that is imported and never used is often the course's own.
            _ => {
                let marked: Vec<Id> = self.graph.program.ids().filter(|id| self.is_marked(id.0)).collect();
                let used: BTreeSet<usize> =
                    self.graph.reach(&marked).iter().filter(|reached| *reached.1).map(|reached| reached.0.0).collect();
                let is_module =
                    |unit: usize| self.graph.program.units[unit].usage.grammar.imports_by == ImportStyle::Modules;
                self.graph.program.ids().map(|id| (id, used.contains(&id.0) || !is_module(id.0))).collect()
            }
        };
        self.less_the_staffs(reach)
    }

    /// What can meet a requirement: surely so, only if it is run.
    pub fn counted(&self, subject: Option<&Subject>) -> Reach {
        let mut reach = if subject.is_some_and(|subject| self.has_function(subject)) {
            Reach::new()
        } else {
            self.everything(false)
        };
        reach.extend(subject.map_or_else(|| self.run_at_all(), |subject| self.run_by(subject)));
        self.less_the_staffs(reach)
    }

    /// Of the student's copy of a staff file, only what it adds and runs can be theirs, and even that may be an older
    /// edition's.
    fn less_the_staffs(&self, mut reach: Reach) -> Reach {
        let program = self.graph.program;
        reach.retain(|id, _| !self.is_staff(id.0));
        let copies: Vec<_> = (0..program.units.len()).map(|unit| self.staff_copy(unit)).collect();
        if copies.iter().any(Option::is_some) {
            let run = self.run_at_all();
            reach.retain(|id, is_sure| {
                let Some(code) = copies[id.0] else { return true };
                *is_sure = false;
                run.get(id) == Some(&true) && !code.file.text.contains(&program.item(*id).name)
            });
        }
        reach
    }
}
