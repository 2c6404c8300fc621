//! One lost round, as far as a report needs it.

use corelab_analysis::account::{Blow, Cause, Change, Verdict};
use corelab_analysis::matchup::Opening;
use corelab_base::Order;
use corelab_mars::Opcode;
use corelab_mars::lineage::changes_kind;
use corelab_redcode::Assembly;
use serde::Serialize;
use ts_rs::TS;

/// The first two are the warrior's own doing. Another loss has the first of the others that fits its decisive blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Manner {
    OwnBomb,
    Astray,
    BeforeBoot,
    Stunned,
    Bombed,
    Overwritten,
    Altered,
    Obstructed,
}

impl Manner {
    pub fn description(self) -> &'static str {
        match self {
            Self::OwnBomb => "it bombs itself",
            Self::Astray => "it runs into a DAT by itself",
            Self::BeforeBoot => "it is hit before its boot ends",
            Self::Stunned => "it is stunned, then killed",
            Self::Bombed => "a DAT lands on its code",
            Self::Overwritten => "its code is overwritten",
            Self::Altered => "a number in its code is changed",
            Self::Obstructed => "a cell that it uses is changed",
        }
    }

    pub fn is_own_doing(self) -> bool {
        matches!(self, Self::OwnBomb | Self::Astray)
    }

    /// `boot` is the cycle at which the warrior's boot ends when it runs alone.
    fn of(blow: &Blow, is_stunned: bool, boot: Option<u32>) -> Self {
        match blow.change.filter(|change| change.index.is_some()) {
            Some(_) if boot.is_some_and(|boot| blow.cycle < boot) => Self::BeforeBoot,
            _ if is_stunned => Self::Stunned,
            None => Self::Obstructed,
            Some(Change { before, after, .. }) if after.opcode == Opcode::Dat && before.opcode != Opcode::Dat => {
                Self::Bombed
            }
            Some(Change { before, after, .. }) if changes_kind(before, after) => Self::Overwritten,
            Some(_) => Self::Altered,
        }
    }
}

pub(super) struct Loss {
    pub opponent: usize,
    pub round: u32,
    /// The share of the rounds against its opponent that it stands for.
    pub weight: f64,
    pub manner: Manner,
    /// The line that the manner is about, and the moment that shows it.
    pub line: Option<usize>,
    pub moment: Opening,
    pub first_hit: Option<(usize, Opening)>,
    /// Those that ran after the opponent had changed them.
    pub hit_lines: Vec<usize>,
    pub death_cycle: u32,
}

impl Loss {
    pub fn of(
        verdict: &Verdict,
        (opponent, round): (usize, u32),
        assembly: &Assembly,
        boot: Option<u32>,
    ) -> Option<Self> {
        let ((death, cause), account) = (verdict.loss()?, &verdict.account);
        let before = |step: u32| Opening::Step(step.into());
        let mut first_hit = verdict.first_hit().map(|hit| (hit.index, before(hit.by.step)));
        let (manner, index, moment) = match (cause, death.own_fatal_write()) {
            (Cause::Own(_), Some(write)) => (Manner::OwnBomb, account.index_of(write), before(write.step)),
            (Cause::Own(_), None) => {
                (Manner::Astray, account.index_of(death.previous), Opening::Cycle(death.at.cycle.into()))
            }
            (Cause::Opponent(blow), _) => {
                let (index, stun) = (blow.change.and_then(|change| change.index), verdict.stun());
                first_hit = first_hit.or(index.map(|index| (index, before(blow.by.step))));
                match (Manner::of(&blow, stun.is_some(), boot), first_hit) {
                    (Manner::Stunned, Some((index, moment))) => (Manner::Stunned, Some(index), moment),
                    (manner, _) => (manner, index, before(blow.by.step)),
                }
            }
        };
        let damaged = (0..account.fates.len()).filter(|index| account.hits.ran_damaged[*index]);
        let mut hit_lines: Vec<_> = damaged.filter_map(|index| assembly.line_of(index)).collect();
        hit_lines.order();
        hit_lines.dedup();
        Some(Self {
            opponent,
            round,
            weight: 1.0,
            manner,
            line: index.and_then(|index| assembly.line_of(index)),
            moment,
            first_hit: first_hit.and_then(|(index, moment)| Some((assembly.line_of(index)?, moment))),
            hit_lines,
            death_cycle: death.at.cycle,
        })
    }
}
