//! Whose is each file or folder at the top of a download? One file a platform.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod moodle;
mod plain;
mod receipt;

use anyhow::Result;

use super::tree::Node;
use crate::types::{IdKind, Student};

pub use plain::stem;

/// How well the roster knows such a student: 0 if not at all, 1 by the id, and 2 by the name too.
pub type Recognise<'a> = &'a dyn Fn(&Student) -> u8;

/// One student's claim to one file or folder.
#[derive(Default)]
pub struct Claim {
    /// The same for all of one student's claims, and for nobody else's.
    pub owner: String,
    pub id: String,
    /// Claims of one attempt agree on `submitted` and `late`.
    pub student: Student,
    /// Under the name that the student gave it. A receipt has none.
    pub node: Option<Node>,
    /// Higher for a later upload, where the platform tells.
    pub upload: u64,
    /// Whether an earlier claim is to the same work, which a group handed in.
    pub is_teammate: bool,
    /// A page of what the student typed into the platform's text box, or the folder that holds it.
    pub text_box: Option<Node>,
    /// Whether the platform keeps earlier attempts' files beside it, so that students send only what changed.
    pub adds_to_earlier: bool,
    pub notes: Vec<String>,
    pub review: Vec<String>,
}

impl Claim {
    fn new(owner: String, kind: IdKind, id: &str, name: Option<&str>, node: Option<Node>) -> Claim {
        let name = name.map(str::trim).filter(|name| !name.is_empty()).map(String::from);
        let student = Student { name, ids: [(kind, id.into())].into(), ..Student::default() };
        Claim { owner, id: id.into(), student, node, ..Claim::default() }
    }
}

/// Takes from `nodes` those that a platform named.
pub fn of_platforms(nodes: &mut Vec<Node>, recognise: Recognise) -> Result<Vec<Claim>> {
    let mut claims = gradescope::claims(nodes)?;
    claims.extend(moodle::claims(nodes));
    claims.extend(brightspace::claims(nodes));
    claims.extend(blackboard::claims(nodes));
    claims.extend(canvas::claims(nodes, recognise));
    Ok(claims)
}

/// Takes from `nodes` those that could be somebody's work.
pub fn of_plain_folder(nodes: &mut Vec<Node>, functions: &[String]) -> Vec<Claim> {
    plain::claims(nodes, functions)
}

/// Removes the nodes that `read` makes something of.
fn take<T>(nodes: &mut Vec<Node>, mut read: impl FnMut(&Node) -> Option<T>) -> Vec<T> {
    let mut taken = Vec::new();
    nodes.retain(|node| read(node).map(|value| taken.push(value)).is_none());
    taken
}

/// The node under the student's own name for it, if the platform's name for it has one.
fn unprefixed(node: &Node, name: &str) -> Option<Node> {
    // A name of dots alone would lead out of the run's folder.
    Some(if name.trim_matches('.').is_empty() { node.clone() } else { node.clone().renamed(name) })
}
