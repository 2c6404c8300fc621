//! Steps that suit a core of a given size.

use corelab_analysis::profile::greatest_common_divisor;
use corelab_base::Order;

/// The mean of the widest gap that is left after each bomb, until the step comes round. The lower, the sooner it finds things.
pub fn mean_widest_gap(step: u32, core_size: u32) -> f64 {
    // The gaps have two widths at a time. Each bomb cuts a narrow one out of a wide one, as in Euclid's algorithm.
    let (mut gaps, mut sum) = ([(u64::from(step), 1), (u64::from(core_size - step), 1)], u64::from(core_size));
    while step > 0 && gaps[0].0 != gaps[1].0 {
        let ((narrow, few), (wide, count)) = (gaps[0].min(gaps[1]), gaps[0].max(gaps[1]));
        let cuts = (wide - 1) / narrow;
        sum += count * (cuts * wide - narrow * cuts * (cuts - 1) / 2);
        gaps = [(narrow, few + cuts * count), (wide - cuts * narrow, count)];
    }
    sum as f64 * f64::from(greatest_common_divisor(step, core_size)) / f64::from(core_size)
}

/// The values that, taken so many times, make the best steps of this modulus. The best come first.
pub fn best(modulus: u32, times: u32, core_size: u32) -> Vec<u32> {
    const MOST_LOOKED_AT: usize = 30_000;
    let step = |value: u32| (u64::from(value) * u64::from(times) % u64::from(core_size)) as u32;
    let stride = (modulus / greatest_common_divisor(modulus, times)).max(1);
    let values = (stride..core_size)
        .step_by(stride as usize)
        .filter(|value| greatest_common_divisor(step(*value), core_size) == modulus);
    // In a huge core, a sample from all over it must do.
    let values = values.step_by(((core_size / stride) as usize / MOST_LOOKED_AT).max(1));
    let mut ranked = Vec::from_iter(values.map(|value| (value, mean_widest_gap(step(value), core_size))));
    ranked.order_by(|one, other| one.1.total_cmp(&other.1));
    ranked.iter().take((ranked.len() / 4).max(8)).map(|(value, _)| *value).collect()
}

/// The number that gives 1 when multiplied by this one.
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

/// The rings of imps that the core allows, the smallest first: each one's points, and its step.
pub fn imp_rings(core_size: u32) -> impl Iterator<Item = (i64, i64)> {
    (3..40).filter_map(move |points| Some((points, inverse(points, core_size)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gaps_are_those_that_bombing_leaves() {
        for (step, size) in (1..80).map(|step| (step, 80)).chain([(3044, 8000), (1, 55)]) {
            let (mut hit, mut sum) = (vec![0], 0);
            let count = size / greatest_common_divisor(step, size);
            for bomb in 1..count {
                sum += hit.windows(2).map(|pair| pair[1] - pair[0]).chain([size - hit[hit.len() - 1]]).max().unwrap();
                hit.push(bomb * step % size);
                hit.sort_unstable();
            }
            assert!((mean_widest_gap(step, size) - f64::from(sum) / f64::from(count)).abs() < 1e-9, "{step} in {size}");
        }
    }

    #[test]
    fn the_known_steps_are_found() {
        assert!(best(4, 1, 8000)[..8].contains(&3044) && best(5, 1, 8000)[..8].contains(&3315));
        assert_eq!(Vec::from_iter(imp_rings(8000).take(3)), [(3, 2667), (7, 1143), (9, 889)]);
    }
}
