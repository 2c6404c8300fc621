//! What [`Rounds::cross_check`](crate::Rounds::cross_check) needs to hold the fast engine against the plain one.

use std::sync::Arc;

use super::cell::Cell;
use super::native::{Latest, MARGIN, Program};
use super::{Engine, HAS_TABLE, ORIGIN, Profile};
use crate::{Field, Instruction, Match};

impl Engine {
    /// An engine for each way of playing the match, with its name.
    pub fn of_every_kind(game: &Match) -> Vec<(&'static str, Self)> {
        let new = || Self::new(game, &Profile::default());
        let Some(portable) = new() else { return Vec::new() };
        // The warriors' own lines serve as samples. A field that varies among them is not guessed.
        let varying = |field| -> Vec<_> {
            (0..4).flat_map(|value| portable.code.iter().map(move |cell| cell.with_field(field, value))).collect()
        };
        let kinds = [
            ("native code", Vec::new()),
            ("native code that guesses cells", portable.code.repeat(4)),
            ("native code that guesses A-fields", varying(Field::B)),
            ("native code that guesses B-fields", varying(Field::A)),
        ];
        let native = kinds.into_iter().filter(|_| game.warriors().len() >= 2).filter_map(|(name, samples)| {
            let mut engine = new()?;
            let program = Program::compile(&engine.settings, &engine.code, &vec![samples; game.warriors().len()])?;
            engine.adopt(Latest { program: Some(Arc::new(program)), wants_samples: false });
            Some((name, engine))
        });
        let by_table = new().filter(|_| HAS_TABLE).map(|engine| Self { uses_table: true, ..engine });
        let by_tree = [("the portable engine's tree", Self { uses_table: false, ..portable })];
        let by_table = by_table.map(|engine| ("the portable engine's table", engine));
        by_tree.into_iter().chain(by_table).chain(native).collect()
    }

    /// Makes every round run to its last step, so that [`Self::differs_from`] has a final core to compare.
    pub fn without_shortcuts(self) -> Self {
        Self { may_end_early: false, ..self }
    }

    /// Done before each round, so the two plays of a cross-check try both ends of every buffer.
    #[cfg(feature = "guard-pages")]
    pub(super) fn move_to_other_guards(&mut self) {
        self.cells.move_to_other_guard();
        self.portable_duel.slots.move_to_other_guard();
        self.native_duel.slots.move_to_other_guard();
        self.melee.lines.iter_mut().for_each(|line| line.slots.move_to_other_guard());
    }

    /// The margin lies between core and anything that could fault, and no step may write to it.
    pub fn has_its_margin(&self) -> bool {
        self.cells[self.settings.core_size as usize..] == [Program::margin(); MARGIN]
    }

    /// The first address at which the last round's core differs from this one.
    pub fn differs_from(&self, core: &[Instruction]) -> Option<usize> {
        let mut pairs = self.cells[..core.len()].iter().cycle().skip(ORIGIN as usize).zip(core);
        pairs.position(|(cell, &instruction)| cell.without_leaves() != Cell::new(instruction).without_leaves())
    }
}
