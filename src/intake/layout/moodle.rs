//! `<Full Name>_<participant id>_assignsubmission_<plugin>`, as a folder or as the prefix of a file's name.
//!
//! A group's work has the group's name and id there. Those who are in no group hand in together, with no id.

use std::sync::LazyLock;

use regex::Regex;

use super::{Claim, Node, take, unprefixed};
use crate::text::pattern;
use crate::types::{Address, IdKind};

static NAME: LazyLock<Regex> = pattern!(r"^(.*?)(_[0-9]+|)_assignsubmission_([a-z]+)_?(.*)$");

pub fn claims(nodes: &mut Vec<Node>) -> Vec<Claim> {
    let mut claims = take(nodes, |node| {
        let [name, id, plugin, file] = NAME.captures(&node.name)?.extract().1;
        let path = (!id.is_empty()).then(|| Address::moodle_path(name, &id[1..]));
        let id = id.strip_prefix('_').unwrap_or(name);
        let mut claim =
            Claim::new(format!("moodle/{id}/{name}"), IdKind::Moodle, id, Some(name), unprefixed(node, file));
        if plugin == "onlinetext" {
            claim.text_box = claim.node.clone();
        }
        claim.student.by_group = path.is_none();
        claim.student.feedback_to = Some(Address { platform: IdKind::Moodle, path });
        Some(claim)
    });
    let is_by_group = claims.iter().any(|claim| claim.student.by_group);
    let is_blind = !is_by_group && is_blind(&claims);
    for Claim { student, .. } in &mut claims {
        student.name.take_if(|name| is_blind || name == "Participant");
        if is_by_group {
            student.mark_as_groups();
        }
    }
    claims
}

/// Under blind marking everybody has one name: "Participant", in the teacher's language.
fn is_blind(claims: &[Claim]) -> bool {
    let Some(first) = claims.first() else { return false };
    first.student.name.as_ref().is_some_and(|name| !name.contains(' '))
        && claims.iter().all(|claim| claim.student.name == first.student.name)
        && claims.iter().any(|claim| claim.id != first.id)
}
