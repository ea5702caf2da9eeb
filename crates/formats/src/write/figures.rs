//! How the data bears out each rule.

use serde_json::Value;

use super::Document;

/// A number rounded to a few significant digits.
pub fn round(number: f64, digits: usize) -> f64 {
    format!("{number:.0$e}", digits - 1).parse().unwrap_or(number)
}

/// A confidence with four places. It is rounded down, so that only an exact rule shows 1.
pub fn floor(confidence: f64) -> f64 {
    (confidence * 1e4 + 1e-9).floor() / 1e4
}

impl Document {
    /// The support of the rule at `place`, if it was counted.
    pub fn support(&self, place: usize) -> Option<usize> {
        self.supports.as_ref()?.get(place).copied()
    }

    /// The confidence and the lift of the rule at `place`, if it has them.
    pub(super) fn shares(&self, place: usize) -> Option<(f64, f64)> {
        Some((*self.confidences.get(place)?, *self.lifts.get(place)?))
    }

    pub(super) fn json_rule(&self, place: usize) -> Value {
        let mut object = self.vocabulary.json(&self.rules[place]);
        if let Some(support) = self.support(place) {
            object["support"] = support.into();
        }
        if let Some((confidence, lift)) = self.shares(place) {
            object["confidence"] = confidence.into();
            object["lift"] = lift.into();
        }
        object
    }
}
