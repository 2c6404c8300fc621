//! Chooses a hill's lines for `opponents/chosen.txt`:
//!
//!     cargo run --release --example choose_opponents HILL PAIRS FOLDER [RESULTS]
//!
//! It draws constants for each of our designs, and keeps the best. Then it picks one recipe after another, always the one that
//! brings a warrior's score against the mix nearest to its score against the published warriors in the folder. The warriors that
//! are scored are some of those, and all in RESULTS: what `improve` made of others, which shows where the last mix was too kind.

#![allow(clippy::disallowed_methods, clippy::disallowed_macros, reason = "an example is its own host")]

use std::error::Error;

use corelab_analysis::matchup::{Rounds, Rules};
use corelab_analysis::profile::greatest_common_divisor;
use corelab_arena::{Entrant, Random, Terms, bundled, mean_score, population};
use corelab_base::JobControl;
use corelab_mars::Warrior;
use corelab_redcode::{Hill, Options, assemble};
use corelab_search::opponents::{DESIGNS, build};

const PARTS: [&str; 8] =
    ["", "+quickscan", "+boot+quickscan", "+boot+decoy", "+imps", "+boot+imps+quickscan", "+sweep", "+spl+stream+imps"];
/// Of each design's constants, so many are drawn, and so many kept.
const DRAWN: usize = 32;
const KEPT: usize = 6;

fn main() -> Result<(), Box<dyn Error>> {
    let words = Vec::from_iter(std::env::args());
    let [_, hill, pairs, folder, results @ ..] = &words[..] else { return Err("needs HILL PAIRS FOLDER".into()) };
    let (hill, pairs, mut random): (Hill, usize, _) = (hill.parse()?, pairs.parse()?, Random(1));
    let options = Options::on(hill);
    let mut published = warriors_in(folder, &options)?;
    random.shuffle(&mut published);
    let mut probes = Vec::from_iter(published.iter().take(pairs + 50).cloned());
    for folder in results {
        probes.extend(warriors_in(folder, &options)?);
    }
    let (probes, targets) = (&probes, scores(&probes, &published[..published.len().min(8 * pairs)], hill, 4)?);

    let mut recipes = Vec::new();
    for variants in designs(&options, &mut random)? {
        for parts in PARTS {
            let lines = variants.iter().map(|line| line.replacen(' ', &format!("{parts} "), 1));
            let (lines, warriors): (Vec<_>, Vec<_>) =
                lines.filter_map(|line| Some((line.clone(), build(&line, &options)?.warrior))).unzip();
            if lines.len() >= 2 {
                recipes.push((lines, scores(probes, &warriors, hill, 4)?));
            }
        }
    }
    let mut sums = vec![0.0; probes.len()];
    for count in 1..=pairs {
        let error = |scores: &[f64]| {
            (0..probes.len())
                .map(|probe| ((sums[probe] + scores[probe]) / count as f64 - targets[probe]).powi(2))
                .sum::<f64>()
        };
        let open = recipes.iter_mut().filter(|(lines, _)| lines.len() >= 2);
        let Some((lines, scores)) = open.min_by(|one, other| error(&one.1).total_cmp(&error(&other.1))) else { break };
        if count.is_power_of_two() {
            eprintln!("{count} pairs: off by {:.1}", (error(scores) / probes.len() as f64).sqrt());
        }
        sums.iter_mut().zip(&*scores).for_each(|(sum, score)| *sum += score);
        let mut pair = Vec::from_iter(lines.drain(..2));
        random.shuffle(&mut pair);
        pair.iter().for_each(|line| println!("{} {line}", bundled::tuned_for(&options)));
    }
    Ok(())
}

fn warriors_in(folder: &str, options: &Options) -> std::io::Result<Vec<Warrior>> {
    let mut paths = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    let texts = paths.iter().map(std::fs::read).collect::<Result<Vec<_>, _>>()?;
    Ok(texts.iter().filter_map(|text| assemble(&String::from_utf8_lossy(text), options).warrior().cloned()).collect())
}

/// For each design, its best recipes with no parts.
fn designs(options: &Options, random: &mut Random) -> Result<Vec<Vec<String>>, Box<dyn Error>> {
    let hill = options.hill.unwrap_or(Hill::STANDARD);
    let (size, own) = (hill.settings.core_size, bundled::for_hill(options));
    let older = bundled::for_hill(&Options::on("88".parse()?));
    let named = |entrant: &Entrant| {
        (entrant.name.to_lowercase(), entrant.bundled_text.as_deref().unwrap_or_default().to_owned())
    };
    let mut all = Vec::from_iter(
        own.iter()
            .chain(&older)
            .map(named)
            .chain(DESIGNS.iter().map(|(name, text)| (name.to_string(), text.to_string()))),
    );
    all.sort_by(|one, other| one.0.cmp(&other.0));
    all.dedup_by(|one, other| one.0 == other.0);
    let opponents = Vec::from_iter(own.into_iter().map(|opponent| opponent.warrior));
    let mut best = Vec::new();
    for (name, text) in all {
        let assembly = assemble(&text, options);
        let number = |name| Some((name, assembly.equ_text(name)?.of(&text).parse::<i64>().ok()?));
        let constants = Vec::from_iter(assembly.equs().filter_map(number));
        let mut draw = |_| {
            let values = constants.iter().map(|&(name, old)| {
                let modulus = i64::from(greatest_common_divisor(old.rem_euclid(size.into()) as u32, size)).min(20);
                let new = match random.below(10) {
                    ..3 => old,
                    ..6 if size > 100 => old * random.between(70, 130) / 100,
                    _ if old < i64::from(size) / 80 => random.between(old / 2, 2 * old),
                    _ => modulus * random.between(1, i64::from(size) / modulus),
                };
                format!(" {name}={}", new % i64::from(size))
            });
            name.clone() + &String::from_iter(values)
        };
        // The rounds of a small core cost next to nothing, and few of its constants work.
        let mut lines = Vec::from_iter((0..DRAWN * (8000 / size as usize).clamp(1, 30)).map(&mut draw));
        lines.sort();
        lines.dedup();
        let (lines, warriors): (Vec<_>, Vec<_>) =
            lines.into_iter().filter_map(|line| Some((line.clone(), build(&line, options)?.warrior))).unzip();
        let mut ranked = Vec::from_iter(
            scores(&warriors, &opponents, hill, if size > 10_000 { 2 } else { 6 })?.into_iter().zip(lines),
        );
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        ranked.truncate(KEPT);
        eprintln!("{name}: {:.0?}", Vec::from_iter(ranked.iter().map(|(score, _)| score)));
        best.push(ranked.into_iter().map(|(_, line)| line).collect());
    }
    Ok(best)
}

fn scores(warriors: &[Warrior], opponents: &[Warrior], hill: Hill, rounds: u32) -> Result<Vec<f64>, Box<dyn Error>> {
    let rounds = rounds * (8000 / hill.settings.core_size).clamp(1, 8);
    let terms = Terms {
        matches: 1,
        ..Terms::new(hill, &Rules { rounds: Rounds::Count(rounds), ..Rules::default() }, opponents.len())?
    };
    let rows =
        population::records(&Vec::from_iter(warriors), &Vec::from_iter(opponents), &terms, &JobControl::unattended())?;
    Ok(rows.iter().flatten().map(|records| mean_score(records, terms.points)).collect())
}
