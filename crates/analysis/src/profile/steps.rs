//! The step of a bombing or scanning loop, found in where it really aims.

use std::collections::BTreeMap;

use corelab_base::Order;
use corelab_mars::lineage::Stamp;
use corelab_mars::signed;
use corelab_redcode::Assembly;

use super::{Return, Step, StepKind, offset};
use crate::steps::greatest_common_divisor;

/// How many targets count as early, in a large core.
const EARLY_TARGETS: usize = 100;
/// Fewer show no pattern.
const FEWEST_TARGETS: usize = 4;
/// A shorter step copies or clears.
const SHORTEST_STEP: u64 = 3;

/// The targets of one operand of one instruction, from the first cell that ran it.
#[derive(Clone, Default)]
struct Stream {
    cell: u32,
    /// The first few, each after its cycle.
    targets: Vec<(u32, u32)>,
    /// The cycle of the first target in the running code, and the instruction that was there.
    reached: Option<(u32, usize)>,
}

pub(super) struct Streams {
    /// By instruction: what its A and its B operand test, and what it overwrites.
    streams: Vec<[Stream; 3]>,
    core_size: u32,
}

impl Streams {
    pub const BOMBS: usize = 2;

    pub fn new(length: usize, core_size: u32) -> Self {
        Self { streams: vec![Default::default(); length], core_size }
    }

    /// The target holds the instruction `held`, and was last run at `last_run`.
    pub fn aim(&mut self, at: Stamp, channel: usize, target: u32, held: Option<usize>, last_run: u32) {
        let Some(index) = at.origin.get() else { return };
        let stream = &mut self.streams[index][channel];
        if stream.targets.is_empty() {
            stream.cell = at.address;
        } else if stream.cell != at.address {
            return;
        }
        if stream.targets.len() < EARLY_TARGETS {
            stream.targets.push((at.cycle, target));
        }
        if stream.reached.is_none() && last_run >= stream.targets[0].0 {
            stream.reached = held.map(|held| (at.cycle, held));
        }
    }

    pub fn steps(&self, assembly: &Assembly) -> Vec<Step> {
        let mut loops = BTreeMap::<_, Vec<_>>::new();
        for (index, channels) in self.streams.iter().enumerate() {
            for (stream, kind) in channels.iter().zip([StepKind::Scans, StepKind::Scans, StepKind::Bombs]) {
                if let Some(step) = self.step_of(stream) {
                    loops.entry((kind, step)).or_default().push((index, stream));
                }
            }
        }
        let mut steps: Vec<_> =
            loops.into_iter().map(|((kind, step), streams)| self.describe(kind, step, &streams, assembly)).collect();
        steps.order_by_key(|step| step.lines[0]);
        steps
    }

    /// The distance that parts at least three in four of its targets from the next.
    fn step_of(&self, Stream { targets, .. }: &Stream) -> Option<u32> {
        let mut strides: Vec<_> = targets.windows(2).map(|pair| offset(pair[0].1, pair[1].1, self.core_size)).collect();
        strides.sort_unstable();
        let step = *strides.get(strides.len() / 2)?;
        let is_steady = 4 * strides.iter().filter(|stride| **stride == step).count() >= 3 * strides.len();
        let is_long = signed(step, self.core_size).unsigned_abs() >= SHORTEST_STEP;
        (is_steady && is_long && targets.len() >= FEWEST_TARGETS).then_some(step)
    }

    /// Which of every `modulus` cells it aims at while it keeps its step.
    fn lane(&self, Stream { targets, .. }: &Stream, step: u32, modulus: u32) -> Option<u32> {
        let steady = targets.windows(2).find(|pair| offset(pair[0].1, pair[1].1, self.core_size) == step)?;
        Some(steady[0].1 % modulus)
    }

    fn describe(&self, kind: StepKind, step: u32, streams: &[(usize, &Stream)], assembly: &Assembly) -> Step {
        let size = self.core_size;
        let mut lines: Vec<_> = streams.iter().map(|(index, _)| assembly.line_of(*index).unwrap_or_default()).collect();
        lines.sort_unstable();
        lines.dedup();
        let mut targets: Vec<_> = streams.iter().flat_map(|(_, stream)| &stream.targets).collect();
        targets.sort_unstable();
        let early = EARLY_TARGETS.min((size as usize / 8).max(1));
        let mut cells: Vec<_> = targets.iter().take(early).map(|(_, cell)| *cell).collect();
        cells.sort_unstable();
        let spans = cells.windows(2).map(|pair| pair[1] - pair[0]).chain([cells[0] + size - cells[cells.len() - 1]]);
        let modulus = greatest_common_divisor(step, size);
        let mut lanes: Vec<_> = streams.iter().filter_map(|(_, stream)| self.lane(stream, step, modulus)).collect();
        lanes.sort_unstable();
        lanes.extend(lanes.first().map(|first| first + modulus));
        let reached = streams.iter().filter_map(|(_, stream)| stream.reached).min();
        Step {
            kind,
            lines,
            step: signed(step, size),
            modulus,
            spacing: lanes.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(modulus),
            early_targets: cells.len() as u32,
            widest_gap: spans.max().unwrap_or(size) - 1,
            even_gap: size.div_ceil(cells.len() as u32) - 1,
            reaches_own_code: reached.and_then(|(cycle, index)| Some(Return { cycle, line: assembly.line_of(index)? })),
        }
    }
}
