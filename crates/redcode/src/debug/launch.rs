//! From the description of a round to the machine that plays it, just as `corelab battle` would.

use std::time::Duration;

use corelab_debug::Machine;
use corelab_mars::{Match, Round, Settings};
use corelab_source::wording::counted;
use corelab_source::{Clock, Config, Host};

use super::machine::Battle;
use super::roster::Roster;
use crate::matchup::{Matchup, Replay, Stage};

const MAX_ROUND: u64 = 1_000_000;

/// In all warriors together. Every checkpoint holds them.
const MAX_PROCESSES: u64 = 1_000_000;

/// The longest that a launch may spend on earlier rounds; editors give up soon after.
const PATIENCE: Duration = Duration::from_secs(15);

/// `config` is that of the first warrior.
pub fn debug(replay: &Replay, config: &Config, host: &Host) -> Result<Box<dyn Machine>, String> {
    let Replay { matchup: Matchup { first, opponents, rules }, round: number, opening, assignments } = replay;
    if opponents.len() >= Settings::MAX_WARRIORS as usize {
        return Err(format!("a warrior can have at most {} opponents", Settings::MAX_WARRIORS - 1));
    }
    if *number > MAX_ROUND {
        return Err(format!("`round` can be at most {MAX_ROUND}, not {number}"));
    }
    let stage = Stage::set(rules, config, host.files.read_regular(first)?, opponents.len())?;
    let hill = stage.hill();
    if u64::from(hill.settings.max_processes.min(hill.settings.cycles)) * (opponents.len() as u64 + 1) > MAX_PROCESSES {
        return Err(format!("the debugger can follow at most {MAX_PROCESSES} processes: lower the process limit"));
    }
    let mut warriors = Vec::new();
    for path in opponents {
        warriors.push(stage.admit(host.files.read_regular(path)?)?);
    }
    let game = stage.game(&warriors).map_err(|error| error.to_string())?;
    let round = reach(&game, *number, &*host.clock)?;
    let seed = if opponents.is_empty() { String::new() } else { format!(" of seed {}", game.seed()) };
    warriors.insert(0, stage.first);
    let mut circumstances = format!("hill {}, round {number}{seed}", hill.name);
    if !assignments.is_empty() {
        circumstances += &format!(", with {} set by hand", counted(assignments.len(), "value"));
    }
    let mut roster = Roster::new(warriors, &round, &circumstances, &*host.files);
    roster.program.seed = (!opponents.is_empty()).then(|| game.seed());
    let mut battle = Battle::new(round, roster);
    battle.open(*opening, assignments)?;
    Ok(Box::new(battle))
}

/// Gives up early when the rounds before `number`, which P-space may depend on, would take too long.
fn reach(game: &Match, number: u64, clock: &dyn Clock) -> Result<Round, String> {
    let (mut rounds, start) = (game.rounds(), clock.now());
    let mut passed = 0;
    while passed < number - 1 {
        let batch = (passed / 8 + 1).min(number - 1 - passed);
        rounds.pass_over(batch);
        passed += batch;
        let (elapsed, share) = (clock.now() - start, passed as f64 / (number - 1) as f64);
        if elapsed > Duration::from_millis(500) && elapsed.div_f64(share) > PATIENCE && share < 1.0 {
            let seconds = elapsed.div_f64(share).as_secs();
            return Err(format!(
                "round {number} needs the P-space of all the rounds before it, and playing them would take about {seconds} s: choose an earlier round"
            ));
        }
    }
    Ok(rounds.upcoming())
}
