//! A `[[rule]]` table: something that the code must or must not use.

use std::fmt;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::{Invalid, Rubric};
use crate::text::{listing_of, pattern};
use crate::types::Points;

const MOST_RULES: usize = 100;

static CALL: LazyLock<Regex> = pattern!(r"^[\pL_]\w*(?:(?:\.|::)[\pL_]\w*)*\(\)$");
static IMPORT: LazyLock<Regex> = pattern!(r"^(?:<[\w./+-]+>|[\w/+-]+(?:\.[\w/+-]+)*(?:\.\*)?)$");

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    #[serde(skip_serializing_if = "Option::is_none")]
    only_imports: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forbid: Option<Feature>,
    #[serde(skip_serializing_if = "Option::is_none")]
    require: Option<Feature>,
    /// A part's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    pub cost: Points,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Demand<'a> {
    OnlyImports(&'a [String]),
    Forbid(&'a Feature),
    Require(&'a Feature),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Feature {
    Global,
    Recursion,
    While,
    For,
    Class,
    /// Without its brackets.
    Call(String),
}

impl TryFrom<String> for Feature {
    type Error = String;

    fn try_from(text: String) -> Result<Feature, String> {
        let words = [Feature::Global, Feature::Recursion, Feature::While, Feature::For, Feature::Class];
        match words.into_iter().find(|word| String::from(word.clone()).eq_ignore_ascii_case(&text)) {
            Some(word) => Ok(word),
            None if CALL.is_match(&text) => Ok(Feature::Call(text.trim_end_matches("()").into())),
            None => Err(format!(
                "{text:?} is unknown, expected one of global, recursion, while, for, class, or a call such as \"eval()\""
            )),
        }
    }
}

impl From<Feature> for String {
    fn from(feature: Feature) -> String {
        match feature {
            Feature::Global => "global".into(),
            Feature::Recursion => "recursion".into(),
            Feature::While => "while".into(),
            Feature::For => "for".into(),
            Feature::Class => "class".into(),
            Feature::Call(name) => name + "()",
        }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Feature::Global => f.write_str("a global variable"),
            Feature::Recursion => f.write_str("recursion"),
            Feature::While => f.write_str("a while loop"),
            Feature::For => f.write_str("a for loop"),
            Feature::Class => f.write_str("a class"),
            Feature::Call(name) => write!(f, "{name}()"),
        }
    }
}

impl Rule {
    pub fn demand(&self) -> Demand<'_> {
        match (&self.forbid, &self.require) {
            (Some(feature), _) => Demand::Forbid(feature),
            (_, Some(feature)) => Demand::Require(feature),
            _ => Demand::OnlyImports(self.only_imports.as_deref().unwrap_or_default()),
        }
    }

    pub fn is_for(&self, part: &str) -> bool {
        self.part.as_ref().is_some_and(|id| id.eq_ignore_ascii_case(part))
    }

    /// Such as `forbidden-global` or `required-recursion-in-c`.
    fn code(&self) -> String {
        let name = |feature: &Feature| match feature {
            Feature::Call(name) => format!("call-{}", name.replace("::", "-").replace('.', "-")),
            word => word.clone().into(),
        };
        let code = match self.demand() {
            Demand::OnlyImports(_) => "forbidden-import".into(),
            Demand::Forbid(feature) => format!("forbidden-{}", name(feature)),
            Demand::Require(feature) => format!("required-{}", name(feature)),
        };
        self.part.iter().fold(code, |code, part| format!("{code}-in-{part}")).to_lowercase()
    }

    /// Such as "PART C must use recursion".
    pub fn words(&self) -> String {
        let who = self.part.as_ref().map_or("The code".into(), |id| format!("PART {id}"));
        match self.demand() {
            Demand::OnlyImports([]) => format!("{who} must not import a library"),
            Demand::OnlyImports(names) => format!("{who} may import only {}", listing_of(names, usize::MAX)),
            Demand::Forbid(feature) => format!("{who} must not use {feature}"),
            Demand::Require(feature) => format!("{who} must use {feature}"),
        }
    }

    /// For the marking scheme that students get.
    pub fn terms(&self) -> String {
        match self.cost > Points::ZERO {
            true => format!("{}. Breaking this rule takes {} off the mark.", self.words(), self.cost),
            false => format!("{}. Work that breaks this rule is looked at by the staff.", self.words()),
        }
    }
}

impl Rubric {
    /// Each rule with the code of its finding. A code that is taken gets a number.
    pub fn coded_rules(&self) -> Vec<(String, &Rule)> {
        let codes: Vec<String> = self.rules.iter().map(Rule::code).collect();
        let numbered =
            |(place, code): (usize, &String)| match codes[..place].iter().filter(|earlier| *earlier == code).count() {
                0 => code.clone(),
                earlier => format!("{code}-{}", earlier + 1),
            };
        codes.iter().enumerate().map(numbered).zip(&self.rules).collect()
    }
}

pub fn validate(rubric: &Rubric) -> Result<(), Invalid> {
    Invalid::unless(rubric.rules.len() <= MOST_RULES, "rule", format!("a rubric has at most {MOST_RULES} rules"))?;
    for (place, rule) in rubric.rules.iter().enumerate() {
        let at = |field: &str| format!("rule[{place}]{field}");
        let stated = [rule.only_imports.is_some(), rule.forbid.is_some(), rule.require.is_some()];
        let is_single = stated.iter().filter(|is_stated| **is_stated).count() == 1;
        Invalid::unless(is_single, at(""), "a rule has exactly one of `only_imports`, `forbid` and `require`")?;
        Invalid::unless(rule.cost >= Points::ZERO, at(".cost"), "a cost cannot be negative: it is taken off the mark")?;
        for (index, name) in rule.only_imports.iter().flatten().enumerate() {
            let message = format!("{name:?} is not one name, such as \"random\", \"stdio.h\" or \"java.util\"");
            Invalid::unless(IMPORT.is_match(name), at(&format!(".only_imports[{index}]")), message)?;
        }
        let ids = || rubric.parts.values().map(|part| &*part.id);
        if let Some(id) = rule.part.as_ref().filter(|_| !ids().any(|id| rule.is_for(id))) {
            let is_by_hand = rubric.hand_parts.iter().any(|hand| rule.is_for(&hand.part.id));
            Invalid::unless(!is_by_hand, at(".part"), "this part is marked by hand, and has no code of its own")?;
            return Err(Invalid::unknown(at(".part"), id, ids().collect::<std::collections::BTreeSet<_>>()));
        }
        for earlier in &rubric.rules[..place] {
            let is_same_part = rule.part.as_ref().map_or(earlier.part.is_none(), |id| earlier.is_for(id));
            let is_repeat = is_same_part && earlier.demand() == rule.demand();
            Invalid::unless(!is_repeat, at(""), "an earlier rule says the same, so one mistake would cost twice")?;
            let bars = |ban: &Rule, need: &Rule| {
                (is_same_part || ban.part.is_none()) && ban.forbid.is_some() && ban.forbid == need.require
            };
            let message = format!("no code can keep both this and the rule \"{}\"", earlier.words());
            Invalid::unless(!bars(earlier, rule) && !bars(rule, earlier), at(""), message)?;
        }
    }
    Ok(())
}
