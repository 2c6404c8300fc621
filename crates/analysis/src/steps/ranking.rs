//! Steps in order of how soon they hit a target of a given size, wherever it lies.

use corelab_base::Order;
use corelab_base::wording::{counted, with_commas};
use corelab_mars::{Settings, signed};
use serde::Serialize;

use super::{bombs_needed, greatest_common_divisor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranking {
    pub core_size: u32,
    /// Of the target, in cells.
    pub size: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct RankedStep {
    pub step: u32,
    pub modulus: u32,
    /// Until no `size` cells in a row are unbombed.
    pub bombs: u32,
}

/// Of a step, among those of its modulus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Standing {
    pub bombs: u32,
    /// One more than the number that need fewer bombs.
    pub rank: u32,
    /// How many others need just as many.
    pub equals: u32,
    pub among: u32,
    pub best: RankedStep,
}

impl Ranking {
    /// Against the longest warrior that the hill allows.
    pub fn on(settings: &Settings) -> Self {
        Self { core_size: settings.core_size.max(1), size: settings.max_length }
    }

    /// The best first, and of equals the smaller. They go up to half the core size, since a larger step is a smaller one
    /// backwards. Those that never hit the target are left out.
    pub fn steps(self, modulus: Option<u32>) -> Vec<RankedStep> {
        let mut steps = self.unranked(modulus);
        steps.order_by_key(|ranked| ranked.bombs);
        steps
    }

    fn unranked(self, wanted: Option<u32>) -> Vec<RankedStep> {
        let stride = wanted.unwrap_or(1).max(1);
        let measured = |step| {
            let modulus = greatest_common_divisor(step, self.core_size);
            let is_wanted = wanted.is_none_or(|wanted| wanted == modulus);
            let bombs = is_wanted.then(|| bombs_needed(step, self.size, self.core_size))??;
            Some(RankedStep { step, modulus, bombs })
        };
        (stride..=self.core_size / 2).step_by(stride as usize).filter_map(measured).collect()
    }

    /// `None` if it never hits the target.
    pub fn standing(self, step: u32) -> Option<Standing> {
        let bombs = bombs_needed(step, self.size, self.core_size)?;
        let all = self.unranked(Some(greatest_common_divisor(step, self.core_size)));
        let best = *all.iter().min_by_key(|other| other.bombs)?;
        let count = |order| all.iter().filter(|other| other.bombs.cmp(&bombs) == order).count() as u32;
        let (better, same) = (count(std::cmp::Ordering::Less), count(std::cmp::Ordering::Equal));
        Some(Standing { bombs, rank: better + 1, equals: same - 1, among: all.len() as u32, best })
    }

    /// How a step ranks, in plain text. `shot` is `bomb` or `scan`.
    pub fn sentences(self, step: i64, shot: &str) -> String {
        let wrapped = step.rem_euclid(self.core_size.into()) as u32;
        let modulus = greatest_common_divisor(wrapped, self.core_size);
        let step = match step.unsigned_abs() < self.core_size.into() {
            true => step.to_string(),
            false => format!("{step}, which comes to {} in this core,", signed(wrapped, self.core_size)),
        };
        let number = |number: u32| with_commas(number.into());
        let target = format!("a warrior of {}", counted(number(self.size), "cell"));
        let Some(Standing { bombs, rank, equals, among, best }) = self.standing(wrapped) else {
            return format!(
                "A step of {step} has no rank: its {shot}s stay {} apart, so {target} can hide between them.",
                counted(number(modulus), "cell")
            );
        };
        let level = if equals > 0 { format!(", level with {}", counted(number(equals), "other")) } else { "".into() };
        let better =
            if rank > 1 { format!(" The best, {}, needs {}.", best.step, number(best.bombs)) } else { "".into() };
        format!(
            "A step of {step} ranks {} of {} among the steps of modulus {modulus}{level}. \
             It needs {} to be sure of reaching {target}.{better}",
            number(rank),
            number(among),
            counted(number(bombs), shot),
        )
    }
}
