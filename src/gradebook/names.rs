//! Compares names and identifiers as different systems spell them.

/// The most words of a name that are compared.
const MOST_WORDS: usize = 12;

/// Spreadsheets drop leading zeros or add a decimal, and Brightspace adds a #.
pub fn id_key(id: &str) -> String {
    let id = id.trim().trim_start_matches('#');
    let digits = id.strip_suffix(".0").unwrap_or(id).trim_start_matches('0');
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { digits.into() } else { id.to_lowercase() }
}

/// Lower-case words without accents. Other scripts stay as they are, since many names share one romanisation.
fn words(name: &str) -> Vec<String> {
    let mut folded = String::new();
    for c in name.chars() {
        match c {
            '\u{80}'..='\u{36f}' | '\u{1e00}'..='\u{1eff}' => folded += deunicode::deunicode_char(c).unwrap_or(""),
            _ => folded.push(c),
        }
    }
    let folded = folded.replace(['\'', '’'], "").to_lowercase();
    folded
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(MOST_WORDS)
        .map(String::from)
        .collect()
}

pub fn name_key(name: &str) -> String {
    words(name).concat()
}

/// The name's key with each word put first in turn, which covers "First Middle Last" and "Last, First Middle".
pub fn name_keys(name: &str) -> Vec<String> {
    let words = words(name);
    (0..words.len()).map(|first| [&words[first..], &words[..first]].concat().concat()).collect()
}

/// Whether both are known and share no word. Canvas runs a name's words together.
pub fn differ(a: Option<&str>, b: Option<&str>) -> bool {
    let Some((a, b)) = a.zip(b).filter(|(a, b)| !same(a, b)) else { return false };
    let (a, b) = (words(a), words(b));
    let within = |words: &[String], whole: String| words.iter().any(|word| word.len() > 1 && whole.contains(word));
    !a.is_empty() && !b.is_empty() && !within(&a, b.concat()) && !within(&b, a.concat())
}

/// Whether they are one name, whichever end comes first.
pub fn same(sent: &str, listed: &str) -> bool {
    name_keys(listed).contains(&name_key(sent))
}

/// A group's name however it was typed.
pub fn group_key(name: &str) -> String {
    id_key(&name.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// What Moodle keeps of a name when it puts it in a file's.
pub fn as_file_name(name: &str) -> String {
    let kept = name.replace('_', " ").replace(|c| r#"&<>"`|':\/*?"#.contains(c), "");
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}
