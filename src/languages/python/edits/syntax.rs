//! The usual small syntax errors. These go by the text, since the tree of such a line is not to be trusted.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::{Edit, Edits, LONGEST_LINE, MOST_BYTES, Offer, indentation};
use crate::text::pattern;
use crate::types::SlipKind::{Indentation, Syntax};

/// Python may notice a slip only on a later line.
const LINES_BEFORE: usize = 2;
const BRACKETS: [(&str, &str); 3] = [("(", ")"), ("[", "]"), ("{", "}")];
#[rustfmt::skip]
const MISTYPED: &[(&str, &str)] = &[
    ("=", "=="), ("==", "="), ("=<", "<="), ("=>", ">="), ("=!", "!="), ("<>", "!="), ("===", "=="), ("&&", "and"),
    ("||", "or"), ("!", "not "), ("++", " += 1"), ("--", " -= 1"), (";", ":"), (".", ","), ("else if", "elif"),
    ("elseif", "elif"), ("else", "elif"), ("elif", "else"), ("“", "\""), ("”", "\""), ("‘", "'"), ("’", "'"),
    ("\"", "'"), ("'", "\""),
];
const KEYWORDS: &str = "def return while for if elif else import from class break continue in not and or global";

static TOKEN: LazyLock<Regex> = pattern!(r"else if\b|\w+|===|=[=<>!]|[<>!+*/-]=|<>|&&|\|\||\+\+|--|\S");
static PRINT: LazyLock<Regex> = pattern!(r"^(\s*print) +([^(\s].*?)\s*$");

/// For a file that Python cannot read at `line`, the likeliest first.
pub fn of_syntax(path: &str, source: &str, line: usize) -> Vec<Edit> {
    let mut edits = Edits::new(path, source);
    let is_code = |line: &usize| !matches!(edits.text_of(*line).trim_start().chars().next(), None | Some('#'));
    let earlier = (1..line.min(edits.starts.len() + 1)).rev().filter(is_code).take(LINES_BEFORE);
    let lines: Vec<usize> = [line].into_iter().filter(is_code).chain(earlier).collect();
    for (distance, line) in lines.into_iter().enumerate() {
        if source.len() <= MOST_BYTES && edits.text_of(line).len() <= LONGEST_LINE {
            mend(&mut edits, line, distance as f64);
        }
    }
    edits.finish()
}

fn mend(edits: &mut Edits, line: usize, doubt: f64) {
    let text = edits.text_of(line);
    let near = line.saturating_sub(40).max(1)..line + 3;
    let mut levels: BTreeSet<String> = near.map(|number| indentation(edits.text_of(number)).into()).collect();
    levels.insert(format!("{}    ", indentation(edits.text_of(line - 1))));
    for level in levels {
        let rarity = doubt + 1.0 + level.len().abs_diff(indentation(text).len()) as f64 / 8.0;
        edits.push(line, (true, Some(level + text.trim_start())), Offer(Indentation, 1, rarity), line..=line);
    }
    let mut put = |from: usize, to: usize, new: &str, rarity: f64| {
        let new = [&text[..from], new, &text[to..]].concat();
        edits.push(line, (true, Some(new)), Offer(Syntax, 1, doubt + rarity), line..=line);
    };
    if let Some(print) = PRINT.captures(text) {
        put(0, text.len(), &format!("{}({})", &print[1], &print[2]), 0.5);
    }
    let surplus = |(open, close): (&str, &str)| text.matches(open).count().cmp(&text.matches(close).count());
    let tokens: Vec<_> = TOKEN.find_iter(text).collect();
    for (at, token) in tokens.iter().enumerate() {
        let (start, end, word) = (token.start(), token.end(), token.as_str());
        let next = tokens.get(at + 1).map_or("#", |token| token.as_str());
        // What is forgotten is most often the last thing, or the last before a colon.
        let lateness = if next == "#" || next == ":" { 0.0 } else { 2.0 - at as f64 / tokens.len() as f64 };
        put(end, end, ":", if next == "#" { 0.0 } else { 4.0 });
        put(end, end, ",", 2.5);
        for (open, close) in BRACKETS {
            match surplus((open, close)) {
                std::cmp::Ordering::Greater => put(end, end, close, 0.5 + lateness),
                std::cmp::Ordering::Less => [start, end].into_iter().for_each(|at| put(at, at, open, 2.5)),
                std::cmp::Ordering::Equal if next == "#" => put(end, end, close, 2.0),
                std::cmp::Ordering::Equal => {}
            }
            let is_among = |side: fn((&'static str, &'static str)) -> &'static str| BRACKETS.map(side).contains(&word);
            if is_among(|pair| pair.0) || is_among(|pair| pair.1) {
                put(start, end, if is_among(|pair| pair.0) { open } else { close }, 1.5);
            }
        }
        for quote in ["\"", "'"].into_iter().filter(|quote| text.matches(quote).count() % 2 == 1) {
            [end, start].into_iter().for_each(|at| put(at, at, quote, 1.5));
        }
        MISTYPED.iter().filter(|(typed, _)| *typed == word).for_each(|(_, meant)| put(start, end, meant, 1.0));
        if word.starts_with(|letter: char| letter.is_alphanumeric() || letter == '_') {
            let is_near = |keyword: &&str| keyword.len() > 2 && strsim::osa_distance(word, keyword) == 1;
            KEYWORDS.split(' ').filter(is_near).for_each(|keyword| put(start, end, keyword, 1.5));
        } else {
            put(start, end, "", 1.0 + lateness);
        }
    }
}
