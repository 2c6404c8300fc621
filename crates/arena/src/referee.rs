//! The scores that a warrior's `;expect` comments ask about.

use corelab_ide::{Document, JobControl};
use corelab_redcode::matchup::{Rounds, Rules, Stage};
use corelab_redcode::{Options, Referee};
use corelab_source::SourceFile;
use corelab_source::wording::printable;

use crate::{Benchmark, Opponents};

pub const REFEREE: Referee =
    Referee { score, consult: |document, options, against| drop(benchmark(document, options, against)) };

pub(crate) fn score(
    document: &Document,
    options: &Options,
    against: Option<&str>,
    control: &JobControl<'_>,
) -> Result<f64, String> {
    let benchmark = benchmark(document, options, against)?;
    let bench = benchmark.play(None, control).map_err(|error| printable(&error.to_string()))?;
    (bench.rounds == benchmark.terms.rounds)
        .then_some(bench.new.score.value)
        .ok_or_else(|| "it was interrupted".to_owned())
}

fn benchmark(document: &Document, options: &Options, against: Option<&str>) -> Result<Benchmark, String> {
    let Options { hill, adjustments, defines, .. } = options.clone();
    let rules = Rules { hill, adjustments, defines, rounds: Rounds::Configured, ..Rules::default() };
    let file = SourceFile::new(document.path.clone().unwrap_or_default(), &*document.text);
    let folder = file.path.parent().unwrap_or(&file.path);
    let opponents = against.map_or(Opponents::Configured, |path| Opponents::At(vec![folder.join(path)]));
    let stage = Stage::set(&rules, &document.config, file, 1)?;
    Benchmark::set(stage, opponents, &*document.files).map_err(|error| printable(&error.to_string()))
}
