//! The arithmetic of steps, held to bombs that are really thrown.

use corelab_analysis::steps::{Ranking, bombs_needed, greatest_common_divisor, inverse, mean_widest_gap, moduli};

/// The longest run of unbombed cells after each bomb, until the step comes round.
fn longest_runs(step: u32, core_size: u32) -> Vec<u32> {
    let (mut hit, mut runs, mut cell) = (Vec::new(), Vec::new(), 0);
    while let Err(place) = hit.binary_search(&cell) {
        hit.insert(place, cell);
        let widest = hit.windows(2).map(|pair| pair[1] - pair[0]).fold(core_size - hit[hit.len() - 1], u32::max);
        runs.push(widest - 1);
        cell = (cell + step) % core_size;
    }
    runs
}

fn assert_as_thrown(step: u32, core_size: u32, sizes: impl IntoIterator<Item = u32>) {
    let runs = longest_runs(step, core_size);
    for size in sizes {
        let thrown = runs.iter().position(|run| *run < size).map(|index| index as u32 + 1);
        assert_eq!(bombs_needed(step, size, core_size), thrown, "step {step}, size {size}, core {core_size}");
    }
    let mean = runs.iter().map(|run| f64::from(run + 1)).sum::<f64>() / runs.len() as f64;
    assert!((mean_widest_gap(step, core_size) - mean).abs() < 1e-9, "step {step}, core {core_size}");
}

#[test]
fn every_step_of_the_small_cores_is_as_thrown() {
    for core_size in 1..=80 {
        (0..=core_size).for_each(|step| assert_as_thrown(step, core_size, 0..=core_size + 1));
    }
}

#[test]
fn steps_of_large_cores_are_as_thrown() {
    for (core_size, stride) in [(8000, 20), (55_440, 132), (1_000_000, 2500), (1 << 20, 4096)] {
        for step in (1..=20).map(|count| count * count * 7 * stride % core_size).chain([stride, core_size - stride]) {
            assert_as_thrown(step, core_size, [stride - 1, stride, 2 * stride + 1, 25 * stride, core_size - 1]);
        }
    }
    assert_as_thrown(3044, 8000, 1..=400);
    assert_eq!(bombs_needed(1, 1, u32::MAX), Some(u32::MAX));
}

#[test]
fn a_standing_agrees_with_the_list() {
    let ranking = Ranking { core_size: 800, size: 20 };
    for modulus in moduli(800) {
        let all = ranking.steps(Some(modulus));
        assert_eq!(all.is_empty(), modulus > 20);
        assert!(all.is_sorted_by_key(|ranked| (ranked.bombs, ranked.step)));
        for ranked in &all {
            let standing = ranking.standing(ranked.step).unwrap();
            let equals = &all[standing.rank as usize - 1..][..standing.equals as usize + 1];
            assert!(equals.iter().eq(all.iter().filter(|other| other.bombs == ranked.bombs)));
            assert_eq!((standing.among as usize, standing.best), (all.len(), all[0]));
            assert_eq!(ranking.standing(800 - ranked.step), Some(standing));
        }
    }
    assert_eq!([0, 25, 400].map(|step| ranking.standing(step)), [None; 3]);
}

#[test]
fn a_ring_closes_unless_its_points_share_a_factor_with_the_core() {
    for (points, core_size) in (1..100).flat_map(|points| [80, 8000, 8191, 55_440].map(|size| (points, size))) {
        let turn = inverse(points.into(), core_size).map(|step| step * i64::from(points) % i64::from(core_size));
        assert_eq!(turn, (greatest_common_divisor(points, core_size) == 1).then_some(1));
    }
}
