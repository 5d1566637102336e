//! What a name in a program stands for, as far as syntax can tell.

use super::grammar::Grammar;
use super::mentions::{Manner, Mention};
use super::program::{Id, Program};
use super::usage::{Kind, TOP};

/// Each of these bounds the work on one name.
const MOST_SCOPES: usize = 32;
const MOST_TARGETS: usize = 32;
const MOST_ALIASES: usize = 8;

/// A class of the student's own often wraps a list, and names a method after the one that it calls.
const LIBRARY_METHODS: &str = "add append at back begin clear close compareTo contains copy count empty end equals \
    erase extend find front get hashCode index insert isEmpty items iterator join keys length next offer peek poll pop \
    print println push push_back put read remove reverse set size sort toString top update values write";

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Certainty {
    /// A library's method of the same name is likelier.
    Unlikely,
    Possible,
    /// The only method of that name, on an object of unknown type.
    Likely,
    Sure,
}

#[derive(Default)]
pub struct Link {
    /// The program's own items that the whole name may stand for.
    pub targets: Vec<(Id, Certainty)>,
    /// The imports, variables and classes that lead to them.
    pub by_way_of: Vec<Id>,
    /// The name with its aliases spelled out: `random.shuffle` for `r.shuffle`.
    pub path: Vec<String>,
}

struct Search<'p> {
    program: &'p Program<'p>,
    mention: &'p Mention,
    grammar: &'static Grammar,
    link: Link,
    aliases: usize,
}

impl Program<'_> {
    pub fn link(&self, within: Id, mention: &Mention) -> Link {
        let grammar = self.units[within.0].usage.grammar;
        let mut search = Search { program: self, mention, grammar, link: Link::default(), aliases: 0 };
        search.follow(within, mention.path.clone());
        search.link
    }
}

fn listed(ids: Option<&Vec<Id>>) -> Vec<Id> {
    ids.into_iter().flatten().rev().take(MOST_TARGETS).copied().collect()
}

impl Search<'_> {
    /// Innermost first.
    fn scopes(&self, within: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(within), |&id| (id.1 != TOP).then(|| self.program.scope(id))).take(MOST_SCOPES)
    }

    fn class_around(&self, within: Id) -> Option<String> {
        self.scopes(within).find_map(|id| self.program.item(id).class.clone())
    }

    fn members(&self, class: &str, name: &str) -> Vec<Id> {
        listed(self.program.members.get(&(class.into(), name.into())))
    }

    fn follow(&mut self, within: Id, path: Vec<String>) {
        self.aliases += 1;
        self.link.path.clone_from(&path);
        if self.aliases > MOST_ALIASES {
            return;
        }
        let Some((head, rest)) = path.split_first() else { return };
        let is_own_object = head == "this" || (self.grammar.is_dynamic && matches!(&**head, "self" | "cls"));
        if let Some(class) = self.class_around(within)
            && is_own_object
            && !rest.is_empty()
        {
            return self.enter_class(&class, rest);
        }
        let found = self.look_up(within, head, rest.is_empty());
        if !found.is_empty() {
            return self.enter(&found, rest);
        }
        let is_library = self.grammar.libraries.contains(&&**head) || head.starts_with(char::is_uppercase);
        match rest.last() {
            _ if is_library && !self.grammar.is_dynamic => {}
            // After a namespace.
            Some(_) if self.mention.is_scoped && self.grammar.has_namespaces => match self.members(head, &rest[0]) {
                found if found.is_empty() => self.follow((within.0, TOP), rest.to_vec()),
                found => self.enter(&found, &rest[1..]),
            },
            Some(last) => self.any_method(last, if head == "super" { self.class_around(within) } else { None }),
            // It may be inherited.
            None if !self.grammar.is_dynamic && self.class_around(within).is_some() => self.any_method(head, None),
            None => {}
        }
    }

    /// The latest first.
    fn look_up(&self, within: Id, name: &str, is_last: bool) -> Vec<Id> {
        let program = self.program;
        let usable = |found: Vec<Id>| Some(self.of_use(found, is_last)).filter(|found| !found.is_empty());
        let in_scope = |scope: Id| usable(listed(program.in_scope.get(&(scope, name.into()))));
        let in_class = |scope: Id| {
            let item = program.item(scope);
            let class = if item.kind == Kind::Class { Some(&item.name) } else { item.class.as_ref() }?;
            (!self.grammar.is_dynamic && class != name).then(|| usable(self.members(class, name)))?
        };
        let elsewhere = || {
            if !self.grammar.is_dynamic {
                return usable(listed(program.everywhere.get(name)));
            }
            let stars = listed(program.in_scope.get(&((within.0, TOP), "*".into())));
            let mut modules =
                stars.into_iter().filter_map(|star| program.module(within.0, &self.imported(star)?.join(".")));
            modules.find_map(|unit| in_scope((unit, TOP)))
        };
        let near = self.scopes(within).find_map(|scope| in_scope(scope).or_else(|| in_class(scope)));
        near.or_else(elsewhere).unwrap_or_default()
    }

    /// Where every function is a method, a variable and a method may have one name.
    fn of_use(&self, mut found: Vec<Id>, is_last: bool) -> Vec<Id> {
        let is_method = is_last && (matches!(self.mention.manner, Manner::Called(_)) || self.mention.is_scoped);
        if self.grammar.has_only_methods {
            found.retain(|&id| {
                if is_method { !self.program.item(id).is_variable() } else { !self.program.item(id).is_function() }
            });
        }
        found
    }

    /// The dotted name that an import's item stands for.
    fn imported(&self, id: Id) -> Option<Vec<String>> {
        let Kind::Import(place) = self.program.item(id).kind else { return None };
        let import = &self.program.units[id.0].usage.imports[place].1;
        // `import a.b` gives the name `a`.
        let length = if import.alias.is_none() && import.member.is_none() { 1 } else { usize::MAX };
        Some(import.steps().into_iter().take(length).map(String::from).collect())
    }

    /// Goes on from what one name stands for, to the names after it.
    fn enter(&mut self, found: &[Id], rest: &[String]) {
        let program = self.program;
        let id = found.iter().copied().find(|&id| !program.item(id).is_variable()).unwrap_or(found[0]);
        let item = program.item(id);
        match &item.kind {
            Kind::Function { .. } | Kind::File if rest.is_empty() => self.choose_function(found),
            Kind::Function { .. } | Kind::File => self.link.by_way_of.push(id),
            Kind::Import(_) => {
                self.link.by_way_of.push(id);
                self.enter_import(id.0, [self.imported(id).unwrap_or_default(), rest.to_vec()].concat());
            }
            Kind::Class if rest.is_empty() => {
                self.link.targets.push((id, Certainty::Sure));
                let constructors =
                    self.members(&item.name, if self.grammar.is_dynamic { "__init__" } else { &item.name });
                if matches!(self.mention.manner, Manner::Called(_)) {
                    self.choose_function(&constructors);
                }
            }
            Kind::Class => {
                self.link.by_way_of.push(id);
                self.enter_class(&item.name, rest);
            }
            // Only what is set once is known.
            Kind::Variable { alias, .. } if found.len() == 1 && !alias.is_empty() && alias[0] != item.name => {
                self.follow(program.scope(id), [alias, rest].concat());
            }
            Kind::Variable { .. } if rest.is_empty() => {
                self.link.targets.extend(found.iter().map(|&id| (id, Certainty::Sure)));
            }
            Kind::Variable { types, .. } => {
                self.link.by_way_of.extend(found);
                let is_same =
                    |&id: &Id| matches!(&program.item(id).kind, Kind::Variable { types: other, .. } if other == types);
                self.enter_object(if found.iter().all(is_same) { types } else { &[] }, rest);
            }
        }
    }

    fn enter_import(&mut self, from: usize, path: Vec<String>) {
        let program = self.program;
        self.link.path.clone_from(&path);
        self.aliases += 1;
        if self.aliases <= MOST_ALIASES {
            for split in (0..path.len()).rev() {
                let found = match self.grammar.is_dynamic {
                    true => program
                        .module(from, &path[..split].join("."))
                        .and_then(|unit| program.in_scope.get(&((unit, TOP), path[split].clone()))),
                    false if self.grammar.libraries.contains(&&*path[0]) => None,
                    false => program.everywhere.get(&path[split]),
                };
                if found.is_some() {
                    return self.enter(&listed(found), &path[split + 1..]);
                }
            }
        }
    }

    fn enter_object(&mut self, types: &[String], rest: &[String]) {
        let is_class = |name: &String| {
            listed(self.program.everywhere.get(name)).iter().any(|&id| self.program.item(id).kind == Kind::Class)
        };
        let is_unknown = self.grammar.is_dynamic || types.iter().all(|name| matches!(&**name, "auto" | "var"));
        match (types, rest.last()) {
            ([class], _) if is_class(class) => self.enter_class(class, rest),
            (_, Some(last)) if is_unknown || types.iter().any(is_class) => self.any_method(last, None),
            _ => {}
        }
    }

    fn enter_class(&mut self, class: &str, rest: &[String]) {
        let (Some((name, more)), Some(last)) = (rest.split_first(), rest.last()) else { return };
        match self.of_use(self.members(class, name), more.is_empty()) {
            found if found.is_empty() => self.any_method(last, None),
            found => self.enter(&found, more),
        }
    }

    fn takes_the_arguments(&self, id: Id) -> bool {
        match (&self.program.item(id).kind, self.mention.manner) {
            (Kind::Function { arguments, .. }, Manner::Called(count)) => arguments.contains(&count),
            (kind, _) => matches!(kind, Kind::Function { .. }),
        }
    }

    /// A dynamic language keeps the latest of several definitions. The others choose by the arguments.
    fn choose_function(&mut self, found: &[Id]) {
        let most = if self.grammar.is_dynamic { 1 } else { MOST_TARGETS };
        let fitting: Vec<Id> = found.iter().copied().filter(|&id| self.takes_the_arguments(id)).take(most).collect();
        let certainty = if fitting.len() == 1 { Certainty::Sure } else { Certainty::Possible };
        self.link.targets.extend(fitting.into_iter().map(|id| (id, certainty)));
    }

    fn any_method(&mut self, name: &str, except_in: Option<String>) {
        let mut found = listed(self.program.methods.get(name));
        found.retain(|&id| self.takes_the_arguments(id) && self.program.item(id).class != except_in);
        let is_called = matches!(self.mention.manner, Manner::Called(_)) || self.mention.is_scoped;
        let certainty = match found.len() {
            _ if !is_called || name.starts_with("__") || LIBRARY_METHODS.split(' ').any(|method| method == name) => {
                Certainty::Unlikely
            }
            1 => Certainty::Likely,
            _ => Certainty::Possible,
        };
        self.link.targets.extend(found.into_iter().map(|id| (id, certainty)));
    }
}
