//! `lastfirst[_LATE]_<user id>_<attachment id>_<file>`, or `[LATE_]anon_<id>_…` when marking is anonymous.
//!
//! A group's work has the group's name, and the id of one of its members.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::{Claim, Node, Recognise, plain, take, unprefixed};
use crate::text::pattern;
use crate::types::{Address, IdKind};

static NAME: LazyLock<Regex> = pattern!(
    r"(?x)^(?:
        (?<anon_late>LATE_)? (?<anon>anon_[0-9A-Za-z]+)
      | (?<name>[^A-Z\ ]*?) (?<late>_LATE)? _(?<user>[1-9][0-9]*)
    )_(?: (?<upload>[1-9][0-9]*)_(?<file>.+) | (?<page>(?:text|link)\.html) )$"
);
/// The other way to read three numbers in a row: the first ends the name, as in `team_1_101_9001_maze.py`.
static NUMBERED_NAME: LazyLock<Regex> = pattern!(
    r"(?x)^(?<name>[^A-Z\ ]*?_[0-9]+) _(?<user>[1-9][0-9]*)
     _(?: (?<upload>[1-9][0-9]*)_(?<file>.+) | (?<page>(?:text|link)\.html) )$"
);

/// More files than this from one user, and none from any other, are a class named like `lab_3_1042_name.py`.
const MOST_FROM_A_LONE_USER: usize = 4;
/// Where nothing else decides, a number below this is a group's and no user's.
const MOST_GROUPS: u64 = 100;

pub fn claims(nodes: &mut Vec<Node>, recognise: Recognise) -> Vec<Claim> {
    // A plain file can have such a name by chance, so most of the work must.
    let mut named = choose_readings(nodes, recognise);
    let others = nodes.iter().filter(|node| plain::is_work(node) && !NAME.is_match(&node.name)).count();
    let users: HashSet<&str> = named.iter().map(|claim| &*claim.id).collect();
    let owners: HashSet<&str> = named.iter().map(|claim| &*claim.owner).collect();
    let ids_tell_users_apart = users.len() * 2 > owners.len();
    if named.len() < others || !ids_tell_users_apart || (users.len() == 1 && named.len() > MOST_FROM_A_LONE_USER) {
        return Vec::new();
    }
    take(nodes, |node| NAME.is_match(&node.name).then_some(()));
    join_teammates(&mut named);
    named
}

fn choose_readings(nodes: &[Node], recognise: Recognise) -> Vec<Claim> {
    let both_ways = |node| {
        let first = claim(&NAME, node)?;
        let second = claim(&NUMBERED_NAME, node).filter(|second| second.id == first.upload.to_string());
        Some((first, second))
    };
    let readings: Vec<(Claim, Option<Claim>)> = nodes.iter().filter_map(both_ways).collect();
    let clear = || readings.iter().filter(|(_, second)| second.is_none()).map(|(first, _)| first);
    let clear_owners: HashSet<String> = clear().map(|claim| claim.owner.clone()).collect();
    // One download's ids were given out at about the same time, so they are about as long as each other.
    let lengths = |claim: &Claim| (claim.id.len(), claim.upload.to_string().len());
    let usual: HashSet<(usize, usize)> = clear().filter(|claim| claim.upload > 0).map(lengths).collect();
    let oddness = |claim: &Claim| {
        let (id, upload) = lengths(claim);
        let upload_differs = |usual: usize| if claim.upload > 0 { usual.abs_diff(upload) } else { 0 };
        usual.iter().map(|usual| usual.0.abs_diff(id) + upload_differs(usual.1)).min()
    };
    let mut users_of: HashMap<Option<String>, HashSet<String>> = HashMap::new();
    for second in readings.iter().filter_map(|(_, second)| second.as_ref()) {
        users_of.entry(second.student.name.clone()).or_default().insert(second.id.clone());
    }
    let choose = |(first, second): (Claim, Option<Claim>)| {
        // A group has one representative.
        let could_be = |second: &Claim| users_of[&second.student.name].len() == 1;
        let Some(second) = second.filter(could_be) else { return first };
        let known = (recognise(&first.student), recognise(&second.student));
        let is_small = first.id.parse().is_ok_and(|number: u64| number < MOST_GROUPS && number < first.upload);
        let is_second = (known.1.cmp(&known.0))
            .then(false.cmp(&clear_owners.contains(&first.owner)))
            .then(oddness(&first).cmp(&oddness(&second)))
            .then(is_small.cmp(&false))
            .is_gt();
        let (mut chosen, other) = if is_second { (second, first) } else { (first, second) };
        if known.0 == known.1 && known.0 > 0 {
            let (id, other) = (&chosen.id, other.id);
            chosen.review.push(format!("Its name could mean Canvas user {other}. It was read as user {id}'s."));
        }
        chosen
    };
    readings.into_iter().map(choose).collect()
}

fn claim(pattern: &Regex, node: &Node) -> Option<Claim> {
    let found = pattern.captures(&node.name)?;
    let field = |name| found.name(name).map(|text| text.as_str());
    let (id, name) = (field("user").or(field("anon"))?, field("name"));
    let owner = format!("canvas/{id}/{}", name.unwrap_or_default());
    let mut claim = Claim::new(owner, IdKind::Canvas, id, name, unprefixed(node, field("file").or(field("page"))?));
    claim.student.late = Some(field("late").or(field("anon_late")).is_some());
    claim.upload = field("upload").and_then(|upload| upload.parse().ok()).unwrap_or(0);
    if field("page") == Some("text.html") {
        claim.text_box = claim.node.clone();
    }
    let start = name.map_or(String::new(), |name| format!("{}_", as_one_word(name)));
    let path = field("upload").map(|upload| format!("{start}{id}_{upload}_feedback.html"));
    claim.student.feedback_to = Some(Address { platform: IdKind::Canvas, path });
    Some(claim)
}

/// Canvas takes the first two numbers in an uploaded name for the ids, unless the name starts with "anon".
fn as_one_word(name: &str) -> String {
    let word = name.replace('_', "");
    if word == "anon" || word.bytes().all(|byte| byte.is_ascii_digit()) { format!("for{word}") } else { word }
}

/// Where a group's members are graded one by one, each has the group's attachments under their own name.
fn join_teammates(claims: &mut [Claim]) {
    let mut holders: HashMap<(u64, String, u64), Vec<usize>> = HashMap::new();
    for (at, claim) in claims.iter().enumerate().filter(|(_, claim)| claim.upload > 0) {
        let Some(node) = &claim.node else { continue };
        holders.entry((claim.upload, node.name.clone(), node.size().unwrap_or(0))).or_default().push(at);
    }
    for ((upload, ..), holders) in holders.into_iter().filter(|(_, holders)| holders.len() > 1) {
        let address = claims[holders[0]].student.feedback_to.clone();
        for (place, at) in holders.into_iter().enumerate() {
            let Claim { student, is_teammate, .. } = &mut claims[at];
            *is_teammate = place > 0;
            (student.by_group, student.group) = (true, Some(format!("upload {upload}")));
            student.feedback_to = address.clone();
        }
    }
}
