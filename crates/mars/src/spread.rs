//! corelab's own order of a duel's placements, which covers the distances evenly.

use crate::scramble::scramble;

/// The distances are cut into equal stretches, one for each round of a match. A pass takes one distance from every
/// stretch, and the next pass another. Each side moves first in turn, and no placement comes again before all have come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    distances: u64,
    stretches: u64,
    /// From one stretch to the next that is visited, so that a part of a pass is spread too.
    stride: u64,
    key: u64,
    visits: u64,
    played: u64,
}

impl Spread {
    /// `key` is random bits.
    pub fn new(distances: u64, rounds: u32, key: u64) -> Self {
        let stretches = u64::from(rounds).clamp(1, distances);
        Self { distances, stretches, stride: golden_stride(stretches), key, visits: 0, played: 0 }
    }

    /// Which of the distances comes next, and who moves first.
    pub fn next(&mut self) -> (u32, usize) {
        let Self { distances, stretches, stride, key, played, .. } = *self;
        loop {
            let (pass, stretch) = (self.visits / stretches, self.visits % stretches * stride % stretches);
            self.visits = (self.visits + 1) % (stretches * distances.div_ceil(stretches));
            let [start, end] = [stretch, stretch + 1].map(|stretch| stretch * distances / stretches);
            let width = end - start;
            if pass < width {
                // Exactly even gaps could keep pace with a bomber's step.
                let jitter = (scramble(key ^ stretch) >> 32) % (width / 4).max(1);
                let offset = start + (jitter + pass * golden_stride(width)) % width;
                self.played += 1;
                let first = (played % distances + played / distances) % 2;
                return (((key % distances + offset) % distances) as u32, first as usize);
            }
        }
    }
}

/// A step that visits all of so many places in a ring, and leaves even gaps on the way.
fn golden_stride(places: u64) -> u64 {
    let ideal = places * 382 / 1000;
    (ideal.max(1)..).find(|&stride| are_coprime(stride, places)).unwrap_or(1)
}

fn are_coprime(one: u64, other: u64) -> bool {
    if other == 0 { one == 1 } else { are_coprime(other, one % other) }
}
