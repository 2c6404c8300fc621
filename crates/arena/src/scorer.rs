use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZero;

use corelab_ide::{Document, JobControl, LostRound, Score, Scorer};
use corelab_redcode::{Options, Redcode, assemble};
use corelab_source::wording::counted;

use crate::{Error, Lineup, Terms, bench, bundled};

/// Gives a saved warrior the score that `corelab bench` would.
#[derive(Debug, Default)]
pub struct WarriorScorer;

impl Scorer for WarriorScorer {
    fn language(&self) -> &'static str {
        Redcode::ID
    }

    fn score(&self, document: &Document, control: &JobControl<'_>) -> Result<Option<Score>, String> {
        // One core stays free for the editor and the diagnostics.
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get).saturating_sub(1).max(1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| error.to_string())?;
        pool.install(|| score(document, control)).map_err(|error| error.to_string())
    }
}

fn score(document: &Document, control: &JobControl<'_>) -> Result<Option<Score>, Error> {
    let config = &document.config;
    let options = Options::default().under(config);
    let assembly = assemble(&document.text, &options);
    let Some(warrior) = assembly.warrior().filter(|warrior| !warrior.code.is_empty()) else { return Ok(None) };
    let hill = assembly.hill();
    let terms = Terms::new(hill.settings, config.score.rounds.map_or(Terms::DEFAULT_ROUNDS, NonZero::get), None)?;
    let paths: Vec<_> = config.opponents.iter().map(|path| path.value.clone()).collect();
    let Lineup { entrants, left_out } =
        Lineup::opponents(&paths, document.path.as_deref(), &options.for_opponents(hill))?;

    let bench = bench::run(warrior, None, &entrants, &terms, control)?;
    if bench.rounds < terms.rounds {
        return Ok(None);
    }
    // With no cache folder to write a bundled opponent to, the score is still worth having.
    let lost_round = bench.new.worst_loss().and_then(|(index, round)| {
        let (opponent_name, opponent) = (entrants[index].name.clone(), bundled::on_disk(&entrants[index]).ok()?);
        Some(LostRound { opponent_name, opponent, seed: terms.seed.into(), round: round.into() })
    });
    let opponents = counted(entrants.len(), if paths.is_empty() { "bundled opponent" } else { "opponent" });
    let missing = if left_out.is_empty() { String::new() } else { format!(" ({} left out)", left_out.len()) };
    let basis = format!("{opponents}{missing} on {}, {} each", hill.name, counted(terms.rounds, "round"));
    let mut conditions = DefaultHasher::new();
    (terms.settings, terms.rounds).hash(&mut conditions);
    entrants.iter().for_each(|entrant| entrant.warrior.hash(&mut conditions));
    Ok(Some(Score { value: bench.new.score.value, basis, conditions: conditions.finish(), lost_round }))
}
