//! File names for students' pages: safe on every system, and never shared.

use std::collections::{HashMap, HashSet};

use crate::types::digest;

const LONGEST: usize = 60;

/// A file stem for each id: the id itself where that is safe, or else its safe letters, `~` and a digest.
pub fn stems(ids: &[&str]) -> Vec<String> {
    // Names that differ only in letter case are one file on macOS and Windows.
    let mut uses: HashMap<String, usize> = HashMap::new();
    for id in ids {
        *uses.entry(id.to_lowercase()).or_default() += 1;
    }
    let mut taken = HashSet::new();
    let stem = |id: &&str| {
        if is_safe(id) && id.len() <= LONGEST && !id.contains('~') && uses[&id.to_lowercase()] == 1 {
            return id.to_string();
        }
        let mut stem = format!("{}~{}", letters(id), &digest([id.as_bytes()])[..8]);
        while !taken.insert(stem.to_lowercase()) {
            stem = format!("{}~{}", letters(id), &digest([stem.as_bytes(), &taken.len().to_le_bytes()])[..8]);
        }
        stem
    };
    ids.iter().map(stem).collect()
}

/// Whether the stem names an ordinary file in its own folder, and needs no escaping in a link.
pub fn is_safe(stem: &str) -> bool {
    let device = stem.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_device = matches!(device.trim_end_matches(char::is_numeric), "con" | "prn" | "aux" | "nul" | "com" | "lpt");
    stem.starts_with(|first: char| first.is_ascii_alphanumeric())
        && stem.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.~".contains(letter))
        && !is_device
}

fn letters(id: &str) -> String {
    let ascii = deunicode::deunicode(id);
    let words: Vec<_> = ascii.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
    if words.is_empty() { "student".into() } else { words.join("-").chars().take(LONGEST).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_ids_are_their_own_names() {
        let ids = ["ok_recursive", "40213", "Student.Two", "control"];
        assert_eq!(stems(&ids), ids);
    }

    #[test]
    fn odd_ids_get_safe_names_of_their_own() {
        let long = "x".repeat(500);
        let ids = [
            "../up",
            "/root",
            "a\\b",
            "a/b",
            "a b",
            "",
            ".",
            "..",
            "CON",
            "nul.py",
            "com1",
            "Twin",
            "twin",
            "same",
            "same",
            "same",
            "Élève",
            "Eleve",
            "迷路",
            "-rf",
            "a#b?",
            &long,
            &long[1..],
        ];
        let stems = stems(&ids);
        assert!(stems.iter().all(|stem| is_safe(stem) && stem.len() < 80), "{stems:?}");
        assert_eq!(stems.iter().map(|stem| stem.to_lowercase()).collect::<HashSet<_>>().len(), ids.len());
    }

    #[test]
    fn an_id_cannot_take_the_name_made_for_another() {
        let made = stems(&["a b"]).remove(0);
        let both = stems(&[&made, "a b"]);
        assert!(both[0] != made && both[1] == made, "{both:?}");
    }
}
