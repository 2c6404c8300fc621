use std::ops::Range;
use std::sync::atomic::AtomicBool;

use corelab_base::wording::with_commas;
use corelab_base::{Diagnostic, Severity};
use corelab_ide::{Topic, TopicKind};
use corelab_mars::lineage::changes_kind;
use corelab_mars::{Instruction, Observer, Round, Write};
use corelab_redcode::Assembly;

use super::dies_alone;
use crate::account::{Account, SelfHit};
use crate::profile::{account_of, alone, offset};
use crate::{Referee, Variant};

pub const CODE: &str = "broken-loop";
/// Points that sparing the loop must gain, beyond reasonable doubt.
const LEAST_GAIN: f64 = 10.0;
/// Most self-hits are meant, and a few rounds tell that.
const ROUNDS: [u32; 2] = [2, 12];

pub fn topic() -> Topic {
    Topic::new(
        CODE,
        TopicKind::Diagnostic(Severity::Warning),
        "the warrior overwrites one of its loops early, and would score more if it did not",
        "Many warriors end a loop on purpose by dropping one of their own bombs on it. To tell whether yours is a mistake, \
         corelab plays the bundled opponents twice: as the warrior is, and with the loop protected. It warns only if the \
         protected loop runs at least four times as long and scores over 10 points more. Usually the step between the \
         bombs is at fault: if it is a multiple of 4, a loop of three lines can sit safely between two bombed cells.",
    )
}

/// With the cycle of the write.
pub fn check(assembly: &Assembly, referee: Referee, cancelled: &AtomicBool) -> Option<(Diagnostic, u32)> {
    let (warrior, settings) = (assembly.warrior()?, assembly.hill().settings);
    let (start, size) = (alone(settings, warrior)?, u64::from(settings.core_size));
    let mut early = start.clone();
    early.stop_all_but(0, (size / 2).min(settings.cycles.into()));
    let (account, _) = account_of(&early, warrior.code.len(), cancelled)?;
    let hits = (0..warrior.code.len()).filter_map(|index| account.hits.first_self_hit([index]));
    let hit =
        hits.filter(|hit| account.is_telling(hit) && repeats(&account, hit.index)).min_by_key(|hit| hit.by.cycle)?;

    let (lines, length) = (loop_round(&account, hit.index), 3 * size);
    let guard =
        |spares| Guard::new(&warrior.code[lines.clone()], &hit, hit.index - lines.start, settings.core_size, spares);
    let [laps, spared_laps] = [false, true].map(|spares| guard(spares).play(&mut start.clone(), length));
    if spared_laps < 4 * laps || dies_alone::early_death(assembly).is_some_and(|(_, after)| after.is_none()) {
        return None;
    }
    let spared = [Variant { warrior, prelude: &|round| _ = guard(true).play(round, length) }];
    let gain = |rounds| (referee.gains)(assembly, &spared, rounds, cancelled)?.pop();
    gain(ROUNDS[0]).filter(|gain| gain.value > LEAST_GAIN)?;
    let gain = gain(ROUNDS[1]).filter(|gain| gain.low > LEAST_GAIN)?;

    let (span, writer) = (assembly.span_of(hit.index)?, account.index_of(hit.by));
    let who = writer
        .and_then(|index| assembly.line_of(index))
        .map_or("the warrior".to_owned(), |line| format!("line {line}"));
    let message =
        format!("{who} overwrites this line at cycle {}, and that ends the loop", with_commas(hit.by.cycle.into()));
    let help = format!(
        "if the loop were left intact, the warrior would score about {:.0} points more against the bundled opponents",
        gain.value
    );
    let mut warning = Diagnostic::warning(CODE, span, message).with_help(help);
    let writer = writer.and_then(|index| assembly.span_of(index)).filter(|writer| *writer != span);
    warning.related.extend(writer.map(|writer| (writer, "this writes it".to_owned())));
    Some((warning, hit.by.cycle))
}

fn repeats(account: &Account, index: usize) -> bool {
    let fate = account.fates[index];
    fate.executed - fate.deaths > 1 + fate.copies
}

/// The instructions next to this one that repeat too.
fn loop_round(account: &Account, index: usize) -> Range<usize> {
    let first = (0..index).rev().take_while(|index| repeats(account, *index)).last().unwrap_or(index);
    first..(index..account.fates.len()).find(|index| !repeats(account, *index)).unwrap_or(account.fates.len())
}

/// Watches the cells in which the first warrior runs a loop.
struct Guard<'a> {
    code: &'a [Instruction],
    first_cell: u32,
    /// An SPL may keep the rest of the loop busy, so its laps are counted here.
    hit_cell: u32,
    core_size: u32,
    /// It undoes the warrior's own overwriting of those.
    spares: bool,
    undo: Option<(u32, Instruction)>,
    laps: u64,
}

impl<'a> Guard<'a> {
    /// The hit is on the instruction at `place` in `code`.
    fn new(code: &'a [Instruction], hit: &SelfHit, place: usize, core_size: u32, spares: bool) -> Self {
        let first_cell = (hit.cell + core_size - place as u32) % core_size;
        Self { code, first_cell, hit_cell: hit.cell, core_size, spares, undo: None, laps: 0 }
    }

    /// Up to this cycle. Returns how often the loop ran.
    fn play(mut self, round: &mut Round, last_cycle: u64) -> u64 {
        while round.cycles(0) < last_cycle && round.step(&mut self) {
            self.undo.take().into_iter().for_each(|(cell, instruction)| round.set_cell(cell, instruction));
        }
        self.laps
    }

    fn is_whole(&self, cell: u32, instruction: Instruction) -> bool {
        let place = offset(self.first_cell, cell, self.core_size);
        self.code.get(place as usize).is_some_and(|own| !changes_kind(*own, instruction))
    }
}

impl Observer for Guard<'_> {
    fn execute(&mut self, warrior: usize, address: u32, instruction: Instruction) {
        self.laps += u64::from(warrior == 0 && address == self.hit_cell && self.is_whole(address, instruction));
    }

    fn write(&mut self, warrior: usize, address: u32, _: Write, before: Instruction, after: Instruction) {
        if self.spares && warrior == 0 && changes_kind(before, after) && self.is_whole(address, before) {
            self.undo = Some((address, before));
        }
    }
}
