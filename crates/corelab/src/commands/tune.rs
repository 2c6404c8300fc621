use std::path::PathBuf;

use corelab_arena::Terms;
use corelab_arena::tune::{Range, Search, Tuning, Verdict};
use corelab_ide::Document;
use corelab_source::SourceFile;
use corelab_source::wording::counted;
use serde_json::{Value, json};

use crate::failure::{Failure, Outcome};
use crate::hill_flags::HillFlags;
use crate::progress::{self, Progress, ThreadsFlag};
use crate::scoring::{OpponentFlags, difference_text, interval_json, rounded};
use crate::table::{row, table};
use crate::{input, output, scoring, warriors};

#[derive(clap::Args)]
pub struct Args {
    /// The warrior; - is standard input
    file: PathBuf,
    /// An EQU and its values, both ends included; LO..HI:STEP takes every STEPth. May be repeated
    #[arg(long, required = true, value_name = "NAME=LO..HI")]
    vary: Vec<Range>,
    /// Put the new values in the file, if they are confirmed to be better
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    opponents: OpponentFlags,
    /// How many candidates start each pass
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=20_000))]
    candidates: u32,
    /// Passes after the first vary the best candidates so far
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=1000))]
    passes: u32,
    /// Rounds against each opponent in the confirmation, and the limit to which the stages grow
    #[arg(long, value_name = "N", default_value_t = 400)]
    rounds: u32,
    /// Decides the candidates and the placements [default: 4000]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    hill: HillFlags,
}

pub fn run(args: Args) -> Outcome {
    if args.write && input::is_stdin(&args.file) {
        return Err(Failure::usage("--write needs a file, not standard input"));
    }
    args.threads.apply()?;
    let options = args.hill.options()?;
    let subject = warriors::load(&args.file, &options)?;
    if args.write {
        subject.file.ensure_rewritable()?;
    }
    let (config, hill) = (Document::from_file(&subject.file).config, subject.assembly.hill());
    let terms = Terms::new(hill.settings, args.rounds, args.seed)?;
    let lineup = args.opponents.load(&subject, &options, &config)?;
    let search = Search {
        text: &subject.file.text,
        options: &options.under(&config),
        assembly: &subject.assembly,
        ranges: &args.vary,
        opponents: &lineup.entrants,
        terms,
        candidates: args.candidates as usize,
        passes: args.passes,
    };
    let progress = Progress::new("assembling");
    let tuning = progress.track(|control| search.run(control, &|stage| progress.relabel(stage)))?;

    // The results are printed even if the file cannot be written, since they took long to find.
    let writing = (args.write && tuning.is_confirmed()).then(|| write(&subject.file, &search.rewritten(&tuning)?));
    let is_written = matches!(writing, Some(Ok(())));
    if args.json {
        output::json(&to_json(&args, &search, &tuning, is_written))?;
    } else {
        let (name, opponents) = (scoring::name_of(&subject), counted(lineup.entrants.len(), "opponent"));
        let ending = match (is_written, args.write) {
            (true, _) => format!("\nWrote the new values to {}.", args.file.display()),
            (false, true) => format!("\n{} is unchanged.", args.file.display()),
            (false, false) if tuning.is_confirmed() => "\n--write puts the new values in the file.".to_owned(),
            (false, false) => String::new(),
        };
        output::line(format_args!("{name} against {opponents} on hill {}\n\n{}{ending}", hill.name, to_text(&tuning)))?;
    }
    writing.transpose()?;
    progress::ending(matches!(tuning.verdict, Verdict::Interrupted))
}

fn write(file: &SourceFile, text: &str) -> Outcome {
    if SourceFile::read(&file.path)?.text != file.text {
        return Err(Failure::input(format_args!("{} was edited during the search", file.path.display())));
    }
    Ok(file.rewrite(text)?)
}

fn to_text(tuning: &Tuning) -> String {
    let mut stages = vec![row!["Pass", "Candidates", "Rounds", "Best"]];
    let best = |score: f64| format!("{score:.1}");
    stages.extend(tuning.stages.iter().map(|stage| row![stage.pass, stage.candidates, stage.rounds, best(stage.best)]));
    let mut constants = vec![row!["Constant", "Old", "New"]];
    constants.extend(tuning.constants.iter().map(|constant| row![constant.name, constant.old, constant.new]));
    let constants = table(&constants, &[0]);

    let mut parts = Vec::from_iter((!tuning.stages.is_empty()).then(|| table(&stages, &[])));
    if tuning.rejected > 0 {
        parts.push(format!("{} did not assemble.", counted(tuning.rejected, "candidate")));
    }
    parts.push(match &tuning.verdict {
        Verdict::Interrupted if tuning.stages.is_empty() => "Interrupted before any stage was over.".to_owned(),
        Verdict::Interrupted => format!("{constants}\n\nInterrupted: these values led, but are not confirmed."),
        Verdict::Unbeaten if tuning.stages.is_empty() => {
            "All the values that were tried give the same code.".to_owned()
        }
        Verdict::Unbeaten => "No candidate beat the present values.".to_owned(),
        Verdict::Compared { new, old, gain, rounds, .. } => format!(
            "{constants}\n\nOn {} each at fresh placements, the score goes from {:.1} to {:.1}.\nGain: {}: {}",
            counted(rounds, "round"),
            old.value,
            new.value,
            difference_text(*gain),
            if tuning.is_confirmed() { "a real gain" } else { "not confirmed" },
        ),
    });
    parts.join("\n\n")
}

fn to_json(args: &Args, search: &Search<'_>, tuning: &Tuning, is_written: bool) -> Value {
    let stages = tuning.stages.iter().map(|stage| {
        json!({"pass": stage.pass, "candidates": stage.candidates, "rounds": stage.rounds, "best": rounded(stage.best)})
    });
    let confirmation = match tuning.verdict {
        Verdict::Compared { seed, rounds, new, old, gain } => json!({
            "seed": seed,
            "rounds": rounds,
            "old_score": rounded(old.value),
            "score": rounded(new.value),
            "gain": rounded(gain.value),
            "interval": interval_json(gain),
        }),
        _ => Value::Null,
    };
    json!({
        "file": args.file.to_string_lossy(),
        "hill": search.assembly.hill().name,
        "seed": search.terms.seed,
        "interrupted": matches!(tuning.verdict, Verdict::Interrupted),
        "constants": tuning.constants,
        "stages": stages.collect::<Vec<_>>(),
        "rejected": tuning.rejected,
        "confirmation": confirmation,
        "confirmed": tuning.is_confirmed(),
        "written": is_written,
    })
}
