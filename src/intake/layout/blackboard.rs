//! `<assignment>_<username>_attempt_<time>_<file>`, and a receipt `<assignment>_<username>_attempt_<time>.txt`.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex::Regex;

use super::{Claim, Node, take, unprefixed};
use crate::files;
use crate::intake::limits;
use crate::model::{IdKind, Moment};
use crate::text::pattern;

/// The word "attempt" is translated.
static NAME: LazyLock<Regex> = pattern!(r"^(.+?_.+?)_(\p{L}+)_([0-9]{4}(?:-[0-9]{2}){5})(\.txt|_.+)$");
/// A receipt's first line, such as "Name: First Last (username)".
static RECEIPT: LazyLock<Regex> = pattern!(r"\A[^:\n]*:(.*)\(([^()\n]+)\)[ \r]*(?:\n|\z)");

/// A file whose `head` is `<assignment>_<username>`.
struct Named {
    head: String,
    time: DateTime,
    node: Node,
    /// The student's name for it. A receipt has none.
    file: Option<String>,
}

pub fn claims(nodes: &mut Vec<Node>) -> Vec<Claim> {
    let fields = |node: &Node| NAME.captures(&node.name).map(|found| found.extract::<4>().1.map(String::from));
    let receipts = nodes.iter().filter_map(fields).filter(|[.., rest]| rest == ".txt");
    let words: HashSet<String> = receipts.map(|[_, word, ..]| word).chain(["attempt".into()]).collect();
    let named = take(nodes, |node| {
        let [head, _, time, rest] = fields(node).filter(|[_, word, ..]| words.contains(word))?;
        let time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", time).ok()?;
        Some(Named { head, time, node: node.clone(), file: rest.strip_prefix('_').map(String::from) })
    });
    let signed: BTreeMap<&str, (String, String)> =
        named.iter().filter_map(|named| Some((&*named.head, signature(named)?))).collect();
    // Both halves of a head may hold underscores. A receipt says where they part; so does what all heads share.
    let from_receipt = signed.iter().find_map(|(head, (_, username))| head.strip_suffix(username));
    let assignment = from_receipt.unwrap_or_else(|| shared_start(&named));

    let claim = |named: &Named| {
        let signature = signed.get(&*named.head);
        let guess = named.head.strip_prefix(assignment).filter(|rest| !rest.is_empty()).unwrap_or(&named.head);
        let (name, username) = signature.map_or((None, guess), |(name, username)| (Some(&**name), username));
        let node = named.file.as_ref().and_then(|file| unprefixed(&named.node, file));
        let mut claim = Claim::new(format!("blackboard/{}", named.head), IdKind::Username, username, name, node);
        claim.student.submitted = Some(Moment { clock: named.time, offset: None });
        claim
    };
    named.iter().map(claim).collect()
}

/// The name and username on a receipt.
fn signature(named: &Named) -> Option<(String, String)> {
    let receipt = named.file.is_none().then_some(&named.node)?;
    let text = files::decode(&receipt.read(limits::SOURCE_FILE_BYTES).ok()?);
    let [name, username] = RECEIPT.captures(&text)?.extract().1;
    named.head.strip_suffix(username)?.ends_with('_').then(|| (name.into(), username.into()))
}

/// The longest start, ending in an underscore, of every head.
fn shared_start(named: &[Named]) -> &str {
    let first = named.first().map_or("", |named| &named.head);
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    starts.find(|start| named.iter().all(|named| named.head.starts_with(start))).unwrap_or("")
}
