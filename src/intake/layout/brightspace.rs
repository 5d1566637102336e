//! `<user id>-<folder id> - First Last - Oct 10, 2025 1022 AM`, as a folder or followed by ` - <file>`.
//!
//! A group's work has the group's id, and `<group> - First Last` for whoever sent each upload.

use std::sync::LazyLock;

use regex::Regex;

use super::{Claim, Node, take, unprefixed};
use crate::model::{Address, IdKind};
use crate::text::{pattern, times};

static NAME: LazyLock<Regex> =
    pattern!(r"^([0-9]+)-([0-9]+) - (.+?) ?- ((?:[^-]*[0-9]{4}|[0-9]{4}-[0-9]{2}-[0-9]{2})[^-]*?)( - .+|)$");

pub fn claims(nodes: &mut Vec<Node>) -> Vec<Claim> {
    let claims = take(nodes, |node| {
        let [id, folder, name, time, file] = NAME.captures(&node.name)?.extract().1;
        let owner = format!("brightspace/{id}/{folder}/{}", name.split(" - ").next().unwrap_or(name));
        let path =
            format!("{}{}feedback.html", node.name.strip_suffix(file)?, if file.is_empty() { "/" } else { " - " });
        let node = unprefixed(node, file.trim_start_matches(" - "));
        let mut claim = Claim::new(owner, IdKind::Brightspace, id, Some(name), node);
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
