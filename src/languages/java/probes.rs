//! Where steps are counted and squares recorded in Java, and which of the library's calls are stood in for.

use std::ops::Range;

use crate::syntax::{Node, Probes, Subscript};

const STAND_IN: &str = "mazegrade.Repeatable";
/// The static methods that `Repeatable.java` has too, with how many arguments each takes.
const STOOD_IN: [(&str, &str, usize); 6] = [
    ("Math", "random", 0),
    ("Collections", "shuffle", 1),
    ("System", "currentTimeMillis", 0),
    ("System", "nanoTime", 0),
    ("Thread", "sleep", 1),
    ("UUID", "randomUUID", 0),
];

pub static PROBES: Probes = Probes {
    prefix: "mazegrade.Watch.",
    constant: "final int",
    left_out: "{ throw mazegrade.Watch.leftOut({}); }",
    subscript,
    is_constant: |_| false,
    macro_body: |_| None,
    repeatable,
    search,
};

/// The collection that a call looks through.
fn search(call: Node) -> Option<(Node, String)> {
    let owner = call.field("object").filter(|_| call.kind() == "method_invocation")?;
    let collection = match (owner.text(), call.field("name")?.text()) {
        ("Collections", "min" | "max" | "sort" | "frequency") => *arguments(call.field("arguments")?).first()?,
        // A class's name is no value.
        (name, _) if name == "super" || name.starts_with(char::is_uppercase) || name.starts_with("java.") => {
            return None;
        }
        (_, "contains" | "indexOf" | "lastIndexOf" | "sort" | "stream" | "removeIf") => owner,
        _ => return None,
    };
    Some((collection, String::new()))
}

/// The arguments in a list, without its brackets and commas. No caller needs to count further.
fn arguments(list: Node) -> Vec<Node> {
    list.children().filter(|child| !matches!(child.kind(), "(" | "," | ")")).take(3).collect()
}

fn subscript(node: Node) -> Option<Subscript> {
    match node.kind() {
        "array_access" => Some(Subscript { of: node.field("array")?, index: node.field("index")?, stores: false }),
        "method_invocation" => {
            let (index, stores) = match (node.field("name")?.text(), &arguments(node.field("arguments")?)[..]) {
                ("get" | "charAt", &[index]) => (index, false),
                ("set" | "setCharAt", &[index, _]) => (index, true),
                _ => return None,
            };
            Some(Subscript { of: node.field("object")?, index, stores })
        }
        _ => None,
    }
}

fn repeatable(node: Node) -> Option<(Range<usize>, String)> {
    let list = node.field("arguments")?;
    let (count, up_to_arguments) = (arguments(list).len(), node.bytes().start..list.bytes().start + 1);
    let written = node.field("type").or(node.field("object")).filter(|written| written.text().len() < 64)?.spelling();
    // A class may be written with its package.
    let class = written.rsplit('.').next()?;
    let text = match (class, node.field("name").map(Node::text), count) {
        ("Random" | "SplittableRandom", None, 0) => format!("new {written}({STAND_IN}.seed()"),
        ("Date", None, 0) => format!("new {written}({STAND_IN}.currentTimeMillis()"),
        ("SecureRandom", None, 0) => format!("{STAND_IN}.secureRandom("),
        ("Instant" | "LocalTime" | "LocalDateTime", Some("now"), 0) => format!("{written}.now({STAND_IN}.clock()"),
        ("ThreadLocalRandom", Some("current"), 0) if node.role() == "object" => format!("{STAND_IN}.current("),
        (_, Some("sleep"), 1) if written.contains("TimeUnit.") => format!("{STAND_IN}.sleep({written}, "),
        (_, Some(name), _) if STOOD_IN.contains(&(class, name, count)) => format!("{STAND_IN}.{name}("),
        _ => return None,
    };
    Some((up_to_arguments, text))
}
