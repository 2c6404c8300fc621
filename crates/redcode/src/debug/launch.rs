//! From launch fields to the round that `corelab battle` would play.

use std::path::Path;
use std::time::{Duration, Instant};

use corelab_debug::{Launch, Machine, ensure_no_errors};
use corelab_mars::{Match, Round, Seed, Settings};
use corelab_source::{Config, Diagnostic, SourceFile};
use serde_json::Value;

use super::machine::Battle;
use super::roster::Roster;
use crate::{Assembly, Hill, Options, assemble};

const MAX_ROUND: u64 = 1_000_000;

/// In all warriors together. Every checkpoint holds them.
const MAX_PROCESSES: u64 = 1_000_000;

/// The longest that a launch may spend on earlier rounds; editors give up soon after.
const PATIENCE: Duration = Duration::from_secs(15);

/// The launch fields refine `options`.
pub fn launch(launch: &Launch, options: &Options) -> Result<Box<dyn Machine>, String> {
    let (opponents, number) = (launch.paths("opponents")?, launch.ordinal("round")?);
    if opponents.len() >= Settings::MAX_WARRIORS as usize {
        return Err(format!("a warrior can have at most {} opponents", Settings::MAX_WARRIORS - 1));
    }
    if number > MAX_ROUND {
        return Err(format!("`round` can be at most {MAX_ROUND}, not {number}"));
    }
    let mut options = refined(options.clone(), launch)?.under(&configuration(&launch.program)?);
    if !opponents.is_empty() {
        options.warriors = opponents.len() as u32 + 1;
    }
    let mut entrants = vec![load(&launch.program, &options)?];
    let hill = entrants[0].1.hill();
    if u64::from(hill.settings.max_processes.min(hill.settings.cycles)) * (opponents.len() as u64 + 1) > MAX_PROCESSES {
        return Err(format!("the debugger can follow at most {MAX_PROCESSES} processes: lower the process limit"));
    }
    for path in &opponents {
        entrants.push(load(path, &options.for_opponents(hill))?);
    }
    let warriors = entrants.iter().filter_map(|(_, assembly)| assembly.warrior().cloned()).collect();
    let position = small_number(launch, "seed")?.filter(|_| !opponents.is_empty());
    let seed = position.map_or(Seed::Checksum, Seed::Position);
    let game = Match::new(hill.settings, warriors, seed).map_err(|error| error.to_string())?;
    let round = reach(&game, number)?;
    let seed = if opponents.is_empty() { String::new() } else { format!(" of seed {}", game.seed()) };
    let roster = Roster::new(entrants, &round, &format!("hill {}, round {number}{seed}", hill.name));
    Ok(Box::new(Battle::new(round, roster)))
}

fn small_number(launch: &Launch, name: &str) -> Result<Option<u32>, String> {
    let narrow = |number| u32::try_from(number).map_err(|_| format!("`{name}` is too large: {number}"));
    launch.number(name)?.map(narrow).transpose()
}

fn refined(mut options: Options, launch: &Launch) -> Result<Options, String> {
    options.hill = launch.text("hill")?.map(|name| name.parse()).transpose()?.or(options.hill);
    options.rounds = small_number(launch, "rounds")?.unwrap_or(options.rounds);
    let adjustments = &mut options.adjustments;
    adjustments.icws88 |= launch.flag("icws88")?;
    for (name, setting) in [
        ("coreSize", &mut adjustments.core_size),
        ("cycles", &mut adjustments.cycles),
        ("processes", &mut adjustments.max_processes),
        ("length", &mut adjustments.max_length),
        ("distance", &mut adjustments.min_distance),
        ("pspace", &mut adjustments.pspace_size),
        ("readLimit", &mut adjustments.read_limit),
        ("writeLimit", &mut adjustments.write_limit),
    ] {
        *setting = small_number(launch, name)?.or(*setting);
    }
    options.validate().map_err(|error| error.to_string())?;
    if let Some(defines) = launch.field("defines") {
        let defines = defines.as_object().ok_or("`defines` must be an object, as in {\"step\": 3044}")?;
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        options.defines.extend(defines.iter().map(|(name, value)| (name.clone(), text(value))));
    }
    Ok(options)
}

/// A mistake in `corelab.toml` would silently change the hill, so it fails the launch.
fn configuration(program: &Path) -> Result<Config, String> {
    let config = Config::nearest(program);
    let Some(path) = config.path.clone() else { return Ok(config) };
    let unknown_hill = config.hill.as_ref().and_then(|name| {
        name.value.parse::<Hill>().err().map(|problem| Diagnostic::error("config", name.span, problem))
    });
    let file = SourceFile { path, text: config.text.clone(), encoding: Default::default() };
    ensure_no_errors(&file, config.problem.clone().or(unknown_hill).as_slice()).map(|()| config)
}

fn load(path: &Path, options: &Options) -> Result<(SourceFile, Assembly), String> {
    let file = Launch::read(path)?;
    let assembly = assemble(&file.text, options);
    ensure_no_errors(&file, assembly.errors()).map(|()| (file, assembly))
}

/// Gives up early when the rounds before `number`, which P-space may depend on, would take too long.
fn reach(game: &Match, number: u64) -> Result<Round, String> {
    let (mut rounds, start) = (game.rounds(), Instant::now());
    let mut passed = 0;
    while passed < number - 1 {
        let batch = (passed / 8 + 1).min(number - 1 - passed);
        rounds.pass_over(batch);
        passed += batch;
        let (elapsed, share) = (start.elapsed(), passed as f64 / (number - 1) as f64);
        if elapsed > Duration::from_millis(500) && elapsed.div_f64(share) > PATIENCE && share < 1.0 {
            let seconds = elapsed.div_f64(share).as_secs();
            return Err(format!(
                "round {number} needs the P-space of all the rounds before it, and playing them would take about {seconds} s: choose an earlier round"
            ));
        }
    }
    Ok(rounds.upcoming())
}
