//! The answer of `corelab why`, as data. It is the story that the console tells at the end of the same round.

use corelab_base::wording::with_commas;
use corelab_base::{Config, Host};
use corelab_debug::{Action, Effects, Execution, Explanations, Expressions, MAX_STEPS};
use serde::Serialize;

use super::launch::launch;
use super::ledger::Stamped;
use super::machine::Battle;
use crate::account;
use crate::matchup::Replay;
use crate::profile::Ending;

#[derive(Clone, Debug, Serialize)]
pub struct Why {
    pub title: String,
    pub seed: Option<u32>,
    pub round: u64,
    /// For the first warrior.
    pub outcome: Ending,
    pub death: Option<Death>,
    pub cause: Option<Cause>,
    pub text: String,
    pub story: Vec<Point>,
    /// The step at which to open a debugger.
    pub turning_point: Option<u64>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Death {
    pub cycle: u32,
    pub address: u32,
}

/// The decisive blow, or the warrior's own write that killed it, if there was one.
#[derive(Clone, Debug, Serialize)]
pub struct Cause {
    pub by: &'static str,
    pub cycle: Option<u64>,
    /// `None` unless the instruction is from the file of the warrior that ran it.
    pub line: Option<usize>,
    pub file: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Point {
    pub text: String,
    pub step: u64,
}

/// `config` is that of the first warrior.
pub fn why(replay: &Replay, config: &Config, host: &Host) -> Result<Why, String> {
    let mut battle = launch(replay, config, host)?;
    battle.finish()?;
    let (program, loss) = (battle.program(), battle.verdict(0).loss());
    let cause = |by, action: Option<Action>| Cause {
        by,
        cycle: action.map(|action| action.cycle),
        line: action
            .and_then(|action| Some(&program.sites[action.site?]).filter(|site| site.thread == action.thread))
            .map(|site| site.line),
        file: action.map(|action| program.threads[action.thread].path.to_string_lossy().into()),
    };
    let is_alone_and_well = battle.round.warriors() == 1 && loss.is_none();
    let explanation = battle.why(0).filter(|_| !is_alone_and_well);
    let story: Vec<_> = battle
        .story(0)
        .into_iter()
        .filter_map(|point| Some(Point { step: point.cause?.step, text: point.text }))
        .collect();
    Ok(Why {
        title: program.title.clone(),
        seed: program.seed,
        round: replay.round,
        outcome: Ending::of(&battle.round, 0),
        death: loss.map(|(death, _)| Death { cycle: death.at.cycle, address: death.at.address }),
        cause: loss.map(|(death, found)| match found {
            account::Cause::Own(_) => cause("self", death.own_fatal_write().and_then(Stamped::action)),
            account::Cause::Opponent(blow) => cause("opponent", blow.by.action()),
        }),
        turning_point: explanation
            .as_ref()
            .and_then(|why| Some(why.cause?.step))
            .or(story.first().map(|point| point.step)),
        text: explanation.map_or_else(|| battle.result(), |why| why.text),
        story,
    })
}

impl Battle {
    /// With what its launch sets by hand, and only until the first warrior's death.
    pub(super) fn finish(&mut self) -> Result<(), String> {
        let (mut effects, mut assignments) =
            (Effects::default(), self.program().assignments.clone().into_iter().peekable());
        loop {
            while let Some(due) = assignments.next_if(|assignment| assignment.step == self.round.steps()) {
                self.assign(due.thread, &due.target, &due.value)?;
            }
            if self.turn().is_none() || !self.round.is_alive(0) {
                return Ok(());
            }
            if self.round.steps() == MAX_STEPS {
                return Err(format!(
                    "this round is too long: `why` follows at most {} instructions",
                    with_commas(MAX_STEPS)
                ));
            }
            effects.clear();
            self.step(&mut effects);
        }
    }
}
