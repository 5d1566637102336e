//! Which items of a program lead to which: what a function reaches, and where calls go round in a circle.

use std::collections::{BTreeMap, BTreeSet};

use super::links::{Certainty, Link};
use super::mentions::{Manner, Mention};
use super::program::{Id, Program};
use super::usage::{Kind, TOP};

/// Methods that the language or its library calls, besides operators and those named like `__x__`.
const UNSEEN: [&str; 7] = ["compare", "compareTo", "equals", "hashCode", "iterator", "run", "toString"];

/// Items, each with whether it is surely reached and not just possibly.
pub type Reach = BTreeMap<Id, bool>;

pub struct Graph<'p> {
    pub program: &'p Program<'p>,
    /// Every mention, with the item that it stands in.
    pub links: Vec<(Id, &'p Mention, Link)>,
    edges: BTreeMap<Id, Vec<Edge>>,
}

struct Edge {
    to: Id,
    is_sure: bool,
    /// If it may be a call: whether it surely is.
    call: Option<bool>,
    line: usize,
}

impl<'p> Graph<'p> {
    pub fn of(program: &'p Program) -> Graph<'p> {
        let mut graph = Graph { program, links: Vec::new(), edges: BTreeMap::new() };
        for (unit, file) in program.units.iter().enumerate() {
            for (place, mention) in &file.usage.mentions {
                graph.add_mention((unit, *place), mention);
            }
        }
        program.ids().for_each(|id| graph.add_unspoken(id));
        graph
    }

    fn add_mention(&mut self, from: Id, mention: &'p Mention) {
        let (program, line) = (self.program, mention.line);
        let link = program.link(from, mention);
        let edges = self.edges.entry(from).or_default();
        // What a variable holds need not be what its user takes from it.
        let is_run = !program.item(from).is_variable();
        edges.extend(link.by_way_of.iter().map(|&to| Edge { to, is_sure: is_run, call: None, line }));
        for &(to, certainty) in &link.targets {
            let is_call = program.item(to).is_function() && certainty > Certainty::Unlikely;
            let call = match mention.manner {
                Manner::Called(_) | Manner::CalledWithItself if is_call => Some(certainty == Certainty::Sure),
                Manner::Passed if is_call => Some(false),
                // A pointer or a table may hold a function, and whatever uses it may call that.
                Manner::Named if is_call && !is_run => Some(false),
                _ if program.item(to).is_variable() && program.item(to).scope == TOP => Some(false),
                _ => None,
            };
            edges.push(Edge { to, is_sure: is_run && certainty >= Certainty::Likely, call, line });
        }
        let is_parameter = |&(to, _): &(Id, Certainty)| program.item(to).is_variable() && program.scope(to) == from;
        if mention.manner == Manner::CalledWithItself && link.targets.iter().any(is_parameter) {
            edges.push(Edge { to: from, is_sure: true, call: Some(true), line });
        }
        self.links.push((from, mention, link));
    }

    /// A class leads to the methods that are called without being named, and a method to its anonymous classes'.
    fn add_unspoken(&mut self, to: Id) {
        let (program, item) = (self.program, self.program.item(to));
        let is_unseen =
            ["__", "operator", "~"].iter().any(|start| item.name.starts_with(start)) || UNSEEN.contains(&&*item.name);
        let from = match &item.class {
            _ if !item.is_function() => None,
            Some(class) if item.is_constructor() || is_unseen => {
                let named = program.everywhere.get(class).into_iter().flatten().copied();
                named.filter(|&id| program.item(id).kind == Kind::Class).min_by_key(|id| id.0 != to.0)
            }
            None if item.scope != TOP && program.units[to.0].usage.grammar.has_only_methods => Some(program.scope(to)),
            _ => None,
        };
        if let Some(from) = from {
            let edge = Edge { to, is_sure: !is_unseen || item.is_constructor(), call: None, line: item.line };
            self.edges.entry(from).or_default().push(edge);
        }
    }

    fn edges(&self, from: Id) -> impl Iterator<Item = &Edge> {
        self.edges.get(&from).into_iter().flatten()
    }

    pub fn reach(&self, roots: &[Id]) -> Reach {
        let mut reach = Reach::new();
        let mut waiting: Vec<(Id, bool)> = roots.iter().map(|&root| (root, true)).collect();
        while let Some((id, is_sure)) = waiting.pop() {
            if reach.get(&id) < Some(&is_sure) {
                reach.insert(id, is_sure);
                waiting.extend(self.edges(id).map(|edge| (edge.to, is_sure && edge.is_sure)));
            }
        }
        reach
    }

    /// The top-level items whose code may lead to a call of one of `called`, and those that hold `called` themselves.
    /// A method or an inner function counts as the class or function that it is inside.
    pub fn outermost_callers(&self, called: impl Iterator<Item = Id>) -> BTreeSet<Id> {
        let program = self.program;
        let outermost = |mut id: Id| {
            while program.item(id).scope != TOP {
                id = program.scope(id);
            }
            id
        };
        let mut callers: BTreeMap<Id, Vec<Id>> = BTreeMap::new();
        for (from, _, link) in self.links.iter().filter(|(_, mention, _)| matches!(mention.manner, Manner::Called(_))) {
            for (to, _) in link.targets.iter().filter(|(_, certainty)| *certainty > Certainty::Unlikely) {
                callers.entry(outermost(*to)).or_default().push(outermost(*from));
            }
        }
        let (mut found, mut waiting) = (BTreeSet::new(), called.map(outermost).collect::<Vec<Id>>());
        while let Some(id) = waiting.pop() {
            if found.insert(id) {
                waiting.extend(callers.remove(&id).unwrap_or_default());
            }
        }
        found
    }

    /// Functions that each call the next, and the last the first, with the lines of the calls.
    pub fn circle(&self, reach: &Reach, must_be_sure: bool) -> Option<Vec<(Id, usize)>> {
        let mut left: BTreeSet<Id> =
            reach.iter().filter(|(_, sure)| **sure || !must_be_sure).map(|edge| *edge.0).collect();
        let calls = |from| self.edges(from).filter(|edge| edge.call >= Some(must_be_sure));
        // Depth first. A function leaves `left` once no circle has been found beyond it.
        while let Some(&first) = left.first() {
            let (mut trail, mut on_trail) = (vec![(first, 0, calls(first))], BTreeSet::from([first]));
            while let Some((id, line, rest)) = trail.last_mut() {
                let Some(edge) = rest.find(|edge| left.contains(&edge.to)) else {
                    left.remove(id);
                    trail.pop();
                    continue;
                };
                *line = edge.line;
                if !on_trail.insert(edge.to) {
                    return Some(
                        trail.iter().map(|step| (step.0, step.1)).skip_while(|step| step.0 != edge.to).collect(),
                    );
                }
                trail.push((edge.to, 0, calls(edge.to)));
            }
        }
        None
    }
}
