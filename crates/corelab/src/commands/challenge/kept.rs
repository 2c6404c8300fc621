//! How a folder that is kept as a hill bears on a challenge.

use corelab_analysis::matchup::Rules;
use corelab_arena::challenge::ledger::{self, Ledger};
use corelab_arena::{Benchmark, Opponents};
use corelab_base::SourceFile;
use corelab_redcode::{Adjustments, Project};

use super::Args;
use crate::failure::{CommandResult, Failure};
use crate::hill_flags::hill_named;
use crate::hill_folder::HillFolder;
use crate::host::Disk;
use crate::output;

/// The one folder of opponents, if it is kept as a hill or is about to be.
pub fn folder(args: &Args) -> CommandResult<Option<HillFolder>> {
    let path = match args.opponents.chosen() {
        Opponents::At(mut paths) if paths.len() == 1 => paths.pop().filter(|path| path.is_dir()),
        Opponents::Configured => {
            let paths = Project::of(&corelab_api::sound_config(&args.file, &Disk)?).opponent_paths();
            ledger::kept_folder(&paths, &Disk).map(Into::into)
        }
        _ => None,
    };
    match (path, args.accept) {
        (Some(path), true) => HillFolder::lock(&path).map(Some),
        (Some(path), false) => Ok(Some(HillFolder::read(&path)?).filter(|folder| folder.ledger.is_some())),
        (None, true) => Err(Failure::usage(
            "--accept needs --against to name one folder that exists; `corelab hill FOLDER --size N` starts a hill",
        )),
        (None, false) => Ok(None),
    }
}

/// A challenger that is on the hill already would only fight itself, as when a command is run twice.
pub fn check_for_a_copy(args: &Args, folder: &HillFolder, challenger: &SourceFile) -> CommandResult {
    let Some(copy) = folder.copy_of(challenger)? else { return Ok(()) };
    let fact = format!("this warrior is on the hill already, as {}", output::shown(copy));
    if args.accept {
        return Err(Failure::input(format_args!("{fact}; to enter it anew, first move that file out of the folder")));
    }
    output::note(format_args!("{fact}, so --accept would refuse it"));
    Ok(())
}

/// The hill sets the rules, and the challenger does not. A trial may differ from them by its flags.
pub fn rules(args: &Args, folder: &HillFolder) -> CommandResult<Rules> {
    let flagged = args.hill.rules(&folder.path)?;
    if args.accept && flagged.adjustments != Adjustments::default() {
        return Err(Failure::usage(
            "with --accept, the rules need a name: describe them as a hill in corelab.toml, and give that with --hill",
        ));
    }
    let rules = Rules { config: Some(folder.config()?), ..flagged };
    let Some(ledger) = &folder.ledger else { return Ok(rules) };
    let hill = hill_named(&ledger.hill, &folder.path)?;
    let differences = [
        ("--hill", rules.hill.is_some_and(|given| given.name != hill.name)),
        ("--ranking", args.ranking.is_some_and(|given| given != ledger.ranking)),
        ("--rounds", args.rounds.is_some() && args.rounds != ledger.rounds),
    ];
    if let Some((flag, _)) = differences.iter().find(|(_, differs)| *differs && args.accept) {
        let path = output::shown(&folder.path);
        return Err(Failure::usage(format_args!(
            "{path} is kept with another {flag}; leave the flag out, or change the hill with `corelab hill {path} {flag} ...`"
        )));
    }
    Ok(Rules { hill: rules.hill.or(Some(hill)), ..rules })
}

/// The folder's own, or else the one that its first challenge gives it.
pub fn ledger(args: &Args, folder: &HillFolder, benchmark: &Benchmark) -> CommandResult<Ledger> {
    if let Some(ledger) = &folder.ledger {
        return Ok(ledger.clone());
    }
    let (hill, path) = (benchmark.stage.hill().name, output::shown(&folder.path));
    // A challenger for the wrong hill must not set the rules for good.
    if !benchmark.lineup.left_out.is_empty() {
        return Err(Failure::input(format_args!(
            "not all of {path} can play on hill {hill}; say which rules it has with `corelab hill {path} --hill NAME`"
        )));
    }
    let mut ledger = Ledger::new(hill, folder.found()?);
    (ledger.ranking, ledger.rounds) = (args.ranking.unwrap_or_default(), args.rounds);
    Ok(ledger)
}
