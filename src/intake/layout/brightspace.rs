//! `<user id>-<folder id> - First Last - Oct 10, 2025 1022 AM`, as a folder or followed by ` - <file>`.
//!
//! A group's work has the group's id, and `<group> - First Last` for whoever sent each upload. Some sites write
//! `<student number> - First Last` for one student.

use std::sync::LazyLock;

use regex::Regex;

use super::{Claim, Node, take, unprefixed};
use crate::text::{pattern, times};
use crate::types::{Address, IdKind};

static NAME: LazyLock<Regex> =
    pattern!(r"^([0-9]+)-([0-9]+) - (.+?) ?- ((?:[^-]*[0-9]{4}|[0-9]{4}-[0-9]{2}-[0-9]{2})[^-]*?)( - .+|)$");
/// A group's name may end in a number too, but not in such a long one.
static NUMBERED: LazyLock<Regex> = pattern!(r"^([A-Za-z]{0,3}[0-9]{5,}[A-Za-z]?) - (.+)$");

pub fn claims(nodes: &mut Vec<Node>) -> Vec<Claim> {
    let claims = take(nodes, |node| {
        let [id, folder, name, time, file] = NAME.captures(&node.name)?.extract().1;
        let owner = format!("brightspace/{id}/{folder}/{}", name.split(" - ").next().unwrap_or(name));
        let path =
            format!("{}{}feedback.html", node.name.strip_suffix(file)?, if file.is_empty() { "/" } else { " - " });
        let node = unprefixed(node, file.trim_start_matches(" - "));
        let mut claim = Claim::new(owner, IdKind::Brightspace, id, Some(name), node);
        if let Some(found) = NUMBERED.captures(name) {
            claim.student.ids.insert(IdKind::Number, found[1].into());
            claim.student.name = Some(found[2].trim().into());
        }
        claim.adds_to_earlier = true;
        claim.student.feedback_to = Some(Address { platform: IdKind::Brightspace, path: Some(path) });
        claim.student.submitted = times::read(time);
        if claim.student.submitted.is_none() {
            claim.review.push(format!("The time \"{time}\" could not be read, so attempts could not be told apart."));
        }
        Some(claim)
    });
    if !claims.is_empty() {
        nodes.retain(|node| node.name != "index.html");
    }
    claims
}
