//! `<assignment>_<username>_attempt_<time>_<file>`, and a receipt `<assignment>_<username>_attempt_<time>.txt`.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex::Regex;

use super::receipt::Receipt;
use super::{Claim, Node, take, unprefixed};
use crate::text::{listing, pattern};
use crate::types::{IdKind, Moment};

/// The word "attempt" is translated.
static NAME: LazyLock<Regex> = pattern!(r"^(.+?_.+?)_(\p{L}+)_([0-9]{4}(?:-[0-9]{2}){5})(\.txt|_.+)$");

/// A file whose `head` is `<assignment>_<username>`.
struct Named {
    head: String,
    time: DateTime,
    node: Node,
    /// The student's name for it. A receipt has none.
    file: Option<String>,
    receipt: Option<Receipt>,
}

pub fn claims(nodes: &mut Vec<Node>) -> Vec<Claim> {
    let fields = |node: &Node| NAME.captures(&node.name).map(|found| found.extract::<4>().1.map(String::from));
    let receipts = nodes.iter().filter_map(fields).filter(|[.., rest]| rest == ".txt");
    let words: HashSet<String> = receipts.map(|[_, word, ..]| word).chain(["attempt".into()]).collect();
    let mut named = take(nodes, |node| {
        let [head, _, time, rest] = fields(node).filter(|[_, word, ..]| words.contains(word))?;
        let time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", time).ok()?;
        let file = rest.strip_prefix('_').map(String::from);
        let receipt = if file.is_none() { Receipt::read(node) } else { None };
        Some(Named { head, time, node: node.clone(), file, receipt })
    });
    named.extend(take_renamed_files(nodes, &named));
    let signed: BTreeMap<&str, (&str, &str)> =
        named.iter().filter_map(|named| Some((&*named.head, signature(named)?))).collect();
    // Both halves of a head may hold underscores. A receipt says where they part; so does what all heads share.
    let from_receipt = signed.iter().find_map(|(head, (_, username))| head.strip_suffix(username));
    let assignment = from_receipt.unwrap_or_else(|| shared_start(&named));

    let mut file_counts: BTreeMap<(&str, DateTime), usize> = BTreeMap::new();
    for file in named.iter().filter(|named| named.file.is_some()) {
        *file_counts.entry((&file.head, file.time)).or_default() += 1;
    }

    let claim = |named: &Named| {
        let signature = signed.get(&*named.head);
        let guess = named.head.strip_prefix(assignment).filter(|rest| !rest.is_empty()).unwrap_or(&named.head);
        let (name, username) = signature.map_or((None, guess), |(name, username)| (Some(*name), *username));
        let node = named.file.as_ref().and_then(|file| unprefixed(&named.node, file));
        let mut claim = Claim::new(format!("blackboard/{}", named.head), IdKind::Username, username, name, node);
        claim.student.submitted = Some(Moment { clock: named.time, offset: None });
        if let Some(receipt) = &named.receipt {
            claim.text_box = receipt.typed.clone().map(|page| Node::made("submission.html", page.into_bytes()));
            let count = file_counts.get(&(&*named.head, named.time)).copied().unwrap_or(0);
            if count < receipt.files.len() {
                let listed: Vec<&str> = receipt.files.iter().map(|file| &*file.original_name).collect();
                let (time, listed) = (named.time.strftime("%Y-%m-%d %H:%M"), listing(&listed));
                claim
                    .review
                    .push(format!("The receipt of {time} lists {listed}, but the download has {count} of them."));
            }
        }
        claim
    };
    named.iter().map(claim).collect()
}

/// Takes the files that Blackboard stored under a name which only a receipt explains.
fn take_renamed_files(nodes: &mut Vec<Node>, named: &[Named]) -> Vec<Named> {
    let mut renamed = Vec::new();
    for Named { head, time, receipt, .. } in named {
        for listed in receipt.iter().flat_map(|receipt| &receipt.files) {
            if let Some(node) = nodes.iter().find(|node| node.name == listed.stored_name) {
                let file = Some(listed.original_name.clone());
                renamed.push(Named { head: head.clone(), time: *time, node: node.clone(), file, receipt: None });
            }
        }
    }
    nodes.retain(|node| renamed.iter().all(|file| file.node.name != node.name));
    renamed
}

/// The name and username on a receipt.
fn signature(named: &Named) -> Option<(&str, &str)> {
    let Receipt { name, username, .. } = named.receipt.as_ref()?;
    named.head.strip_suffix(username)?.ends_with('_').then_some((name, username))
}

/// The longest start, ending in an underscore, of every head.
fn shared_start(named: &[Named]) -> &str {
    let first = named.first().map_or("", |named| &named.head);
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    starts.find(|start| named.iter().all(|named| named.head.starts_with(start))).unwrap_or("")
}
