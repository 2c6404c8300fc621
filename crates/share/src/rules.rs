//! The sender's `corelab.toml` does not travel, so the rules must say all that it said about the hill.

use corelab_analysis::matchup::{Loaded, Rules, Stage};
use corelab_base::{CONFIG_FILE_NAME, Config, SourceFile};
use corelab_redcode::{Hill, Project};

/// The plainest rules that give the same match with no other file. They name its seed.
pub fn portable(rules: &Rules, config: &Config, files: &[SourceFile]) -> Result<Rules, String> {
    let (stage, opponents) = load(rules, config, files)?;
    let seed = stage.seed(&opponents).map_err(|error| error.to_string())?;
    let rules = Rules { seed: Some(seed).filter(|_| !opponents.is_empty()), ..stage.rules.clone() };

    let (name, project) = (stage.hill().name, &stage.project);
    let own = Vec::from_iter(project.hills.iter().copied().filter(|hill| hill.name == name));
    let named = project.hill_named(name).ok();
    // Naming a hill holds the opponents to its instructions, which the sender's match may not have done.
    let candidates = [
        (named, config_with(&own, None)),
        (rules.hill, config_with(&own, None)),
        (rules.hill, config_with(&project.hills, project.hill)),
    ];
    let wanted = essence(stage, opponents);
    let is_same = |rules: &Rules| {
        load(rules, &Config::default(), files).is_ok_and(|(stage, opponents)| essence(stage, opponents) == wanted)
    };
    let mut candidates = candidates.into_iter().map(|(hill, config)| Rules { hill, config, ..rules.clone() });
    candidates.find(is_same).ok_or_else(|| format!("a link cannot describe this match on the hill {name}"))
}

/// Only the hills of a stranger's configuration, since anything else in it could name the visitor's files. `default`
/// counts in place of its own.
pub fn hills_only(rules: &Rules, default: Option<Hill>) -> Option<Config> {
    let project = rules.config.as_ref().map(Project::of).unwrap_or_default();
    config_with(&project.hills, default.or(project.hill))
}

fn config_with(own: &[Hill], default: Option<Hill>) -> Option<Config> {
    let text = Project::text_with(own, default);
    (!text.is_empty()).then(|| Config::parse(CONFIG_FILE_NAME.as_ref(), text))
}

fn load(rules: &Rules, config: &Config, files: &[SourceFile]) -> Result<(Stage, Vec<Loaded>), String> {
    let stage = Stage::set(rules, config, files[0].clone(), files.len() - 1)?;
    let opponents = files[1..].iter().map(|file| stage.admit(file.clone())).collect::<Result<_, _>>()?;
    Ok((stage, opponents))
}

/// All that decides how a round goes and what it is worth, besides the seed.
fn essence(stage: Stage, opponents: Vec<Loaded>) -> impl PartialEq + use<> {
    let hill = stage.hill();
    (hill, Vec::from_iter([stage.first].into_iter().chain(opponents).map(|loaded| loaded.warrior)))
}
