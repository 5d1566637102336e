//! Where steps are counted and squares recorded, in C and in C++.

use crate::syntax::{Node, Probes, Subscript};

pub static PROBES: Probes = Probes {
    prefix: "mg_",
    constant: "const int",
    left_out: "{ mg_left_out({}); }",
    subscript,
    is_constant,
    macro_body: |node| node.field("value").filter(|_| node.kind() == "preproc_function_def"),
    // `environment.c` stands in for the clock.
    repeatable: |_| None,
    search,
};

/// Those of the library's algorithms that look through a range.
const SEARCHES: [&str; 10] =
    ["find", "find_if", "count", "count_if", "any_of", "all_of", "none_of", "min_element", "max_element", "sort"];

/// The start of the range, and its end.
fn search(call: Node) -> Option<(Node, String)> {
    let name = call.field("function").filter(|_| call.kind() == "call_expression")?.text();
    let [_, begin, _, end] = call.field("arguments")?.children().take(4).collect::<Vec<_>>()[..] else { return None };
    let is_range = begin.text().contains("begin") && end.text().contains("end");
    (is_range && SEARCHES.contains(&name.trim_start_matches("std::"))).then(|| (begin, format!("{}, ", end.spelling())))
}

fn subscript(node: Node) -> Option<Subscript> {
    let (of, list) = match node.kind() {
        "subscript_expression" if let Some(index) = node.field("index") => {
            return Some(Subscript { of: node.field("argument")?, index, stores: false });
        }
        "subscript_expression" => (node.field("argument")?, node.field("indices")?),
        "call_expression" => {
            let method = node
                .field("function")
                .filter(|method| method.field("field").is_some_and(|name| name.text() == "at"))?;
            (method.field("argument")?, node.field("arguments")?)
        }
        _ => return None,
    };
    // The list holds its two brackets as well.
    let [_, index, _] = list.children().take(4).collect::<Vec<_>>()[..] else { return None };
    (index.kind() != "initializer_list").then_some(Subscript { of, index, stores: false })
}

fn is_constant(node: Node) -> bool {
    let is_definition = matches!(node.kind(), "function_definition" | "declaration");
    is_definition && node.children().take(4).any(|word| matches!(word.text(), "constexpr" | "consteval"))
}
