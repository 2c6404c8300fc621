use std::path::PathBuf;

use corelab_api::check::{CheckedFile, Checker, Findings};
use corelab_api::reports;
use corelab_base::Config;

use crate::failure::{self, CommandResult, Failure};
use crate::hill_flags::HillFlags;
use crate::host::Disk;
use crate::input::{self, LanguageFlag};
use crate::{output, report};

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Apply the safe fixes: those that leave the assembled code the same, or fix an error in the only possible way
    #[arg(long)]
    fix: bool,
    /// Exit 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Also report what would get a warrior refused by a public hill, or read differently there
    #[arg(long, conflicts_with = "defines")]
    mail: bool,
    /// Print one JSON line a file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    hill: HillFlags,
}

pub fn run(args: Args) -> CommandResult {
    let options = args.hill.rules(&args.paths[0])?.options();
    args.language.chosen()?;
    if args.fix && args.paths.iter().any(|path| input::is_stdin(path)) {
        return Err(Failure::usage("--fix rewrites files, so it cannot take standard input"));
    }
    let paths = input::files(&args.paths, &corelab_api::languages().extensions());
    let mut checker = Checker::new(args.fix, args.deny_warnings);
    checker.mail = args.mail.then(|| options.clone());
    let outcome = failure::for_each(paths, |path| {
        if Config::is_at(&path) {
            return show(checker.check_config(input::read(&path)?, &Disk), args.json);
        }
        let program = args.language.open(&path, &options)?;
        if args.fix && args.language.leaves_alone(&program) {
            Ok(())
        } else {
            show(checker.check_program(&program), args.json)
        }
    });
    if !args.json && checker.tally.files > 0 {
        output::line(&checker.tally)?;
    }
    outcome
}

fn show(CheckedFile { findings, passed, unsaved }: CheckedFile, as_json: bool) -> CommandResult {
    for Findings { path, text, target, diagnostics } in findings {
        match as_json {
            true => output::json(&reports::Checked::new(&path, &text, target, &diagnostics))?,
            false => {
                output::bytes(&report::draw(&path, &text, &diagnostics, output::wants_colour(&std::io::stdout())))?
            }
        }
    }
    unsaved.map_or(Ok(()), Err)?;
    if passed { Ok(()) } else { Err(Failure::REPORTED) }
}
