//! From the description of a round to the machine that plays it, just as `corelab battle` would.

use std::rc::Rc;

use corelab_base::wording::with_commas;
use corelab_base::{Config, Host};
use corelab_debug::Machine;
use corelab_mars::Settings;

use super::machine::Battle;
use super::series::Series;
use crate::matchup::{Matchup, Replay, Rounds, Stage};

/// In all warriors together. Every checkpoint holds them.
const MAX_PROCESSES: u64 = 1_000_000;

/// `config` is that of the first warrior.
pub fn debug(replay: &Replay, config: &Config, host: &Host) -> Result<Box<dyn Machine>, String> {
    Ok(Box::new(launch(replay, config, host)?))
}

pub(super) fn launch(replay: &Replay, config: &Config, host: &Host) -> Result<Battle, String> {
    let Replay { matchup: Matchup { first, opponents, rules }, round, opening, assignments, after } = replay;
    if opponents.len() >= Settings::MAX_WARRIORS as usize {
        return Err(format!("a warrior can have at most {} opponents", Settings::MAX_WARRIORS - 1));
    }
    if after.is_some() && !opponents.is_empty() {
        return Err("`after` only works with no opponent; in a battle, the earlier rounds are played out".to_owned());
    }
    let stage = Stage::set(rules, config, host.files.read_regular(first)?, opponents.len())?;
    let hill = stage.hill();
    if u64::from(hill.settings.max_processes.min(hill.settings.cycles)) * (opponents.len() as u64 + 1) > MAX_PROCESSES {
        return Err(format!(
            "the debugger can follow at most {} processes: lower the process limit",
            with_commas(MAX_PROCESSES)
        ));
    }
    let mut warriors = Vec::new();
    for path in opponents {
        warriors.push(stage.admit(host.files.read_regular(path)?)?);
    }
    let (game, count) = (stage.game(&warriors).map_err(|error| error.to_string())?, stage.rounds().into());
    warriors.insert(0, stage.first);
    let is_every_placement = rules.rounds == Rounds::EveryPlacement;
    let series = Rc::new(Series {
        game,
        warriors,
        hill: hill.name,
        count,
        is_every_placement,
        after: *after,
        host: host.clone(),
    });
    let mut battle = series.battle(*round, assignments.len())?;
    battle.open(*opening, assignments)?;
    Ok(battle)
}
