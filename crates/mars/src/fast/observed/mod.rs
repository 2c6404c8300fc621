//! The fast engine's cells and tree of words, in safe code that tells an [`Observer`] all that the plain engine would.

mod footprints;
mod step;

use std::hint::cold_path;
use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) use self::footprints::Footprints;
use self::step::{Core, Queue, step};
use super::cell::{Cell, MAX_CORE_SIZE};
use super::hot_words::{LEAF_OF, OTHER_LEAF};
use super::{TURNS_BETWEEN_PAUSES, can_play};
use crate::pspace::PSpaces;
use crate::word::Word;
use crate::{Instruction, Match, Mode, Observer, Outcome, Settings, semantics};

/// Any `u16` is within it, so indexing needs no check. The pages that are never touched cost nothing.
type Wide<T> = [T; MAX_CORE_SIZE as usize];

fn wide<T: Clone + Default>() -> Box<Wide<T>> {
    vec![T::default(); MAX_CORE_SIZE as usize].try_into().ok().expect("it has that length")
}

pub(crate) struct ObservedEngine {
    settings: Settings,
    /// Each warrior's code and start.
    images: Vec<(Vec<u64>, u32)>,
    cells: Box<Wide<u64>>,
    /// Each with its head and tail.
    rings: Vec<(Box<Wide<u16>>, [u16; 2])>,
}

impl ObservedEngine {
    pub fn new(game: &Match) -> Option<Self> {
        let settings = *game.settings();
        let images = game.warriors().iter().map(|warrior| (warrior.code.iter().map(cell).collect(), warrior.start));
        (can_play(&settings) && settings.max_processes < u16::MAX.into()).then(|| Self {
            settings,
            images: images.collect(),
            cells: wide(),
            rings: game.warriors().iter().map(|_| (wide(), [0; 2])).collect(),
        })
    }

    /// Once `abandoned` is set it soon stops, and the outcome means nothing.
    pub fn play(
        &mut self,
        addresses: &[u32],
        first: usize,
        pspaces: &mut PSpaces,
        observer: &mut impl Observer,
        abandoned: &AtomicBool,
    ) -> Outcome {
        self.load(addresses);
        let mut order: Vec<usize> = (first..addresses.len()).chain(0..first).collect();
        let mut steps = u64::from(self.settings.cycles) * order.len() as u64;
        while steps > 0 && !abandoned.load(Ordering::Relaxed) {
            let alive = order.len();
            let batch = steps.min(TURNS_BETWEEN_PAUSES * alive as u64);
            let taken = match order[..] {
                [first, second] if batch > 1 => self.duel([first, second], batch / 2, pspaces, observer),
                _ => self.melee(&order, batch, pspaces, observer),
            };
            steps -= taken;
            order.rotate_left(taken as usize % alive);
            if order.pop_if(|warrior| Queue::new(&mut self.rings[*warrior]).len() == 0).is_some() {
                steps = semantics::steps_after_death(steps + 1, alive);
            }
        }
        Outcome { alive: order.iter().map(|warrior| 1 << warrior).sum() }
    }

    fn load(&mut self, addresses: &[u32]) {
        self.cells[..self.settings.core_size as usize].fill(cell(&Instruction::EMPTY));
        for (((code, start), (slots, ends)), &address) in self.images.iter().zip(&mut self.rings).zip(addresses) {
            self.cells[address as usize..][..code.len()].copy_from_slice(code);
            (slots[0], *ends) = (((address + start) % self.settings.core_size) as u16, [0, 1]);
        }
    }

    /// Returns the steps taken: two a turn, or fewer if a warrior dies. Each side has its own copy of the tree, which the
    /// processor then predicts apart.
    #[inline(never)]
    fn duel(&mut self, sides: [usize; 2], turns: u64, pspaces: &mut PSpaces, observer: &mut impl Observer) -> u64 {
        let [mut first, mut second] = self.rings.get_disjoint_mut(sides).expect("two warriors").map(Queue::new);
        let mut core = Core::new(&mut self.cells, &self.settings, pspaces, observer, first.front());
        for turn in 0..turns {
            if !step(&mut core, sides[0], &mut first, second.front()) {
                cold_path();
                return 2 * turn + 1;
            }
            if !step(&mut core, sides[1], &mut second, first.front()) {
                cold_path();
                return 2 * turn + 2;
            }
        }
        2 * turns
    }

    /// Returns the steps taken: so many, or fewer if a warrior dies.
    #[inline(never)]
    fn melee(&mut self, order: &[usize], steps: u64, pspaces: &mut PSpaces, observer: &mut impl Observer) -> u64 {
        let mut core = Core::new(&mut self.cells, &self.settings, pspaces, observer, 0);
        for (taken, &warrior) in (1..=steps).zip(order.iter().cycle()) {
            let mut queue = Queue::new(&mut self.rings[warrior]);
            core.fetch(queue.front());
            if !step(&mut core, warrior, &mut queue, 0) {
                return taken;
            }
        }
        steps
    }
}

/// A leaf follows no pointer whose target it ignores, and an observer must hear of that read.
fn cell(instruction: &Instruction) -> u64 {
    let (word, canonical) = (Word::of(*instruction), Word::of(*instruction).canonical());
    let skips_a_read = [(word.a_mode, canonical.a_mode), (word.b_mode, canonical.b_mode)]
        .iter()
        .any(|(mode, kept)| mode != kept && *mode != Mode::Direct);
    Cell::new(*instruction).with_leaves([if skips_a_read { OTHER_LEAF } else { LEAF_OF[word.index()] }, 0]).into()
}
