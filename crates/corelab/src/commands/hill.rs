use std::path::PathBuf;

use corelab_analysis::matchup::Rules;
use corelab_arena::challenge::{self, ledger::Ledger};
use corelab_arena::tournament::{Field, Ranking, Report, Tournament};
use corelab_arena::{Candidates, Lineup, Rounded, Terms};
use corelab_base::FileError;
use corelab_base::table::{row, table};
use corelab_base::wording::{counted, grouped};
use corelab_redcode::Hill;
use serde::Serialize;

use crate::failure::{CommandResult, Failure};
use crate::hill_flags::hill_named;
use crate::hill_folder::HillFolder;
use crate::host::Disk;
use crate::output;
use crate::progress::{self, Progress, ThreadsFlag};
use crate::scoring::{self, interval_cell, ranking_text, rounds_text, short};

#[derive(clap::Args)]
pub struct Args {
    /// The hill's folder. It is made if there is none, and any of the four settings is given
    folder: PathBuf,
    /// Set how many warriors it holds [at first: as many as the folder has, or else 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Ledger::MAX_SIZE as i64))]
    size: Option<u16>,
    /// Set its rules: a hill such as 94nop or nano, or one from corelab.toml [at first: those of its first warrior, or else 94]
    #[arg(long, value_name = "NAME")]
    hill: Option<String>,
    /// Set how it ranks its warriors: average, push-off or diversity [at first: average]
    #[arg(long, value_name = "NAME")]
    ranking: Option<Ranking>,
    /// Set the rounds for each pair [at first: those of challenge, which plays on where a result is close]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Terms::MAX_ROUNDS)))]
    rounds: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
}

#[derive(Serialize)]
struct Standings<'a> {
    hill: &'a str,
    size: usize,
    challenges: u64,
    rounds: u32,
    every_placement: bool,
    ranked_by: Ranking,
    ranking: Vec<Standing<'a>>,
    left_out: &'a [corelab_arena::LeftOut],
}

/// A warrior that is alone has no score.
#[derive(Default, Serialize)]
struct Standing<'a> {
    rank: usize,
    file: String,
    name: &'a str,
    score: Option<Rounded>,
    interval: Option<[Rounded; 2]>,
    worth: Option<Rounded>,
    age: u64,
}

pub fn run(args: Args) -> CommandResult {
    args.threads.apply()?;
    let is_setting = args.size.is_some() || args.hill.is_some() || args.ranking.is_some() || args.rounds.is_some();
    let folder = if is_setting { set(&args)? } else { HillFolder::read(&args.folder)? };
    let Some(ledger) = &folder.ledger else {
        let path = output::shown(&args.folder);
        return Err(Failure::usage(format_args!(
            "{path} is not kept as a hill; start one with `corelab hill {path} --size N`"
        )));
    };
    let (config, hill) = (folder.config()?, hill_named(&ledger.hill, &folder.path)?);
    let rules = Rules { hill: Some(hill), rounds: ledger.rounds(&config), ..Rules::default() };
    let candidates = Candidates::at(std::slice::from_ref(&folder.path), None, &Disk)?;
    let field = Field { candidates: &candidates, rules: &rules, files: &Disk };
    let stage = field.stage(|_| Ok::<_, Failure>(config.clone()))?;
    let options = stage.map_or_else(|| rules.options(), |stage| stage.options_for_a_score());
    let lineup = field.lineup(&options);
    scoring::report_left_out(&lineup.left_out);

    let terms = Terms::new(hill, &rules, lineup.entrants.len())?;
    let play = || {
        let tournament = Tournament::new(&lineup, hill.name, terms)?;
        Progress::new("pairs").track(|control| challenge::standings(tournament, ledger.ranking, &Disk, control))
    };
    let played = (lineup.entrants.len() > 1).then(play).transpose()?;
    let report = played.as_ref().map(|played| played.report(ledger.ranking));
    if report.as_ref().is_some_and(|report| report.pairs_played < report.pairs || report.ranked_by != ledger.ranking) {
        output::note("interrupted before there were standings; run the same command again to continue");
        return progress::ending(true);
    }
    let standings = Standings {
        hill: hill.name,
        size: ledger.size,
        challenges: ledger.challenges,
        rounds: terms.rounds,
        every_placement: terms.permutes,
        ranked_by: ledger.ranking,
        ranking: ranking(report.as_ref(), &lineup, &folder),
        left_out: &lineup.left_out,
    };
    if args.json { output::json(&standings) } else { output::line(text(&standings)) }
}

fn set(args: &Args) -> CommandResult<HillFolder> {
    let path = &args.folder;
    let named = args.hill.as_deref().map(|name| hill_named(name, path)).transpose()?;
    std::fs::create_dir_all(path).map_err(|cause| FileError::Write { path: path.clone(), cause })?;
    let mut folder = HillFolder::lock(path)?;
    let mut ledger = match folder.ledger.take() {
        Some(ledger) => ledger,
        None => {
            let (candidates, config) = (Candidates::at(std::slice::from_ref(path), None, &Disk)?, folder.config()?);
            let field = Field { candidates: &candidates, rules: &Rules::default(), files: &Disk };
            let hill = field.stage(|_| Ok::<_, Failure>(config.clone()))?.map(|stage| stage.hill());
            Ledger::new(hill.unwrap_or(Hill::STANDARD).name, folder.found()?)
        }
    };
    ledger.hill = named.map_or(ledger.hill, |hill| hill.name.to_owned());
    ledger.size = args.size.map_or(ledger.size, usize::from);
    ledger.ranking = args.ranking.unwrap_or(ledger.ranking);
    ledger.rounds = args.rounds.or(ledger.rounds);
    folder.save(ledger)?;
    Ok(folder.unlocked())
}

fn ranking<'a>(report: Option<&Report<'a>>, lineup: &'a Lineup, folder: &HillFolder) -> Vec<Standing<'a>> {
    let standing = |rank, file: &str, name| Standing {
        rank,
        file: file.to_owned(),
        name,
        age: folder.age_of(file).unwrap_or(0),
        ..Standing::default()
    };
    let Some(report) = report else {
        return lineup.entrants.iter().map(|alone| standing(1, &alone.path.to_string_lossy(), &alone.name)).collect();
    };
    let rows = report.ranking.iter().map(|ranked| Standing {
        score: Some(ranked.score),
        interval: ranked.interval,
        worth: ranked.worth,
        ..standing(ranked.rank, ranked.file, ranked.name)
    });
    rows.collect()
}

fn text(standings @ Standings { hill, size, ranking, .. }: &Standings) -> String {
    let heading = format!(
        "{} in {} on hill {hill}, {} for each pair{}, after {}",
        counted(ranking.len(), "warrior"),
        counted(size, "place"),
        rounds_text(standings.rounds, standings.every_placement),
        ranking_text(standings.ranked_by),
        counted(standings.challenges, "challenge"),
    );
    let Some(first) = ranking.first() else {
        return format!("{heading}\n\nTo enter a warrior, run `corelab challenge FILE --against FOLDER --accept`.");
    };
    let mut rows = vec![row!["Rank", "Warrior", "Score", "95% interval"]];
    rows[0].extend(first.worth.map(|_| "Worth".to_owned()).into_iter().chain(row!["Age", "File"]));
    for Standing { rank, file, name, score, interval, worth, age } in ranking {
        let score = score.map_or("-".to_owned(), |score| format!("{score:.1}"));
        let mut row = row![rank, short(name), score, interval.map_or("-".to_owned(), interval_cell)];
        row.extend(worth.map(|worth| format!("{worth:.1}")).into_iter().chain([grouped(age), output::shown(file)]));
        rows.push(row);
    }
    let mut parts = vec![heading, table(&rows, &[1, rows[0].len() - 1])];
    if ranking.len() > *size {
        parts.push(
            "It has more warriors than places. The next challenger that enters will push off the rest.".to_owned(),
        );
    }
    parts.join("\n\n")
}
