use corelab_analysis::matchup::{Rounds, Stage};
use corelab_arena::bundled::for_hill;
use corelab_arena::{Entrant, Record, Terms, mean_score, population};
use corelab_base::{Config, JobControl};
use corelab_mars::Warrior;
use corelab_redcode::Options;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use rayon::prelude::*;

use crate::arrays::{byte_array, room_for};
use crate::errors::{assembly_error, value_error};
use crate::hill::Hill;
use crate::warrior::{Asked, Assembled};
use crate::workers::{can_split, interruptibly, on_threads, threads_for, threads_in_memory, unless_cancelled};

/// A population is held in parts of so many warriors and duels, so that only its scores grow with it.
const WARRIORS_A_PART: usize = 1 << 14;
const DUELS_A_PART: usize = 1 << 20;
/// Assembling a warrior takes at least as long as so many turns.
const TURNS_AN_ASSEMBLY: u64 = 10_000;

/// The scores as `f64`, and the number of opponents. With no `rounds` it plays those of `bench`.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are those of the Python function")]
pub fn scores(
    py: Python<'_>,
    population: Vec<Py<Assembled>>,
    opponents: Option<Vec<Py<Assembled>>>,
    hill: Option<Hill>,
    rounds: Option<u32>,
    every_placement: bool,
    seed: Option<u32>,
    sample: Option<u32>,
    by_opponent: bool,
    threads: Option<usize>,
) -> PyResult<(Bound<'_, PyByteArray>, usize)> {
    let rounds =
        if every_placement { Rounds::EveryPlacement } else { rounds.map_or(Rounds::Configured, Rounds::Count) };
    let asked = Asked { hill, rounds, seed };
    let first = population.first().ok_or_else(|| value_error("there are no warriors"))?;
    let (table, opponents) = interruptibly(py, |control| {
        let mut stage = stage_of(first.get(), "population[0]", asked)?;
        stage.rules.sample = sample;
        let scoring = Scoring { stage, asked, threads, control };
        // Bad terms should not have to wait for the opponents.
        scoring.terms(1)?;
        let opponents = scoring.opponents(opponents.as_deref())?;
        Ok((scoring.table(&population, &opponents, by_opponent)?, opponents.len()))
    })?;
    Ok((byte_array(py, table.as_flattened())?, opponents))
}

#[pyfunction]
pub fn bundled(py: Python<'_>, hill: Hill) -> PyResult<Vec<Assembled>> {
    let options = Options::on(hill.0);
    let assembled = |Entrant { bundled_text, path, .. }| {
        Assembled::of(
            bundled_text.as_deref().unwrap_or_default().into(),
            path.to_string_lossy().into(),
            options.clone(),
        )
    };
    interruptibly(py, |_| for_hill(&options).into_iter().map(assembled).collect())
}

fn stage_of(warrior: &Assembled, place: &str, asked: Asked) -> PyResult<Stage> {
    Stage::set(&warrior.rules(asked), &Config::default(), warrior.source(place), 1).map_err(assembly_error)
}

struct Scoring<'a> {
    /// That of the population's first warrior.
    stage: Stage,
    asked: Asked,
    threads: Option<usize>,
    control: &'a JobControl<'a>,
}

impl Scoring<'_> {
    fn terms(&self, opponents: usize) -> PyResult<Terms> {
        Terms::of(&self.stage, opponents).map_err(value_error)
    }

    fn opponents(&self, given: Option<&[Py<Assembled>]>) -> PyResult<Vec<Warrior>> {
        let options = self.stage.options_for_a_score();
        let opponents = match given {
            None => for_hill(&options).into_iter().map(|entrant| entrant.warrior).collect(),
            Some(given) => self.assemble("opponents", 0, given, |each, place| {
                Ok(each.entry(place).load(options.clone()).map_err(assembly_error)?.warrior)
            })?,
        };
        match (opponents.is_empty(), given) {
            (false, _) => Ok(opponents),
            (true, None) => Err(value_error("no bundled opponent suits this hill; give some opponents")),
            (true, Some(_)) => Err(value_error("a score needs at least one opponent")),
        }
    }

    fn table(&self, population: &[Py<Assembled>], opponents: &[Warrior], by_opponent: bool) -> PyResult<Vec<[u8; 8]>> {
        let mut table = room_for(population.len(), if by_opponent { opponents.len() } else { 1 })?;
        let size = (DUELS_A_PART / opponents.len()).clamp(1, WARRIORS_A_PART);
        let parts = || population.chunks(size).enumerate().map(|(index, part)| self.members(index * size, part));
        if population.len() > size {
            // An error in the last warrior must not cost the scores of all the others.
            parts().try_for_each(|part| part.map(drop))?;
        }
        let terms = self.terms(opponents.len())?;
        for part in parts() {
            for records in self.play(&part?, opponents, &terms)? {
                let columns = records.chunks(if by_opponent { 1 } else { records.len() });
                table.extend(columns.map(|records| mean_score(records, terms.points).to_ne_bytes()));
            }
        }
        Ok(table)
    }

    fn members(&self, offset: usize, part: &[Py<Assembled>]) -> PyResult<Vec<Warrior>> {
        self.assemble("population", offset, part, |each, place| {
            let stage = stage_of(each, place, self.asked)?;
            if stage.hill() != self.stage.hill() {
                let (own, first) = (stage.hill().name, self.stage.hill().name);
                let message =
                    format!("{place} is for another hill ({own}) than population[0] ({first}); name the hill");
                return Err(value_error(message));
            }
            Ok(stage.first.warrior)
        })
    }

    /// The error is that of the first faulty warrior, whichever thread finds one first.
    fn assemble(
        &self,
        list: &str,
        offset: usize,
        warriors: &[Py<Assembled>],
        load: impl Fn(&Assembled, &str) -> PyResult<Warrior> + Sync,
    ) -> PyResult<Vec<Warrior>> {
        let checked = |(index, each): (usize, &Py<Assembled>)| {
            unless_cancelled(self.control)?;
            let place = format!("{list}[{}]", offset + index);
            let warrior = load(each.get(), &place)?;
            if warrior.code.is_empty() { Err(value_error(format!("{place} has no instructions"))) } else { Ok(warrior) }
        };
        on_threads(threads_for(warriors.len() as u64 * TURNS_AN_ASSEMBLY, self.threads), || {
            warriors.par_iter().enumerate().map(checked).collect::<Vec<_>>().into_iter().collect()
        })
    }

    fn play(&self, warriors: &[Warrior], opponents: &[Warrior], terms: &Terms) -> PyResult<Vec<Vec<Record>>> {
        let Terms { settings, rounds, .. } = *terms;
        let rounds = (warriors.len() * opponents.len()) as u64 * u64::from(rounds);
        let splitters = [warriors, opponents].iter().filter(|side| side.iter().any(can_split)).count();
        let threads = threads_for(rounds.saturating_mul(2 * u64::from(settings.cycles)), self.threads);
        let [warriors, opponents] = [warriors, opponents].map(Vec::from_iter);
        let rows = on_threads(threads.min(threads_in_memory(&settings, splitters)?), || {
            population::records(&warriors, &opponents, terms, self.control).map_err(value_error)
        })?;
        unless_cancelled(self.control)?;
        Ok(rows.into_iter().flatten().collect())
    }
}
