//! The arithmetic of steps: how soon a loop's bombs cover the core, and which steps close a ring of imps.

mod gaps;
mod ranking;

pub use self::gaps::{bombs_needed, mean_widest_gap};
pub use self::ranking::{RankedStep, Ranking, Standing};

/// Any step that shares no factor with the core size closes some ring of imps, but none is meant to have more points.
pub(crate) const LARGEST_RING: i64 = 500;

pub fn greatest_common_divisor(one: u32, other: u32) -> u32 {
    if one == 0 { other } else { greatest_common_divisor(other % one, one) }
}

/// The moduli that a core's steps can have, the smallest first.
pub fn moduli(core_size: u32) -> impl Iterator<Item = u32> {
    (1..=core_size / 2).filter(move |modulus| core_size.is_multiple_of(*modulus))
}

/// The number that gives 1 when multiplied by this one. So it gives an imp ring's step from its points, and its points
/// from its step.
pub fn inverse(value: i64, core_size: u32) -> Option<i64> {
    let size = i64::from(core_size);
    let (mut remainders, mut factors) = ((size, value.rem_euclid(size)), (0, 1));
    while remainders.1 != 0 {
        let quotient = remainders.0 / remainders.1;
        remainders = (remainders.1, remainders.0 - quotient * remainders.1);
        factors = (factors.1, factors.0 - quotient * factors.1);
    }
    (remainders.0 == 1).then(|| factors.0.rem_euclid(size))
}

/// The small rings of imps that the core allows, the smallest first: each one's points, and its step.
pub fn imp_rings(core_size: u32) -> impl Iterator<Item = (i64, i64)> {
    (3..40).filter_map(move |points| Some((points, inverse(points, core_size)?)))
}
