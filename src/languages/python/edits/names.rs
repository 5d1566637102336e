//! Another name in scope, and a name that is misspelt.

use super::scopes::{MODULE, Scopes, Variable, is_binding, is_variable, scopes_of};
use super::{Edits, Offer};
use crate::syntax::Node;
use crate::types::SlipKind::{Method, Name};

/// The likeliest so many are tried in each place.
const MOST_NAMES: usize = 24;
const MOST_CONSIDERED: usize = 300;
/// What a name that the file does not bind may be a misspelling of.
const BUILT_IN: &str = "True False None len range print list dict set tuple int str abs min max sum any all sorted \
                        reversed enumerate zip input open float round map";
const METHODS: &str = "append appendleft extend insert pop popleft remove add reverse index split join shuffle choice";

pub fn offer<'t>(edits: &mut Edits, node: Node<'t>, scopes: &Scopes<'t>, marked: &[&str]) {
    let mut others = match node.kind() {
        "identifier" if node.role() == "attribute" => attributes(node, scopes),
        _ if is_variable(node) && node.role() != "name" && node.text() != "self" => variables(node, scopes, marked),
        _ => return,
    };
    others.sort_by(|(_, one), (_, other)| one.total_cmp(other));
    let kind = if node.parent().role() == "function" && node.role() == "attribute" { Method } else { Name };
    // A call that becomes quite another one may pass by accident, and is no slip.
    if kind == Method {
        let shares_word = |other: &str| other.split('_').any(|word| word.len() > 2 && node.text().contains(word));
        others.retain(|(other, _)| is_misspelling(node.text(), other) || shares_word(other));
    }
    // To set another variable may only put the line out of action, which is better said by removing it.
    let size = if is_binding(node) && scopes.variable(node).is_some_and(|variable| variable.reads > 0) { 3 } else { 1 };
    for (other, rarity) in others.into_iter().take(MOST_NAMES) {
        edits.replace(node, other, Offer(kind, size, rarity));
    }
}

fn is_misspelling(written: &str, meant: &str) -> bool {
    let most = if meant.len() > 4 { 2 } else { 1 };
    written.len().abs_diff(meant.len()) <= most
        && meant.len() <= 40
        && strsim::osa_distance(&written.to_lowercase(), &meant.to_lowercase()) <= most
}

/// As `row` and `new_row` are, or `nr` and `nc`.
fn are_alike(one: &str, other: &str) -> bool {
    let shares_a_word = || one.split('_').any(|word| !word.is_empty() && other.split('_').any(|own| own == word));
    let (one_low, other_low) = (one.to_lowercase(), other.to_lowercase());
    is_misspelling(one, other) || shares_a_word() || one_low.ends_with(&other_low) || other_low.ends_with(&one_low)
}

fn attributes<'t>(node: Node<'t>, scopes: &Scopes<'t>) -> Vec<(&'t str, f64)> {
    let is_own = scopes.attributes.get(node.text()) == Some(&true);
    let is_method = |name| scopes.is_function(name);
    let known = scopes.attributes.iter().take(MOST_CONSIDERED).map(|(name, is_own)| (*name, *is_own));
    let rarity = |(other, is_defined): (&'t str, bool)| match (is_own, is_defined) {
        (true, true) if is_method(node.text()) == is_method(other) => {
            Some((other, if are_alike(node.text(), other) { 2.5 } else { 3.5 }))
        }
        _ => is_misspelling(node.text(), other).then_some((other, 2.0)),
    };
    known.chain(METHODS.split(' ').map(|name| (name, false))).filter_map(rarity).collect()
}

fn variables<'t>(node: Node<'t>, scopes: &Scopes<'t>, marked: &[&str]) -> Vec<(&'t str, f64)> {
    let (name, own) = (node.text(), scopes.variable(node));
    let in_scope =
        scopes_of(node).flat_map(|scope| scopes.bound_in(scope).map(move |(name, variable)| (scope, name, variable)));
    let in_scope = in_scope.filter(|(_, other, _)| *other != name).take(MOST_CONSIDERED);
    let Some(own) = own else {
        if BUILT_IN.split_whitespace().any(|known| known == name) {
            return Vec::new();
        }
        let is_called = node.role() == "function";
        let fitting =
            in_scope.filter(|(_, other, variable)| variable.takes.is_some() == is_called && !marked.contains(other));
        let all = scopes_of(node).flat_map(|scope| scopes.bound_in(scope)).map(|(other, _)| other);
        let near =
            all.take(MOST_CONSIDERED).chain(BUILT_IN.split_whitespace()).filter(|other| is_misspelling(name, other));
        return near.map(|other| (other, 0.0)).chain(fitting.map(|(_, other, _)| (other, 2.5))).collect();
    };
    let (home, is_target) = (scopes.home(node), is_binding(node));
    let rarity = |(scope, other, variable): (usize, &'t str, &Variable)| {
        // To call another part's function in its place would be to go round the student's own work.
        if own.takes != variable.takes || own.takes == Some(usize::MAX) || marked.contains(&other) {
            return None;
        }
        let clashes = |a: &Variable, b: &Variable| a.is_number && !a.is_collection && b.is_collection && !b.is_number;
        let is_close = scopes.are_paired(name, other) || are_alike(name, other);
        let is_unread = variable.reads == 0 && !other.starts_with('_');
        let is_early = scope != MODULE && variable.bound_at > node.bytes().start;
        if is_target && (other == "self" || !is_close && own.reads > 0) {
            return None;
        }
        let doubts = [
            (!is_close, 1.5),
            ((clashes(own, variable) || clashes(variable, own)) && !is_unread, 1.5),
            (own.is_collection != variable.is_collection, 0.7),
            (home != Some(scope), 1.0),
            (is_early && !is_target, 2.5),
            (is_target, if own.reads == 0 { -0.5 } else { 1.5 }),
            (is_unread && !is_target, -1.2),
        ];
        Some((other, 2.7 + doubts.into_iter().filter(|(holds, _)| *holds).map(|(_, more)| more).sum::<f64>()))
    };
    in_scope.filter_map(rarity).collect()
}
