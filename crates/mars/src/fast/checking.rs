//! What [`Rounds::cross_check`](crate::Rounds::cross_check) needs to hold the fast engine against the plain one.

use std::sync::Arc;

use super::cell::Cell;
use super::native::{Latest, MARGIN, Program};
use super::{Engine, HAS_TABLE, ORIGIN};
use crate::{Field, Instruction, Match};

impl Engine {
    /// An engine for each way of playing the match, with its name.
    pub fn of_every_kind(game: &Match) -> Vec<(&'static str, Self)> {
        let new = || Self::portable(game);
        let Some(portable) = new() else { return Vec::new() };
        // The warriors' own lines serve as samples. A field that varies among them is not guessed.
        let varying = |field| -> Vec<_> {
            (0..4).flat_map(|value| portable.code.iter().map(move |cell| cell.with_field(field, value))).collect()
        };
        let (all, half) = (&portable.code[..], &portable.code[..portable.code.len() / 2]);
        let kinds = [
            ("native code", all, Vec::new()),
            ("native code for only some of the words", half, half.to_vec()),
            ("native code that guesses cells", all, all.repeat(4)),
            ("native code that guesses A-fields", all, varying(Field::B)),
            ("native code that guesses B-fields", all, varying(Field::A)),
        ];
        let native = kinds.into_iter().filter(|_| game.warriors().len() >= 2).filter_map(|(name, code, samples)| {
            let mut engine = new()?;
            let program = Program::compile(&engine.settings, code, &vec![samples; game.warriors().len()])?;
            engine.adopt(Latest { program: Some(Arc::new(program)), wants_samples: false });
            Some((name, engine))
        });
        let ways = [("the portable engine's tree", false), ("the portable engine's table", true)];
        let portable =
            ways.into_iter().filter(|&(_, uses_table)| HAS_TABLE || !uses_table).filter_map(|(name, uses_table)| {
                let mut engine = new()?;
                engine.uses_table = uses_table;
                Some((name, engine))
            });
        portable.chain(native).collect()
    }

    /// Makes every round run to its last step, so that [`Self::differs_from`] has a final core to compare.
    pub fn without_shortcuts(mut self) -> Self {
        self.may_end_early = false;
        self
    }

    /// Done before each round, so the two plays of a cross-check try both ends of every buffer.
    #[cfg(feature = "guard-pages")]
    pub(super) fn move_to_other_guards(&mut self) {
        self.space.cells.move_to_other_guard();
        self.space.portable_duel.slots.move_to_other_guard();
        self.space.native_duel.slots.move_to_other_guard();
        self.space.melee.lines.iter_mut().for_each(|line| line.slots.move_to_other_guard());
    }

    /// The margin lies between core and anything that could fault, and no step may write to it.
    pub fn has_its_margin(&self) -> bool {
        self.space.cells[self.settings.core_size as usize..] == [Program::margin(); MARGIN]
    }

    /// The first address at which the last round's core differs from this one.
    pub fn differs_from(&self, core: &[Instruction]) -> Option<usize> {
        let mut pairs = self.space.cells[..core.len()].iter().cycle().skip(ORIGIN as usize).zip(core);
        pairs.position(|(cell, &instruction)| cell.without_leaves() != Cell::new(instruction).without_leaves())
    }
}
