use corelab_analysis::matchup::Rounds;
use corelab_api::battle::{Battle, Measured};
use corelab_api::{Context, Operation};
use corelab_arena::battle::{Fighter, Report, Showing};
use corelab_base::{Config, Host};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::arrays::{byte_array, room_for};
use crate::errors::{exception, value_error};
use crate::hill::Hill;
use crate::warrior::{Asked, Assembled};
use crate::workers::{can_split, interruptibly, on_threads, threads_for, threads_in_memory, unless_cancelled};

/// The fields of Python's `ByRound`, in their order.
type Row = [[u8; size_of::<i64>()]; 6];

#[derive(IntoPyObject)]
pub struct Fought<'py> {
    hill: Hill,
    rounds: u64,
    seed: u32,
    scores: Vec<i128>,
    wins: Vec<u64>,
    losses: Vec<u64>,
    ties: Vec<u64>,
    survived: Vec<Vec<u64>>,
    /// A row for each warrior in each round, or nothing.
    table: Bound<'py, PyByteArray>,
}

/// With no `rounds` it plays every placement.
#[pyfunction]
pub fn battle(
    py: Python<'_>,
    warriors: Vec<Py<Assembled>>,
    hill: Option<Hill>,
    rounds: Option<u32>,
    seed: Option<u32>,
    by_round: bool,
    threads: Option<usize>,
) -> PyResult<Fought<'_>> {
    let asked = Asked { hill, rounds: rounds.map_or(Rounds::EveryPlacement, Rounds::Count), seed };
    let (first, others) = warriors.split_first().ok_or_else(|| value_error("there are no warriors"))?;
    let (hill, report, table) = interruptibly(py, |control| {
        let (rules, first) = (first.get().rules(asked), first.get().source("warriors[0]"));
        let entry = |(index, other): (usize, &Py<Assembled>)| {
            unless_cancelled(control).map_err(|_| "it was interrupted".to_owned())?;
            Ok(other.get().entry(&format!("warriors[{}]", index + 1)))
        };
        let battle = Battle::load(first, others.iter().enumerate().map(entry), &rules, &Config::default());
        let battle = battle.map_err(|mut errors| exception(errors.remove(0)))?;

        let (stage, others, hill) = (&battle.stage, &battle.opponents, Hill(battle.stage.hill()));
        let (settings, rounds) = (stage.hill().settings, stage.rounds() as usize);
        let splitters = others.iter().chain([&stage.first]).filter(|loaded| can_split(&loaded.warrior)).count();
        let turns = u64::from(settings.cycles).saturating_mul(rounds as u64 * warriors.len() as u64);
        let threads = threads_for(turns, threads).min(rounds.max(1)).min(threads_in_memory(&settings, splitters)?);
        let kept = if by_round { rounds } else { 0 };
        let mut table = room_for(kept, warriors.len())?;
        table.resize(kept * warriors.len(), Row::default());
        let on_round = |showing: Showing| table[showing.round * warriors.len() + showing.warrior] = row(showing);
        let report = on_threads(threads, || {
            let context = Context::new(Host::with([])).under(*control);
            if by_round { Measured { battle, on_round }.run(&context) } else { battle.run(&context) }.map_err(exception)
        })?;
        Ok((hill, report, table))
    })?;

    let Report { rounds, seed, warriors, .. } = report;
    let each = |count: fn(&Fighter) -> u64| warriors.iter().map(count).collect();
    Ok(Fought {
        hill,
        rounds,
        seed,
        scores: warriors.iter().map(|fighter| fighter.score).collect(),
        wins: each(|fighter| fighter.wins),
        losses: each(|fighter| fighter.losses),
        ties: each(|fighter| fighter.ties),
        survived: warriors.iter().map(|fighter| fighter.survived.clone()).collect(),
        table: byte_array(py, table.as_flattened().as_flattened())?,
    })
}

fn row(Showing { survivors, points, activity, .. }: Showing) -> Row {
    let outcome = survivors.map_or(-1, |survivors| i64::from(survivors == 1));
    let counts = [activity.cycles_survived, activity.processes_spawned, activity.cells_touched, activity.cells_written];
    let [cycles, spawned, touched, written] = counts.map(u64::cast_signed);
    [outcome, points, cycles, spawned, touched, written].map(i64::to_ne_bytes)
}
