mod entries;
mod journal;
mod report;

use std::path::PathBuf;

use corelab_analysis::matchup::Rounds;
use corelab_arena::Terms;
use corelab_arena::tournament::{Header, Ranking, Shard, Standings, Tournament, USUAL_ROUNDS};
use corelab_base::wording::counted;

use self::journal::Journal;
use crate::failure::{CommandResult, Failure};
use crate::hill_flags::HillFlags;
use crate::progress::{self, Progress, ThreadsFlag};
use crate::scoring::PlacementFlags;
use crate::{output, scoring};

#[derive(clap::Args)]
pub struct Args {
    /// Warriors, as files or folders; - is standard input; with --merge, output files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Rounds for each pair [default: 100; on a small hill, every placement]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    #[command(flatten)]
    placements: PlacementFlags,
    /// How to rank the warriors: average, push-off or diversity
    #[arg(long, value_name = "NAME", default_value = "average")]
    ranking: Ranking,
    /// Save each result in this file as it comes, so that an interrupted run can continue
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Play only the Ith of N equal parts, counting from 1
    #[arg(long, value_name = "I/N", requires = "output")]
    shard: Option<Shard>,
    /// Play nothing, and report the results in the output files of earlier runs
    #[arg(long, conflicts_with_all = ["rounds", "every_placement", "seed", "sample", "output", "shard", "HillFlags"])]
    merge: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print the ranking and each pair's score as one CSV table
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    hill: HillFlags,
}

pub fn run(args: Args) -> CommandResult {
    if args.merge {
        return merge(&args);
    }
    args.threads.apply()?;
    let mut rules = args.placements.rules(args.rounds, Rounds::Usual(USUAL_ROUNDS), args.hill.rules(&args.paths[0])?);
    let saved = args.output.as_deref().filter(|path| path.is_file()).and_then(|path| journal::header(path).ok());
    // A stored tournament goes on as it began, whatever the defaults are now.
    if let Some(placements) = saved.as_ref().map(Header::placements).filter(|_| rules.seed.or(rules.sample).is_none()) {
        (rules.seed, rules.sample) = (placements.seed(), placements.sample());
    }
    let (hill, lineup) =
        entries::enter(&args.paths, &rules, saved.as_ref().is_some_and(|header| header.allows_any_instruction))?;
    let terms = Terms::new(hill, &rules, lineup.entrants.len().saturating_sub(1))?;
    let terms = Terms { matches: saved.map_or(terms.matches, |header| header.matches), ..terms };
    let mut tournament = Tournament::new(&lineup, hill.name, terms)?;
    let mut journal = args.output.as_deref().map(|path| Journal::open(path, &mut tournament.standings)).transpose()?;
    let (shard, resumed) = (args.shard.unwrap_or(Shard::WHOLE), tournament.standings.pairs_played());
    if resumed > 0 {
        output::note(format_args!("resuming with {} already played", counted(resumed, "pair")));
    }
    let fixtures = tournament.pending(shard, args.ranking);
    Progress::new("pairs").track(|control| {
        tournament.play(&fixtures, control, |_, fixture, result| {
            journal.as_mut().map_or(Ok(()), |journal| journal.append(fixture.earlier, fixture.later, result))
        })
    })?;
    journal.iter().try_for_each(Journal::sync)?;

    let (standings, unplayed) = (&tournament.standings, tournament.pending(shard, args.ranking).len());
    match (&args.output, args.shard) {
        // A shard's own ranking would mislead.
        (Some(path), Some(_)) if !args.json && !args.csv => {
            let (played, pairs) = (standings.pairs_played(), counted(standings.pairs(), "pair"));
            output::line(format_args!("{} holds {played} of the {pairs}", path.display()))
        }
        _ => print(&args, standings),
    }?;
    if unplayed > 0 {
        let advice = if args.output.is_some() {
            "run the same command again to continue"
        } else {
            "only a run with --output can be continued"
        };
        output::note(format_args!("interrupted with {} to play; {advice}", counted(unplayed, "pair")));
    }
    progress::ending(unplayed > 0)
}

fn merge(args: &Args) -> CommandResult {
    let standings = journal::merge(&args.paths)?;
    scoring::report_left_out(&standings.header().left_out);
    print(args, &standings)?;
    match (standings.pairs() - standings.pairs_played(), standings.self_fights_lacking(args.ranking)) {
        (0, 0) => Ok(()),
        (0, missing) => Err(Failure::input(format_args!(
            "push-off needs each warrior's score against itself, and these files lack {missing} of those; \
             run each shard again with `--ranking push-off`, which plays only what is missing"
        ))),
        (missing, _) => Err(Failure::input(format_args!(
            "these files lack {missing} of the {}: a shard is missing or unfinished",
            counted(standings.pairs(), "pair")
        ))),
    }
}

fn print(args: &Args, standings: &Standings) -> CommandResult {
    let report = standings.report(args.ranking);
    if report.ranked_by != args.ranking {
        output::note(format_args!("ranked by the average for now, since {} needs every result", args.ranking.name()));
    }
    match (args.json, args.csv) {
        (true, _) => output::json(&report),
        (_, true) => report::csv(&report),
        _ => output::line(report::text(&report)),
    }
}
