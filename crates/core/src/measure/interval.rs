//! Clopper–Pearson intervals, with `libm` so that all platforms agree.

use super::Estimate;

impl Estimate {
    /// The share of `hits` among independent `samples`, with its Clopper–Pearson interval. `None`
    /// without samples, with more hits than samples, or unless `confidence` is between 0 and 1.
    pub fn of_share(hits: u64, samples: u64, confidence: f64) -> Option<Self> {
        let is_valid = samples > 0 && hits <= samples && confidence > 0.0 && confidence < 1.0;
        is_valid.then(|| interval(hits, samples, 1.0 - confidence))
    }
}

/// The interval that misses the true share with probability at most `risk`. Its ends are rounded
/// outward to four digits.
pub(crate) fn interval(hits: u64, samples: u64, risk: f64) -> Estimate {
    let round = |end: f64, outward: fn(f64) -> f64| {
        let scale = libm::exp10(3.0 - libm::log10(end).floor());
        if end > 0.0 { outward(end * scale) / scale } else { 0.0 }
    };
    let low = round(lower_end(hits, samples, risk / 2.0), f64::floor);
    let high = round(1.0 - lower_end(samples - hits, samples, risk / 2.0), f64::ceil);
    Estimate { value: hits as f64 / samples as f64, low, high }
}

/// The share at which `hits` or more have the probability `risk`.
fn lower_end(hits: u64, samples: u64, risk: f64) -> f64 {
    let (mut low, mut high) = (0.0, hits as f64 / samples as f64);
    while let middle = (low + high) / 2.0
        && low < middle
        && middle < high
    {
        if upper_tail(hits as f64, samples as f64, middle) < risk {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}

/// The probability of `k` or more hits in `n` trials, for `p` < `k`/`n`, where the terms fall.
fn upper_tail(mut k: f64, n: f64, p: f64) -> f64 {
    let ways = libm::lgamma(n + 1.0) - libm::lgamma(k + 1.0) - libm::lgamma(n - k + 1.0);
    let mut term = libm::exp(ways + k * libm::log(p) + (n - k) * libm::log1p(-p));
    let mut sum = 0.0;
    while term > f64::max(sum * 1e-12, 1e-300) {
        sum += term;
        term *= (n - k) / (k + 1.0) * p / (1.0 - p);
        k += 1.0;
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Promise;

    #[test]
    fn intervals_have_their_closed_forms_and_hold_the_share() {
        // With no hit the upper end is 1 − (risk/2)^(1/n).
        assert_eq!(interval(0, 10, 0.05).high, 0.3085);
        assert_eq!(interval(10, 10, 0.05).low, 0.6915);
        for samples in [1, 2, 1000, 1_000_000, Promise::MAX_SAMPLES] {
            for hits in [0, 1, samples / 3, samples - 1, samples] {
                let Estimate { value, low, high } = interval(hits, samples, 0.025);
                assert!(0.0 <= low && low <= value && value <= high && high <= 1.0);
                assert!(high - low < 3.0 / (samples as f64).sqrt() + 2e-4, "{hits} of {samples}");
            }
        }
    }
}
