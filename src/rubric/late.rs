//! The `[late]` table: when work is due, and what each day after that costs.

use std::collections::BTreeMap;

use jiff::SignedDuration;
use jiff::tz::TimeZone;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::types::{Moment, Points, Student};

const DAY_SECONDS: u64 = 24 * 60 * 60;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct LatePolicy {
    written: Written,
    zone: TimeZone,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    due: Due,
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "zone_name")]
    zone: Option<String>,
    #[serde(default)]
    grace_minutes: u32,
    #[serde(deserialize_with = "percent")]
    percent_per_day: f64,
    #[serde(default = "no_cap", deserialize_with = "percent")]
    cap_percent: f64,
    #[serde(default)]
    percent_of: Base,
    /// Deadlines in place of `due`, by the section's name on the roster.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    sections: BTreeMap<String, Due>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Base {
    #[default]
    Maximum,
    Earned,
}

/// A due time in a TOML file, with or without quotes.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Due(pub Moment);

impl<'de> Deserialize<'de> for Due {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Due, D::Error> {
        let text = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => text,
            toml::Value::Datetime(time) => time.to_string(),
            other => other.to_string(),
        };
        Moment::try_from(text).map(Due).map_err(D::Error::custom)
    }
}

fn no_cap() -> f64 {
    100.0
}

fn percent<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let value = f64::deserialize(deserializer)?;
    let in_range = (0.0..=100.0).contains(&value);
    in_range.then_some(value).ok_or_else(|| D::Error::custom(format!("{value} is not a percentage from 0 to 100")))
}

fn zone_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(deserializer)?;
    zone_named(&name).map(|_| Some(name)).map_err(D::Error::custom)
}

fn zone_named(name: &str) -> Result<TimeZone, String> {
    TimeZone::get(name).map_err(|_| {
        format!(
            "this machine knows no time zone \"{name}\": use a name such as \"America/Toronto\", \
             or leave `zone` out and end `due` with an offset such as -05:00"
        )
    })
}

impl TryFrom<Written> for LatePolicy {
    type Error = String;

    fn try_from(written: Written) -> Result<LatePolicy, String> {
        let zone = match (&written.zone, written.due.0.offset) {
            (Some(name), _) => zone_named(name)?,
            (None, Some(offset)) => TimeZone::fixed(offset),
            (None, None) => return Err("`due` needs its time zone: add a line like zone = \"America/Toronto\"".into()),
        };
        Ok(LatePolicy { written, zone })
    }
}

impl From<LatePolicy> for Written {
    fn from(policy: LatePolicy) -> Written {
        policy.written
    }
}

impl LatePolicy {
    pub fn due(&self) -> Moment {
        self.written.due.0
    }

    /// The sections that have a deadline of their own.
    pub fn sections(&self) -> impl Iterator<Item = &str> {
        self.written.sections.keys().map(String::as_str)
    }

    /// The deadline of the student's section, or the latest of their sections', or else the class's.
    pub fn due_for(&self, student: &Student) -> Moment {
        let theirs = self.written.sections.iter().filter(|(section, _)| student.is_in_section(section));
        theirs.map(|(_, due)| due.0).max_by_key(|due| due.clock_in(&self.zone)).unwrap_or(self.due())
    }

    /// The deadline that the roster gives the student, if it is later than the rubric's.
    pub fn extension(&self, student: &Student) -> Option<Moment> {
        student.due.filter(|due| self.is_before(self.due_for(student), *due))
    }

    pub fn is_before(&self, first: Moment, second: Moment) -> bool {
        second.clock_in(&self.zone).duration_since(first.clock_in(&self.zone)).as_mins() > 0
    }

    /// The same instant on the course's clock.
    pub fn local(&self, moment: Moment) -> Moment {
        Moment { clock: moment.clock_in(&self.zone), offset: None }
    }

    /// Days begun since the grace ran out. They are counted on the course's clock, so a change to or from summer
    /// time costs nobody a day, and in whole minutes, so 23:59:40 meets a deadline of 23:59.
    pub fn days_late(&self, submitted: Moment, due: Moment) -> u32 {
        let after = submitted.clock_in(&self.zone).duration_since(due.clock_in(&self.zone));
        let over = after - SignedDuration::from_mins(self.written.grace_minutes.into());
        let seconds = u64::try_from(over.as_mins() * 60).unwrap_or(0);
        u32::try_from(seconds.div_ceil(DAY_SECONDS)).unwrap_or(u32::MAX)
    }

    /// What `days` cost work that earned `score` out of `max`: never more than it earned.
    pub fn penalty(&self, days: u32, score: Points, max: Points) -> Points {
        let percent = (self.written.percent_per_day * f64::from(days)).min(self.written.cap_percent);
        let base = match self.written.percent_of {
            Base::Maximum => max,
            Base::Earned => score,
        };
        base.share(percent / 100.0).min(score)
    }

    /// The deadline and the rule in words, for a marking scheme.
    pub fn terms(&self) -> String {
        let zone = self.written.zone.as_ref().map(|zone| format!(" ({zone})")).unwrap_or_default();
        let grace = match self.written.grace_minutes {
            0 => String::new(),
            minutes => format!(", with {minutes} minutes' grace"),
        };
        let own = |(section, due): (&String, &Due)| format!(" For section {section} it is due at {}.", due.0);
        let sections: String = self.written.sections.iter().map(own).collect();
        format!("Work is due at {}{zone}{grace}.{sections} {}", self.due(), self.rule())
    }

    /// The rule in words, for a student's report.
    pub fn rule(&self) -> String {
        let Written { percent_per_day, cap_percent, percent_of, .. } = self.written;
        let base = match percent_of {
            Base::Maximum => "the maximum",
            Base::Earned => "the mark",
        };
        let cap = if cap_percent < 100.0 { format!(", up to {cap_percent}%") } else { String::new() };
        format!("Each day costs {percent_per_day}% of {base}{cap}.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn policy(text: &str) -> Result<LatePolicy, toml::de::Error> {
        toml::Value::Table(toml::from_str(text)?).try_into()
    }

    fn days(policy: &LatePolicy, submitted: &str) -> u32 {
        policy.days_late(Moment::try_from(submitted.to_string()).unwrap(), policy.due())
    }

    #[test]
    fn days_begin_when_the_grace_ends() {
        let policy = policy("due = 2026-03-02T23:59:00-05:00\ngrace_minutes = 15\npercent_per_day = 10").unwrap();
        for (submitted, expected) in [
            ("2026-02-01 10:00", 0),
            ("2026-03-03 00:14:59", 0),
            ("2026-03-03 00:15", 1),
            ("2026-03-03T05:14:00Z", 0),
            ("2026-03-03T05:15:00Z", 1),
            ("2026-03-04 00:14", 1),
            ("2026-03-04 00:15", 2),
        ] {
            assert_eq!(days(&policy, submitted), expected, "{submitted}");
        }
    }

    #[test]
    fn a_day_of_25_hours_is_one_day() {
        let policy = policy("due = '2026-10-31 23:59'\nzone = 'America/Toronto'\npercent_per_day = 10").unwrap();
        assert_eq!(days(&policy, "2026-11-01T23:50:00-05:00"), 1);
    }

    #[test]
    fn the_penalty_stops_at_the_cap_and_at_zero() {
        let points = |value: f64| Points::try_from(value).unwrap();
        let text = "due = '2026-03-02 23:59Z'\npercent_per_day = 10\ncap_percent = 25\n";
        let of_maximum = policy(text).unwrap();
        assert_eq!(of_maximum.penalty(2, points(80.0), points(100.0)), points(20.0));
        assert_eq!(of_maximum.penalty(9, points(80.0), points(100.0)), points(25.0));
        assert_eq!(of_maximum.penalty(2, points(7.0), points(100.0)), points(7.0));
        let of_earned = policy(&format!("{text}percent_of = 'earned'")).unwrap();
        assert_eq!(of_earned.penalty(2, points(80.0), points(100.0)), points(16.0));
    }

    #[test]
    fn an_unclear_policy_is_refused() {
        for (text, cause) in [
            ("due = '2026-03-02 23:59'\npercent_per_day = 10", "needs its time zone"),
            ("due = '02/03/2026 23:59'\nzone = 'UTC'\npercent_per_day = 10", "not a date and time"),
            ("due = 2026-03-02\nzone = 'UTC'\npercent_per_day = 10", "not a date and time"),
            ("due = '2026-03-02 23:59'\nzone = 'Nowhere'\npercent_per_day = 10", "no time zone"),
            ("due = '2026-03-02 23:59Z'\npercent_per_day = 110", "0 to 100"),
            ("due = '2026-03-02 23:59Z'\npercent_per_day = 10\ngrace = 5", "unknown field"),
        ] {
            let message = policy(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
