//! Keeps a CI service from taking students' text for a command to itself.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

/// GitHub, Azure and TeamCity obey these anywhere in a line.
static ANYWHERE: LazyLock<Regex> = pattern!(r"(?i)#(#(?:vso|teamcity)?\[)");
/// GitHub obeys a line that starts so.
static OPENING: LazyLock<Regex> = pattern!(r"(?m)^([^\S\n]*):(:)");

/// For text that is read by people, or follows a margin of our own.
pub fn inside_lines(text: &str) -> Cow<'_, str> {
    ANYWHERE.replace_all(text, |found: &regex::Captures| format!("## {}", &found[1][1..]))
}

pub fn text(text: &str) -> String {
    OPENING.replace_all(&inside_lines(text), "$1: $2").into_owned()
}

/// A reader of JSON gets the same values. No line of it can start with a colon.
pub fn json(document: &str) -> String {
    ANYWHERE.replace_all(document, r"\u0023$1").into_owned()
}

/// A reader of XML gets the same values.
pub fn xml(document: &str) -> String {
    OPENING.replace_all(&ANYWHERE.replace_all(document, "&#35;$1"), "$1&#58;$2").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORGED: &str = "a ###vso[task.complete]\n \u{a0}::error::x ##[group] ##teamcity[m]\nstd::cout #[a]";

    #[test]
    fn text_is_broken_up_only_where_it_would_be_obeyed() {
        assert_eq!(
            text(FORGED),
            "a ### vso[task.complete]\n \u{a0}: :error::x ## [group] ## teamcity[m]\nstd::cout #[a]"
        );
    }

    #[test]
    fn json_keeps_its_values() {
        let document = json(&serde_json::to_string(FORGED).unwrap());
        assert_eq!(text(&document), document);
        assert_eq!(serde_json::from_str::<String>(&document).unwrap(), FORGED);
    }

    #[test]
    fn xml_spells_the_first_character_by_number() {
        assert_eq!(xml("<a>##vso[x]\n::error::</a>"), "<a>&#35;#vso[x]\n&#58;:error::</a>");
    }
}
