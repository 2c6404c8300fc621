use std::path::Path;

use corelab_analysis::steps::{RankedStep, Ranking, greatest_common_divisor, imp_rings, inverse, moduli};
use corelab_base::table::{row, table};
use corelab_base::wording::{counted, listed, with_commas};
use corelab_base::{CONFIG_FILE_NAME, Config};
use corelab_ide::ensure_sound;
use corelab_mars::Settings;
use corelab_redcode::Hill;
use serde_json::json;

use crate::failure::{CommandResult, Failure};
use crate::hill_flags::HillFlags;
use crate::host::Disk;
use crate::output;

/// How many moduli or rings an error suggests.
const SUGGESTED: usize = 8;
/// The length of a usual stone.
const SHORT_WARRIOR: u32 = 5;

#[derive(clap::Args)]
pub struct Args {
    /// Say how this one step ranks among those of its modulus
    #[arg(allow_negative_numbers = true, conflicts_with_all = ["modulus", "top", "imp"])]
    step: Option<i64>,
    /// Only the steps of this modulus, which reach every Nth cell
    #[arg(long = "mod", value_name = "N", value_parser = at_least_one)]
    modulus: Option<u32>,
    /// How many cells long the target is [default: the most instructions that a warrior may have]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    size: Option<u32>,
    /// How many steps to list
    #[arg(long, value_name = "N", default_value = "10", value_parser = at_least_one)]
    top: u32,
    /// Give the step of an imp ring of N points instead
    #[arg(long, value_name = "N", value_parser = at_least_one, conflicts_with_all = ["modulus", "size"])]
    imp: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    hill: HillFlags,
}

fn at_least_one(text: &str) -> Result<u32, String> {
    let number = text.parse().ok().filter(|number| *number > 0);
    number.ok_or_else(|| format!("write a whole number from 1 to {}", with_commas(u32::MAX.into())))
}

pub fn run(args: Args) -> CommandResult {
    let usual = Ranking::on(&settings(&args.hill)?);
    if usual.core_size < 2 {
        return Err(Failure::usage("a core of 1 cell has no steps"));
    }
    let ranking = Ranking { size: args.size.unwrap_or(usual.size), ..usual };
    match (args.step, args.imp) {
        (Some(step), _) => one(step, ranking, args.json),
        (_, Some(points)) => imp(points, usual.core_size, args.json),
        _ => rank(ranking, &args),
    }
}

fn one(step: i64, ranking @ Ranking { core_size, size }: Ranking, as_json: bool) -> CommandResult {
    if as_json {
        let standing = ranking.standing(step.rem_euclid(core_size.into()) as u32);
        return output::json(&json!({"core_size": core_size, "size": size, "step": step, "standing": standing}));
    }
    output::line(ranking.sentences(step, "bomb"))
}

/// With no warrior to pick the hill, the current folder's `corelab.toml` does.
fn settings(flags: &HillFlags) -> CommandResult<Settings> {
    let here = Path::new(CONFIG_FILE_NAME);
    let config = Config::nearest(&Disk, here);
    ensure_sound(&config, &corelab_api::languages(), &Disk)?;
    let options = flags.rules(here)?.options().under(&config);
    let hill = options.hill.or(options.default_hill).unwrap_or(Hill::STANDARD);
    Ok(options.adjustments.apply(hill).settings)
}

fn cells(count: u32) -> String {
    counted(with_commas(count.into()), "cell")
}

fn rank(ranking: Ranking, args: &Args) -> CommandResult {
    let Ranking { core_size, size } = ranking;
    args.modulus.map_or(Ok(()), |modulus| check_modulus(modulus, ranking))?;
    let all = ranking.steps(args.modulus);
    let left_out = if args.modulus.is_some() { 0 } else { core_size / 2 - all.len() as u32 };
    let steps = &all[..all.len().min(args.top as usize)];
    if args.json {
        return output::json(
            &json!({"core_size": core_size, "size": size, "ranked": all.len(), "left_out": left_out, "steps": steps}),
        );
    }
    let line = |RankedStep { step, modulus, bombs }: &RankedStep| {
        row![all.partition_point(|other| other.bombs < *bombs) + 1, step, modulus, bombs]
    };
    let rows = Vec::from_iter([row!["rank", "step", "modulus", "bombs"]].into_iter().chain(steps.iter().map(line)));
    output::line(format_args!(
        "{}\n\nThe best {} of {}{} in a core of {}.\nAfter so many bombs, a warrior of {} has been hit, wherever it lies.",
        table(&rows, &[]),
        with_commas(steps.len() as u64),
        counted(with_commas(all.len() as u64), "step"),
        args.modulus.map(|modulus| format!(" of modulus {modulus}")).unwrap_or_default(),
        cells(core_size),
        cells(size),
    ))?;
    if left_out > 0 {
        output::line(format_args!(
            "Left out: {} whose modulus is above {size}, since such a warrior can hide between the bombs.",
            counted(with_commas(left_out.into()), "step")
        ))?;
    }
    if args.size.or(args.modulus).is_none() && steps.first().is_some_and(|best| best.modulus > SHORT_WARRIOR) {
        output::line(format_args!(
            "A shorter warrior can hide from the first of these. For one of {}, add --size {SHORT_WARRIOR}.",
            cells(SHORT_WARRIOR)
        ))?;
    }
    Ok(())
}

fn check_modulus(modulus: u32, Ranking { core_size, size }: Ranking) -> CommandResult {
    if !moduli(core_size).any(|possible| possible == modulus) {
        let mut nearest = Vec::from_iter(moduli(core_size));
        nearest.sort_by_key(|possible| possible.abs_diff(modulus));
        nearest.truncate(SUGGESTED);
        nearest.sort_unstable();
        return Err(Failure::usage(format_args!(
            "no step has modulus {modulus} in a core of {}: a modulus must divide the core size, and be at most half \
             of it; the nearest that do: {}",
            cells(core_size),
            listed(nearest)
        )));
    }
    if modulus > size {
        return Err(Failure::usage(format_args!(
            "the bombs of modulus {modulus} stay {} apart, so a warrior of {} can hide from every such step; give a \
             smaller --mod, or a --size of {modulus} or more",
            cells(modulus),
            cells(size)
        )));
    }
    Ok(())
}

fn imp(points: u32, core_size: u32, as_json: bool) -> CommandResult {
    let ring = format!("an imp ring of {}", counted(points, "point"));
    if points >= core_size {
        return Err(Failure::usage(format_args!("{ring} does not fit in a core of {}", cells(core_size))));
    }
    let Some(step) = inverse(points.into(), core_size) else {
        let possible = imp_rings(core_size).map(|(points, _)| points).filter(|points| *points < core_size.into());
        return Err(Failure::usage(format_args!(
            "{ring} cannot close in a core of {}, since both numbers can be divided by {}; numbers of points that work: {}",
            cells(core_size),
            greatest_common_divisor(points, core_size),
            listed([1].into_iter().chain(possible).take(SUGGESTED))
        )));
    };
    if as_json {
        return output::json(&json!({"core_size": core_size, "points": points, "steps": [{"step": step}]}));
    }
    output::line(format_args!("In a core of {}, {ring} has a step of {step}:\n\n    mov 0, {step}", cells(core_size)))
}
