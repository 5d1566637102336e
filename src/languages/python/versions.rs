//! The errors that come from a difference between versions of Python.

/// Parts of the errors that one version of Python gives and another does not.
pub const VERSION_BOUND: [&str; 6] = [
    "module '",
    "'type' object is not subscriptable",
    "for |: 'type'",
    "unexpected keyword argument",
    "takes no keyword arguments",
    "Population must be a sequence",
];

/// Explains an error that Python 2 would not have raised.
pub fn python_2_change(error: &str, message: &str) -> Option<String> {
    if error == "TypeError" && message.starts_with("'range' object") {
        return Some("`range` gave a list in Python 2, and does not in Python 3.".into());
    } else if error == "TypeError" && message.starts_with("sort() takes no positional") {
        return Some("`sort` took a function that compares two items in Python 2, and does not in Python 3.".into());
    }
    let gone = ["cmp", "xrange", "raw_input", "unicode", "basestring", "long", "has_key", "iteritems", "maxint"];
    let missed = ["name '", "attribute '"].into_iter().find_map(|before| message.split_once(before))?.1;
    let name = missed.split('\'').next().filter(|name| gone.contains(name))?;
    matches!(error, "NameError" | "AttributeError")
        .then(|| format!("`{name}` belongs to Python 2, and Python 3 does not have it."))
}
