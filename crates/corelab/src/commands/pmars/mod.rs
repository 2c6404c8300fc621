//! A stand-in for pMARS 0.9.5 in scripts and evolvers.

mod flags;
mod scores;
mod stdin;

use std::ffi::OsString;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use corelab_analysis::matchup::{Loaded, Rounds, Rules};
use corelab_base::{Faulty, LineIndex, SourceFile};
use corelab_ide::MAX_DIAGNOSTICS;
use corelab_mars::{Match, Results, Seed};
use corelab_redcode::{Assembly, Hill, Listing, Options, points_by_formula};

use self::flags::Flags;
use self::scores::Scores;
use self::stdin::Stdin;
use crate::failure::{CommandResult, Failure};
use crate::{input, output, report};

const ASSEMBLY_FAILED: Failure = Failure::Exit(3);

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    /// pMARS's options and files; --help lists them
    #[arg(trailing_var_arg = true, allow_hyphen_values = true, value_name = "ARGS")]
    pub words: Vec<OsString>,
}

pub fn run(words: Vec<OsString>) -> CommandResult {
    if words.first().is_some_and(|word| word == "--help") {
        return output::line(flags::USAGE);
    }
    let mut stdin = Stdin::default();
    let flags = Flags::parse(words, &mut stdin)?;
    let points = points_by_formula(flags.formula.as_deref(), flags.files.len()).map_err(Failure::usage)?;
    let assemblies = assemble_all(&flags, &mut stdin)?;

    let style = (!flags.brief).then_some(if flags.load_file { Listing::PmarsLoadFile } else { Listing::Pmars });
    for listing in assemblies.iter().filter_map(|assembly| assembly.listing(style?)) {
        output::line(listing.strip_suffix('\n').unwrap_or(&listing))?;
    }
    let plays = flags.rounds() > 0 && !flags.load_file;
    let results = if plays { play(&flags, &assemblies)? } else { Results::new(assemblies.len()) };
    let scores = Scores::new(&results, &points, flags.sorted);
    if plays {
        output::line(if flags.koth { scores.koth() } else { scores.standard(&assemblies) })?;
    }
    flags.query.map_or(Ok(()), |query| Err(Failure::Exit(scores.answer(query))))
}

/// Every file is tried, so that one run shows all the errors. No `corelab.toml` counts, as pMARS knows none.
fn assemble_all(flags: &Flags, stdin: &mut Stdin) -> CommandResult<Vec<Assembly>> {
    let (hill, rounds) = (Hill::custom(flags.settings()), Rounds::Count(flags.rounds()));
    let mut rules = Rules { hill: Some(hill), rounds, ..Rules::default() };
    rules.adjustments.icws88 = flags.icws88;
    let mut options = rules.options();
    options.warriors = flags.files.len() as u32;
    let mut assemblies = Vec::new();
    for path in &flags.files {
        match load(path, &options, stdin) {
            Ok(assembly) => assemblies.push(assembly),
            Err(failure) => drop(failure.announce()),
        }
        options = options.for_opponents(hill);
    }
    if assemblies.len() == flags.files.len() { Ok(assemblies) } else { Err(ASSEMBLY_FAILED) }
}

fn load(path: &Path, options: &Options, stdin: &mut Stdin) -> CommandResult<Assembly> {
    let file = if input::is_stdin(path) { SourceFile::new(path, stdin.next_warrior()?) } else { input::read(path)? };
    let Loaded { file, assembly, .. } = Loaded::new(file, options).map_err(|faulty| report_errors(&faulty))?;
    match assembly.refusal_as_listing() {
        Some(error) => Err(report_errors(&Faulty { path: file.path, text: file.text, errors: vec![error] })),
        None => Ok(assembly),
    }
}

/// Scripts look for pMARS's opening words to tell that a warrior was refused.
fn report_errors(Faulty { path, text, errors }: &Faulty) -> Failure {
    let lines = LineIndex::new(text);
    for error in errors.iter().take(MAX_DIAGNOSTICS) {
        let drawn = report::draw(path, text, [error], false);
        let line = lines.line_of(error.span.start) + 1;
        output::note(format_args!("Error in line {line}: {}", String::from_utf8_lossy(&drawn).trim_end()));
    }
    Failure::REPORTED
}

fn play(flags: &Flags, assemblies: &[Assembly]) -> CommandResult<Results> {
    let seed = match flags.position() {
        Some(position) => Seed::Position(position),
        None if flags.fixed_series => Seed::Checksum,
        None => Seed::Time(SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs())),
    };
    let warriors = assemblies.iter().filter_map(Assembly::warrior).cloned().collect();
    let game = Match::new(flags.settings(), warriors, seed);
    let game = game.and_then(|game| if flags.permute { game.permuted() } else { Ok(game) }).map_err(Failure::usage)?;
    Ok(game.play(flags.rounds().into()))
}
