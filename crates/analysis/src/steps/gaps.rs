//! The gaps that bombing leaves. Each bomb cuts a narrow gap out of a widest one, so their widths shrink as the numbers
//! of Euclid's algorithm do (the three-distance theorem), and no bomb has to be thrown to know them.

use super::greatest_common_divisor;

/// A time when the gaps have just two widths. A width is the distance from a bomb to its neighbour.
#[derive(Clone, Copy)]
struct Stage {
    narrow: u32,
    narrow_count: u32,
    wide: u32,
    wide_count: u32,
}

impl Stage {
    /// How many narrow gaps are cut out of each wide one before the next stage.
    fn cuts(self) -> u32 {
        (self.wide - 1) / self.narrow
    }
}

/// From the second bomb until the step comes round. `step` is below the core size.
fn stages(step: u32, core_size: u32) -> impl Iterator<Item = Stage> {
    let narrow = step.min(core_size - step);
    let first = Stage { narrow, narrow_count: 1, wide: core_size - narrow, wide_count: 1 };
    std::iter::successors((step > 0).then_some(first), |stage| {
        let cuts = stage.cuts();
        (cuts > 0).then(|| Stage {
            narrow: stage.wide - cuts * stage.narrow,
            narrow_count: stage.wide_count,
            wide: stage.narrow,
            wide_count: stage.narrow_count + cuts * stage.wide_count,
        })
    })
}

/// How many bombs it takes until no `size` cells in a row are unbombed. `None` if the step's modulus is above `size`,
/// since it then comes round first.
pub fn bombs_needed(step: u32, size: u32, core_size: u32) -> Option<u32> {
    if size >= core_size {
        return Some(1);
    }
    let last = stages(step % core_size, core_size).find(|stage| stage.narrow <= size)?;
    let cuts = last.wide.saturating_sub(size).div_ceil(last.narrow);
    Some(last.narrow_count + (1 + cuts) * last.wide_count)
}

/// The mean of the widest gap that is left after each bomb, until the step comes round. The lower, the sooner it finds
/// things, whatever their size.
pub fn mean_widest_gap(step: u32, core_size: u32) -> f64 {
    let sum_over = |stage: Stage| {
        let [narrow, wide, count, cuts] = [stage.narrow, stage.wide, stage.wide_count, stage.cuts()].map(u64::from);
        // The last stage lasts for one bomb, which makes all the gaps alike.
        if cuts == 0 { wide } else { count * (cuts * wide - narrow * cuts * (cuts - 1) / 2) }
    };
    let sum = u64::from(core_size) + stages(step % core_size, core_size).map(sum_over).sum::<u64>();
    sum as f64 * f64::from(greatest_common_divisor(step, core_size)) / f64::from(core_size)
}
