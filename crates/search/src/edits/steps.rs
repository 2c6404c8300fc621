//! Steps that suit a core of a given size.

use corelab_analysis::steps::{greatest_common_divisor, mean_widest_gap};
pub use corelab_analysis::steps::{imp_rings, inverse};
use corelab_base::Order;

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_known_steps_are_found() {
        assert!(best(4, 1, 8000)[..8].contains(&3044) && best(5, 1, 8000)[..8].contains(&3315));
        assert_eq!(Vec::from_iter(imp_rings(8000).take(3)), [(3, 2667), (7, 1143), (9, 889)]);
    }
}
