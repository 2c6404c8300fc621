//! The scores that a warrior's `;expect` comments and its lints ask about.

use std::sync::atomic::{AtomicBool, Ordering};

use corelab_ide::{Document, JobControl};
use corelab_mars::Lookahead;
use corelab_redcode::matchup::{Rounds, Rules, Stage};
use corelab_redcode::{Assembly, Gain, Options, Referee, Variant};
use corelab_source::wording::printable;
use corelab_source::{Config, Files, SourceFile};

use crate::estimate::Sample;
use crate::{Benchmark, Estimate, Opponents, Record, Terms, bundled};

pub const REFEREE: Referee =
    Referee { score, consult: |document, options, against| drop(of_document(document, options, against)), gains };

pub(crate) fn score(
    document: &Document,
    options: &Options,
    against: Option<&str>,
    control: &JobControl<'_>,
) -> Result<f64, String> {
    whole_score(&of_document(document, options, against)?, control)
}

pub(crate) fn whole_score(benchmark: &Benchmark, control: &JobControl<'_>) -> Result<f64, String> {
    let bench = benchmark.play(None, control).map_err(|error| printable(&error.to_string()))?;
    (bench.rounds == benchmark.terms.rounds)
        .then_some(bench.new.score.value)
        .ok_or_else(|| "it was interrupted".to_owned())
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
    let folder = file.path.parent().unwrap_or(&file.path);
    let opponents = against.map_or(Opponents::Configured, |path| Opponents::At(vec![folder.join(path)]));
    let stage = Stage::set(&rules, config, file, 1)?;
    Benchmark::set(stage, opponents, files).map_err(|error| printable(&error.to_string()))
}

fn gains(assembly: &Assembly, variants: &[Variant<'_>], rounds: u32, cancelled: &AtomicBool) -> Option<Vec<Gain>> {
    /// Nobody has asked for these rounds, so a hill whose rounds are longer gets fewer, or none.
    const USUAL_CYCLES: u64 = 100_000;
    let (present, hill) = (Variant { warrior: assembly.warrior()?, prelude: &|_| () }, assembly.hill());
    let rounds =
        (u64::from(rounds) * USUAL_CYCLES).div_ceil(hill.settings.cycles.max(1).into()).min(4 * u64::from(rounds));
    let usual = Terms::new(hill, Rounds::Count(rounds as u32), None)
        .ok()
        .filter(|_| u64::from(hill.settings.cycles) <= 10 * USUAL_CYCLES)?;
    let opponents = bundled::for_hill(&Options::on(hill));
    let mut samples = vec![Sample::default(); variants.len()];
    for (opponent, shift) in opponents.iter().zip(0..) {
        // Each opponent gets placements of its own, so that every round is an observation.
        let terms = Terms { seed: usual.seed + 487 * shift, ..usual };
        let points = |variant: &Variant<'_>| {
            let (game, mut lookahead) = (terms.duel(variant.warrior, &opponent.warrior).ok()?, None);
            let round = |number| {
                let mut round = game.round_afresh(number);
                (variant.prelude)(&mut round);
                let outcome = lookahead.get_or_insert_with(|| Lookahead::new(&round, cancelled)).outcome(&round);
                Record::of(outcome).points(terms.points) as i64
            };
            Some((1..=rounds).map(round).collect::<Vec<_>>())
        };
        let old = points(&present)?;
        for (variant, sample) in variants.iter().zip(&mut samples) {
            points(variant)?.iter().zip(&old).for_each(|(new, old)| sample.add(new - old));
        }
    }
    let gain = |sample: Sample| {
        let Estimate { value, low, high } = sample.estimate(1, -usual.points.ceiling(), usual.points);
        Gain { value, low, high }
    };
    (!opponents.is_empty() && !cancelled.load(Ordering::Relaxed)).then(|| samples.into_iter().map(gain).collect())
}
