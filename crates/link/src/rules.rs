//! The sender's `corelab.toml` does not travel, so the rules must say all that it said.

use corelab_redcode::Hill;
use corelab_redcode::matchup::{Loaded, Rounds, Rules, Stage};
use corelab_source::{Config, SourceFile};

/// The plainest rules that give the same match with no configuration. They name its seed.
pub fn portable(rules: &Rules, config: &Config, files: &[SourceFile]) -> Result<Rules, String> {
    let (stage, opponents) = load(rules, config, files)?;
    let seed = stage.seed(&opponents).map_err(|error| error.to_string())?;
    let seed = Some(seed).filter(|_| !opponents.is_empty());
    let (rules, hill) = (Rules { seed, rounds: Rounds::Count(stage.rounds()), ..rules.clone() }, stage.hill());

    let mut spelt_out = rules.adjustments;
    spelt_out.core_size = Some(hill.settings.core_size);
    spelt_out.cycles = Some(hill.settings.cycles);
    spelt_out.max_processes = Some(hill.settings.max_processes);
    spelt_out.max_length = Some(hill.settings.max_length);
    spelt_out.min_distance = Some(hill.settings.min_distance);
    spelt_out.pspace_size = hill.settings.pspace_size;
    spelt_out.read_limit = hill.settings.read_limit;
    spelt_out.write_limit = hill.settings.write_limit;
    spelt_out.icws88 = hill.icws88;

    let built_in = Hill::named(hill.name);
    // Naming a hill holds the opponents to its instructions, which the sender's match may not have done.
    let candidates = [
        (built_in, rules.adjustments),
        (None, rules.adjustments),
        (Some(Hill::STANDARD), spelt_out),
        (None, spelt_out),
    ];
    let wanted = essence(stage, opponents);
    let is_same = |rules: &Rules| {
        load(rules, &Config::default(), files).is_ok_and(|(stage, opponents)| essence(stage, opponents) == wanted)
    };
    let mut candidates = candidates.into_iter().map(|(hill, adjustments)| Rules { hill, adjustments, ..rules.clone() });
    candidates.find(is_same).ok_or_else(|| format!("a link cannot describe this match on the hill {}", hill.name))
}

fn load(rules: &Rules, config: &Config, files: &[SourceFile]) -> Result<(Stage, Vec<Loaded>), String> {
    let stage = Stage::set(rules, config, files[0].clone(), files.len() - 1)?;
    let opponents = files[1..].iter().map(|file| stage.admit(file.clone())).collect::<Result<_, _>>()?;
    Ok((stage, opponents))
}

/// All that decides how a round goes, besides the seed.
fn essence(stage: Stage, opponents: Vec<Loaded>) -> impl PartialEq {
    let settings = stage.hill().settings;
    (settings, Vec::from_iter([stage.first].into_iter().chain(opponents).map(|loaded| loaded.warrior)))
}
