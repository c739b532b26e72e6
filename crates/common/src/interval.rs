//! 95% confidence intervals, as `[low, high]`.

/// The 97.5% point of the standard normal distribution.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// Wilson's interval for a chance. Unlike the textbook one, it keeps a width at 0 successes.
pub fn wilson(successes: u64, trials: u64) -> [f64; 2] {
    if trials == 0 {
        return [0.0, 1.0];
    }
    let (hits, misses) = (successes as f64, (trials - successes) as f64);
    let z_squared = Z_95 * Z_95;
    let centre = hits + z_squared / 2.0;
    let reach = Z_95 * (hits * misses / trials as f64 + z_squared / 4.0).sqrt();
    let scale = trials as f64 + z_squared;
    // At either extreme the bound is exact, which rounding would spoil.
    let low = if successes == 0 {
        0.0
    } else {
        (centre - reach) / scale
    };
    let high = if successes == trials {
        1.0
    } else {
        (centre + reach) / scale
    };
    [low, high]
}

/// Student's interval for the mean of `count` independent samples. `sample_variance` has
/// `count − 1` as its divisor. One sample gives no interval.
pub fn student(mean: f64, sample_variance: f64, count: u64) -> Option<[f64; 2]> {
    let freedom = count.checked_sub(1).filter(|&freedom| freedom > 0)?;
    let reach = student_t(freedom) * (sample_variance / count as f64).sqrt();
    Some([mean - reach, mean + reach])
}

/// The 97.5% point of Student's t, to about four decimals.
fn student_t(freedom: u64) -> f64 {
    const FEW: [f64; 6] = [
        12.706_205, 4.302_653, 3.182_446, 2.776_445, 2.570_582, 2.446_912,
    ];
    if freedom <= FEW.len() as u64 {
        return FEW[freedom as usize - 1];
    }
    // Fisher's expansion in powers of 1/freedom, with its polynomials evaluated at Z_95.
    const TERMS: [f64; 5] = [Z_95, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
    TERMS
        .iter()
        .rev()
        .fold(0.0, |sum, term| sum / freedom as f64 + term)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_matches_published_values() {
        let [low, high] = wilson(81, 263);
        assert!((low - 0.2553).abs() < 5e-5 && (high - 0.3662).abs() < 5e-5);
        let [low, high] = wilson(0, 20);
        assert!(low == 0.0 && (high - 0.1611).abs() < 5e-5);
        assert_eq!(wilson(20, 20)[1], 1.0);
    }

    #[test]
    fn student_matches_the_tables() {
        for (freedom, expected) in [(1, 12.7062), (7, 2.3646), (15, 2.1314), (120, 1.9799)] {
            assert!((student_t(freedom) - expected).abs() < 1e-4, "{freedom}");
        }
        assert_eq!(student(3.0, 0.0, 1), None);
    }
}
