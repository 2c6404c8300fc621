use corelab_base::{CONFIG_FILE_NAME, Config, Files};
use corelab_debug::{Assignment, Launch, RoundChoice};
use corelab_redcode::Project;

use super::{Matchup, Rounds, Rules};
use crate::profile::Ending;

/// One round of a match. A launch, `corelab watch` and a score's lost round are each this value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub matchup: Matchup,
    /// From 1.
    pub round: u64,
    pub opening: Opening,
    /// What somebody set by hand in this round, before they shared it.
    pub assignments: Vec<Assignment>,
    /// For a warrior alone: each earlier round counts as having ended so.
    pub after: Option<Ending>,
}

/// The moment at which a debugger shows a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Opening {
    #[default]
    Start,
    /// When the first warrior has run so many instructions.
    Cycle(u64),
    /// When all warriors together have. Unlike a cycle, it can name any moment, also after the first one's death.
    Step(u64),
    /// Just before the write that decided the round, or at the end if none did.
    Cause,
    /// With a target in this cell, just before it is scanned.
    Scan(u32),
    /// With the `given` of the claim on this line, where that fails.
    Test(u32),
}

impl Opening {
    /// Of those that are given, the last counts.
    pub fn of(cycle: Option<u64>, step: Option<u64>, scan: Option<u32>, test: Option<u32>, cause: bool) -> Self {
        let given = [
            cause.then_some(Self::Cause),
            cycle.map(Self::Cycle),
            step.map(Self::Step),
            scan.map(Self::Scan),
            test.map(Self::Test),
        ];
        given.into_iter().flatten().last().unwrap_or_default()
    }

    /// A launch that says no more than this.
    pub fn launch(self) -> Launch {
        let mut launch = Launch::default();
        match self {
            Self::Start => {}
            Self::Cycle(cycle) => launch.stop_at = Some(cycle),
            Self::Step(step) => launch.stop_at_step = Some(step),
            Self::Cause => launch.stop_at_cause = Some(true),
            Self::Scan(cell) => launch.scan = Some(cell),
            Self::Test(line) => launch.test = Some(line),
        }
        launch
    }
}

/// The launch field `config`, if it has one.
fn own_config(launch: &Launch) -> Result<Option<Config>, String> {
    let Some(text) = launch.config.clone() else { return Ok(None) };
    let config = Config::parse(CONFIG_FILE_NAME.as_ref(), text);
    let mistake = config.problem.clone().or_else(|| Project::of(&config).errors.into_iter().next());
    mistake.map_or(Ok(Some(config)), |mistake| Err(format!("`config` has a mistake: {}", mistake.message)))
}

impl Replay {
    pub fn new(matchup: Matchup, round: u64, opening: Opening) -> Self {
        Self { matchup, round, opening, assignments: Vec::new(), after: None }
    }

    /// With nothing set by hand.
    pub fn start_of_round(&self) -> Self {
        Self { after: self.after, ..Self::new(self.matchup.clone(), self.round, Opening::Start) }
    }

    /// `config` is that of the launch's program.
    pub fn from_launch(launch: &Launch, config: &Config, files: &dyn Files) -> Result<Self, String> {
        let RoundChoice::Number(round) = launch.round.unwrap_or(RoundChoice::Number(1)) else {
            return Err("`round` must be a whole number here".to_owned());
        };
        let own_config = own_config(launch)?;
        let hill_named = |name| Project::of(own_config.as_ref().unwrap_or(config)).hill_named(name);
        let narrow = |seed| u32::try_from(seed).map_err(|_| format!("`seed` is too large: {seed}"));
        let count = launch.rounds.map(Rounds::Count).unwrap_or_default();
        let mut rules = Rules {
            hill: launch.hill.as_deref().map(hill_named).transpose()?,
            config: own_config,
            seed: launch.seed.map(narrow).transpose()?,
            rounds: if launch.every_placement == Some(true) { Rounds::EveryPlacement } else { count },
            defines: launch.defines.clone().into_iter().flatten().collect(),
            ..Rules::default()
        };
        let changes = &mut rules.adjustments;
        (changes.core_size, changes.cycles, changes.max_processes) =
            (launch.core_size, launch.cycles, launch.processes);
        (changes.max_length, changes.min_distance, changes.pspace_size) =
            (launch.length, launch.distance, launch.pspace);
        (changes.read_limit, changes.write_limit) = (launch.read_limit, launch.write_limit);
        changes.icws88 = launch.icws88 == Some(true);
        rules.validate().map_err(|error| error.to_string())?;
        let opponents = launch.opponents.iter().flatten().map(|path| launch.resolve(path, files)).collect();
        let after = launch.after.as_ref().map(|word| word.parse().map_err(|problem| format!("for `after`, {problem}")));
        Ok(Self {
            matchup: Matchup { first: launch.program_path(files)?, opponents, rules },
            round,
            opening: Opening::of(
                launch.stop_at,
                launch.stop_at_step,
                launch.scan,
                launch.test,
                launch.stop_at_cause == Some(true),
            ),
            assignments: launch.set.clone().unwrap_or_default(),
            after: after.transpose()?,
        })
    }

    /// What [`from_launch`](Self::from_launch) reads back.
    pub fn launch(&self) -> Launch {
        let Matchup { first, opponents, rules: rules @ Rules { adjustments, .. } } = &self.matchup;
        Launch {
            opponents: Some(opponents.iter().map(|path| path.to_string_lossy().into()).collect()),
            seed: rules.seed.map(u64::from),
            round: Some(RoundChoice::Number(self.round)),
            after: self.after.map(|ending| ending.to_string()),
            rounds: if let Rounds::Count(count) = rules.rounds { Some(count) } else { None },
            every_placement: (rules.rounds == Rounds::EveryPlacement).then_some(true),
            hill: rules.hill.map(|hill| hill.name.to_owned()),
            config: rules.config.as_ref().map(|config| config.text.clone()),
            icws88: adjustments.icws88.then_some(true),
            core_size: adjustments.core_size,
            cycles: adjustments.cycles,
            processes: adjustments.max_processes,
            length: adjustments.max_length,
            distance: adjustments.min_distance,
            pspace: adjustments.pspace_size,
            read_limit: adjustments.read_limit,
            write_limit: adjustments.write_limit,
            defines: (!rules.defines.is_empty()).then(|| rules.defines.iter().cloned().collect()),
            set: (!self.assignments.is_empty()).then(|| self.assignments.clone()),
            ..self.opening.launch().of(first)
        }
    }
}

#[cfg(test)]
mod tests {
    use corelab_base::MemoryFiles;
    use serde_json::json;

    use super::*;

    #[test]
    fn every_launch_field_comes_back() {
        let fields = json!({
            "program": "/a.red", "opponents": ["/b.red"], "seed": 700, "round": 3, "rounds": 20, "hill": "tiny",
            "icws88": true, "coreSize": 900, "cycles": 1, "processes": 2, "length": 3, "distance": 4, "pspace": 5,
            "readLimit": 300, "writeLimit": 100, "defines": {"step": "7"}, "stopAt": 9, "after": "tie", "config": "[hills.pond]",
            "set": [{"step": 4, "thread": 1, "target": "core[5].a", "value": "7"}],
        });
        let replay = Replay::from_launch(&Launch::read(&fields).unwrap(), &Config::default(), &MemoryFiles::default());
        assert_eq!(json!(replay.unwrap().launch()), fields);
    }
}
