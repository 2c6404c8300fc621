//! The scores that a warrior's `;expect` comments and its lints ask about.

use std::sync::atomic::{AtomicBool, Ordering};

use corelab_analysis::expect::Scored;
use corelab_analysis::matchup::{Opening, Replay, Rounds, Rules, Stage};
use corelab_analysis::profile::Ending;
use corelab_analysis::{Gain, Referee, Variant};
use corelab_base::wording::printable;
use corelab_base::{Config, Document, Files, JobControl, SourceFile};
use corelab_mars::Lookahead;
use corelab_redcode::{Assembly, Options};

use crate::bench::Bench;
use crate::luck::{Luck, Sample};
use crate::pair::{Pair, keys};
use crate::{Benchmark, Duel, Entrant, Error, Estimate, LeftOut, Lineup, Opponents, Terms, bundled, short};

pub const REFEREE: Referee =
    Referee { score, consult: |document, options, against| drop(of_document(document, options, against)), gains };

pub fn score(
    document: &Document,
    options: &Options,
    against: Option<&str>,
    control: &JobControl<'_>,
) -> Result<Scored, String> {
    play(&of_document(document, options, against)?, control)
}

/// Plays the bundled opponent of that name, or else all of them. The round that comes with the score shows why it
/// `is_enough` or not: a win from its start, or the cause of a loss, or else a tie.
pub fn spar(
    stage: Stage,
    against: Option<&str>,
    is_enough: &dyn Fn(&Scored) -> bool,
    files: &dyn Files,
    control: &JobControl<'_>,
) -> Result<(Scored, Replay), String> {
    let mut lineup = Lineup::bundled(&stage.options_for_a_score());
    lineup.entrants.retain(|entrant| against.is_none_or(|name| entrant.name.eq_ignore_ascii_case(name)));
    if lineup.entrants.is_empty() {
        return Err(format!("{} cannot play on this hill", against.unwrap_or("the bundled opponents")));
    }
    let shown = |error: Error| printable(&error.to_string());
    let benchmark = Benchmark::of(stage, lineup, true).map_err(shown)?;
    let bench = benchmark.play(None, control).map_err(shown)?;
    let scored = scored(&benchmark, &bench)?;
    let first = |ending| {
        let duels = bench.new.duels.iter().enumerate();
        duels.filter_map(|(index, duel)| Some((index, duel.rounds_that_end(ending).next()?))).next()
    };
    let (round, opening) = match is_enough(&scored) {
        true => (first(Ending::Win), Opening::Start),
        false => (bench.new.worst_loss(), Opening::Cause),
    };
    let round = round.or_else(|| first(Ending::Tie)).unwrap_or((0, 1));
    let round = benchmark.replay(&bench.new, round, opening, files).map_err(shown)?;
    Ok((scored, round.replay))
}

pub(crate) fn play(benchmark: &Benchmark, control: &JobControl<'_>) -> Result<Scored, String> {
    scored(benchmark, &benchmark.play(None, control).map_err(|error| printable(&error.to_string()))?)
}

pub fn scored(benchmark: &Benchmark, bench: &Bench) -> Result<Scored, String> {
    let wins = |(opponent, duel): (&Entrant, &Duel)| {
        let record = duel.record();
        (printable(&short(&opponent.name)), 100.0 * record.share(record.wins))
    };
    let wins = benchmark.lineup.entrants.iter().zip(&bench.new.duels).map(wins).collect();
    bench
        .is_finished
        .then_some(Scored { score: bench.new.score().value, wins })
        .ok_or_else(|| "it was interrupted".into())
}

fn of_document(document: &Document, options: &Options, against: Option<&str>) -> Result<Benchmark, String> {
    let file = SourceFile::new(document.path.clone().unwrap_or_default(), &*document.text);
    benchmark(file, &document.config, options, against, &*document.files)
}

/// The one that a claim about a score means.
pub(crate) fn benchmark(
    file: SourceFile,
    config: &Config,
    options: &Options,
    against: Option<&str>,
    files: &dyn Files,
) -> Result<Benchmark, String> {
    let Options { hill, adjustments, defines, .. } = options.clone();
    let rules = Rules { hill, adjustments, defines, rounds: Rounds::Configured, ..Rules::default() };
    let warrior = file.path.clone();
    let folder = warrior.parent().unwrap_or(&warrior);
    let opponents = against.map_or(Opponents::Configured, |path| Opponents::At(vec![folder.join(path)]));
    let stage = Stage::set(&rules, config, file, 1)?;
    let benchmark = Benchmark::set(stage, opponents, files).map_err(|error| error.shown_beside(&warrior))?;
    match benchmark.lineup.left_out.first().filter(|_| benchmark.lineup.entrants.is_empty()) {
        Some(LeftOut { file, reason }) => {
            let file = corelab_base::shown_path(file.as_ref(), folder);
            Err(printable(&format!("{} cannot play on this hill: {reason}", file.display())))
        }
        None => Ok(benchmark),
    }
}

fn gains(assembly: &Assembly, variants: &[Variant<'_>], rounds: u32, cancelled: &AtomicBool) -> Option<Vec<Gain>> {
    /// Nobody has asked for these rounds, so a hill whose rounds are longer gets fewer, or none.
    const USUAL_CYCLES: u64 = 100_000;
    let (present, hill) = (Variant { warrior: assembly.warrior()?, prelude: &|_| () }, assembly.hill());
    let rounds =
        (u64::from(rounds) * USUAL_CYCLES).div_ceil(hill.settings.cycles.max(1).into()).min(4 * u64::from(rounds));
    let terms = Terms::new(hill, &Rules { rounds: Rounds::Count(rounds as u32), ..Rules::default() }, 1)
        .ok()
        .filter(|_| u64::from(hill.settings.cycles) <= 10 * USUAL_CYCLES)?;
    let opponents = bundled::written_for(&Options::on(hill));
    let mut differences = vec![Vec::new(); variants.len()];
    for (opponent, key) in opponents.iter().zip(keys(opponents.iter().map(|opponent| &opponent.warrior))) {
        let points = |variant: &Variant<'_>| {
            let pair = Pair { terms: &terms, warriors: [variant.warrior, &opponent.warrior], key };
            let (game, mut lookahead) = (pair.game(0).ok()?, None);
            let round = |number| {
                let mut round = game.round_afresh(number);
                (variant.prelude)(&mut round);
                let outcome = lookahead.get_or_insert_with(|| Lookahead::new(&round, cancelled)).outcome(&round);
                terms.points.of(Ending::of_outcome(outcome, 0))
            };
            Some((1..=rounds).map(round).collect::<Vec<_>>())
        };
        let old = points(&present)?;
        for (variant, differences) in variants.iter().zip(&mut differences) {
            differences.extend(points(variant)?.iter().zip(&old).map(|(new, old)| new - old));
        }
    }
    // Each round starts with an empty P-space, so every one is an observation.
    let gain = |differences: Vec<i64>| {
        let (sample, floor) = (Sample::from_iter(differences), -terms.points.ceiling());
        let Estimate { value, low, high } =
            Luck::of_independent(sample).estimate(sample.mean(), 1, floor, terms.points);
        Gain { value, low, high }
    };
    (!opponents.is_empty() && !cancelled.load(Ordering::Relaxed)).then(|| differences.into_iter().map(gain).collect())
}
