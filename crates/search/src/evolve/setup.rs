//! From a request and a folder to a [`Session`], and from its end to a report.

use corelab_arena::{LeftOut, Placements, Random, Rounded, Terms, keys, reads_pspace};
use corelab_base::wording::{counted, printable};
use corelab_base::{SourceFile, fingerprint};
use corelab_redcode::{Options, assemble};

use super::breeding::Breeder;
use super::folder::{BEST_FILE, Folder, Stored};
use super::genome::{Genome, id_of};
use super::reading::read;
use super::result::{credits, signature};
use super::run::{Run, Stock};
use super::schedule::Rules;
use super::session::{Beginning, Published, Session};
use super::{Evolved, Origin, Request};
use crate::opponents::Split;
use crate::sparring::ROUNDS_WITH_PSPACE;
use crate::{Error, Job, Objective};

pub(super) fn run(job: &Job<'_>, Request { folder, origin, on_milestone }: Request<'_>) -> Result<Evolved, Error> {
    let (started, stage) = (job.clock.now(), &job.benchmark.stage);
    let (folder, hill) = (Folder { path: folder, files: &*job.files }, stage.hill());
    let earlier = folder.open()?;
    let (resumed, summary) = (earlier.is_some(), hill.summary());
    let mut state = earlier.unwrap_or_default();
    if resumed && state.rules != summary {
        let (folder, old) = (job.files.shown(folder.path), printable(&format!("{}: {}", state.hill, state.rules)));
        return Err(Error::Usage(format!(
            "{} holds a run for other rules ({old}). Give the same hill, with the same changes to it, or another --output",
            folder.display()
        )));
    }
    (state.hill, state.rules) = (hill.name.to_owned(), summary);

    let mut options = stage.opponent_options();
    options.did_not_choose_hill = false;
    let (seeds, mut left_out) = seeds(if let Origin::Warriors(files) = &origin { files } else { &[] }, &options)?;
    let seed_code = Vec::from_iter(seeds.iter().map(|seed| seed.genome.warrior()));
    let Split { searched, judges, are_apart } = Split::for_good(job.benchmark, job.objective).having_met(&seed_code);
    let basis = (job.objective, keys(judges.iter().map(|judge| &judge.warrior)));
    let basis = fingerprint(format!("{basis:?}").as_bytes());
    let new_history = std::mem::replace(&mut state.judges, basis) != state.judges && resumed;
    if new_history {
        state.history.clear();
    }
    let has_pspace = seed_code.iter().chain(searched.iter().map(|it| &it.warrior)).any(reads_pspace);
    // Where rounds are short, setting up a match would otherwise cost more than playing it.
    let rounds = 2 * (80_000 / hill.settings.cycles.max(800)).max(1).isqrt();
    let rounds = if has_pspace { rounds.max(ROUNDS_WITH_PSPACE as u32) } else { rounds };
    let rules = Rules {
        terms: Terms { rounds, permutes: false, precision: None, placements: Placements::USUAL, ..job.terms() },
        objective: job.objective,
        least_gain: job.least_gain(),
        played: state.matches.into(),
    };
    let run = Run {
        breeder: Breeder::new(options, hill, !matches!(origin, Origin::Nothing)),
        rules: &rules,
        opponents: searched.into_iter().map(|entrant| entrant.warrior).collect(),
        champions_share: match job.objective {
            Objective::Worst => 0.0,
            // Our own opponents only stand in for others, and the user's are the real thing.
            _ if job.benchmark.is_bundled => 0.3,
            _ => 0.1,
        },
        has_founders: seeds.is_empty(),
        originals: seeds.iter().filter_map(|seed| Some((seed.genome.warrior(), seed.signature.clone()?))).collect(),
    };
    let restored = |stored: &[Stored]| -> Result<_, Error> {
        let candidate = |Stored { family, credits, source }: &Stored| {
            let genome = read(&assemble(source, &run.breeder.options), u64::from_str_radix(family, 16).ok()?)?;
            run.candidate(Genome { credits: credits.iter().map(|credit| printable(credit).into()).collect(), ..genome })
        };
        stored
            .iter()
            .map(candidate)
            .collect::<Option<_>>()
            .ok_or_else(|| folder.refusal("is damaged: one of its warriors cannot play"))
    };
    let mut session = Session {
        random: Random::from_numbers([job.terms().placements.number().into(), state.matches]),
        began: Beginning { clock: started, seconds: state.seconds, matches: state.matches, rounds: state.rounds },
        stock: Stock { breeding: restored(&state.population)?, champions: restored(&state.champions)? },
        kept: Vec::new(),
        judges: &judges,
        job,
        run,
        folder,
        on_milestone,
        state,
    };
    let (files, seeds): (Vec<_>, Vec<_>) =
        seeds.into_iter().filter_map(|seed| Some((seed.file, session.run.candidate(seed.genome)?))).unzip();
    session.folder.save(&mut session.state)?;
    let untried = session.breed(&seeds)?;
    left_out.extend(untried.iter().min().map(|first| {
        let others =
            if untried.len() > 1 { format!(", or {}", counted(untried.len() - 1, "other")) } else { "".into() };
        leaving_out(files[*first], format!("there was no time to try it{others}; give a longer time limit"))
    }));
    let Published { source, score, judges: met, rounds: judged_rounds } = session.finish()?;
    let best = &session.stock.breeding[0].warrior;
    let strategy = session.run.strategy(best);
    let same_as = seeds.iter().position(|seed| seed.warrior == *best).map(|place| files[place].path.clone());
    let Session { run, folder, state, kept, .. } = session;
    Ok(Evolved {
        file: folder.path.join(BEST_FILE),
        score: Rounded(score.value),
        interval: score.interval(),
        objective: job.objective,
        hill: hill.name,
        source,
        strategy,
        same_as,
        opponents: run.opponents.len(),
        judges: met,
        set_aside: judges.len(),
        judged_rounds,
        judges_were_unseen: are_apart,
        resumed,
        new_history,
        seconds: Rounded(state.seconds),
        rounds: state.rounds,
        generations: state.generations,
        history: state.history,
        kept,
        left_out,
        interrupted: job.is_cancelled(),
    })
}

struct Seed<'a> {
    file: &'a SourceFile,
    genome: Genome,
    signature: Option<String>,
}

fn leaving_out(file: &SourceFile, reason: String) -> LeftOut {
    LeftOut { file: file.path.to_string_lossy().into(), reason }
}

/// The warriors to start from, and the files that gave none.
fn seeds<'a>(given: &'a [SourceFile], options: &Options) -> Result<(Vec<Seed<'a>>, Vec<LeftOut>), Error> {
    let (mut seeds, mut left_out) = (Vec::new(), Vec::new());
    for file in given {
        let assembly = assemble(&file.text, options);
        let reason = match (read(&assembly, id_of(&file.text)), assembly.errors().first()) {
            (Some(genome), _) => {
                let genome = Genome { credits: credits(&assembly), ..genome };
                seeds.push(Seed { file, genome, signature: signature(&assembly) });
                continue;
            }
            (_, Some(error)) => format!("line {}: {}", assembly.lines.line_of(error.span.start) + 1, error.message),
            _ if assembly.image.warrior.code.is_empty() => "it has no instructions".to_owned(),
            _ => "it starts outside its own code".to_owned(),
        };
        left_out.push(leaving_out(file, reason));
    }
    match left_out.first().filter(|_| seeds.is_empty()) {
        Some(LeftOut { file, reason }) => {
            Err(printable(&format!("no warrior can be bred on this hill. {file}: {reason}")).into())
        }
        None => Ok((seeds, left_out)),
    }
}
