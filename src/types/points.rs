//! Marks as whole hundredths, so that sums are exact on every machine.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A mark, to two decimal places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(into = "f64", try_from = "f64")]
pub struct Points(i64);

const LARGEST: f64 = 1e6;

impl Points {
    pub const ZERO: Points = Points(0);

    /// The given share of these points. A share short of the whole never rounds up to it.
    pub fn share(self, share: f64) -> Points {
        let rounded = (self.0 as f64 * share.clamp(0.0, 1.0)).round() as i64;
        let short_of_whole = share < 1.0 - 1e-9 && self.0 > 0;
        Points(if short_of_whole { rounded.min(self.0 - 1) } else { rounded })
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> f64 {
        points.as_f64()
    }
}

impl TryFrom<f64> for Points {
    type Error = String;

    fn try_from(value: f64) -> Result<Points, String> {
        if value.abs() <= LARGEST {
            Ok(Points((value * 100.0).round() as i64))
        } else {
            Err(format!("{value} is not a mark: the largest is {LARGEST}"))
        }
    }
}

impl Add for Points {
    type Output = Points;

    fn add(self, other: Points) -> Points {
        Points(self.0 + other.0)
    }
}

impl Sub for Points {
    type Output = Points;

    fn sub(self, other: Points) -> Points {
        Points(self.0 - other.0)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(points: I) -> Points {
        points.fold(Points::ZERO, Add::add)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.as_f64().to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_loss_never_rounds_to_full_marks() {
        let three = Points::try_from(3.0).unwrap();
        assert_eq!(three.share(0.9999).to_string(), "2.99");
        assert_eq!(three.share(1.0).to_string(), "3");
        assert_eq!(three.share(0.5).to_string(), "1.5");
    }

    #[test]
    fn only_finite_numbers_are_marks() {
        assert!(Points::try_from(f64::NAN).is_err());
        assert!(Points::try_from(f64::INFINITY).is_err());
    }
}
