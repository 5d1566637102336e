//! Which code is the student's, and which of it a part reaches.

use crate::model::File;
use crate::rubric::Rubric;
use crate::rubric::code::{Code, Role};
use crate::runner::{self, Line};
use crate::syntax::{Graph, Id, Kind, Reach, TOP};

/// The code that one part was marked on.
pub struct Subject {
    /// The part's id.
    pub part: String,
    /// Their paths. The student's files that these import or include are read too.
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
    /// Parts that are Python functions, each with its id and the function that was found for it.
    pub fn of_functions(entry: &str, parts: Vec<(&str, Option<runner::Function>)>) -> Vec<Subject> {
        let holders = parts.iter().filter_map(|(_, function)| Some(&*function.as_ref()?.at.file));
        let files: Vec<String> = [entry].into_iter().chain(holders).map(String::from).collect();
        let root = |function: runner::Function| Root::Function {
            name: if function.scope == runner::Scope::Class { function.name } else { function.defined_as },
            at: Some(function.at),
        };
        let subject = |(part, function): (&str, Option<_>)| Subject {
            part: part.into(),
            files: files.clone(),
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
}

/// The staff's file of the same name, unless this is the one that the student was to fill in.
pub fn staff_copy<'r>(rubric: &'r Rubric, path: &str, subjects: &[&Subject]) -> Option<&'r Code> {
    let holds_work = |it: &&Subject| matches!(&it.root, Root::Function { at: Some(at), .. } if at.file == path);
    let name = path.rsplit('/').next().filter(|_| !subjects.iter().any(holds_work))?;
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

impl Work<'_> {
    pub fn everything(&self, is_sure: bool) -> Reach {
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
            let (item, is_in_file) = (program.item(id), at.is_some_and(|at| at.file == program.units[id.0].path));
            (!item.is_variable(), is_in_file, at.is_some_and(|at| at.line == item.line), item.scope == TOP)
        })
    }

    /// What running a part can lead to.
    pub fn run_by(&self, subject: &Subject) -> Reach {
        let program = self.graph.program;
        let head = self.head(subject);
        let top_level = program
            .ids()
            .filter(|&id| id.1 == TOP || (program.item(id).scope == TOP && program.item(id).is_variable()));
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
            None => top_level.chain(head).collect(),
        };
        self.graph.reach(&roots)
    }

    /// What a rule for this part covers.
    pub fn covered_by(&self, subject: &Subject) -> Reach {
        match subject.root {
            Root::Program => self.everything(true),
            Root::Function { .. } if self.head(subject).is_some() => self.run_by(subject),
            // The top level also does the other parts' work.
            _ => self.run_by(subject).into_keys().map(|id| (id, false)).collect(),
        }
    }
}
