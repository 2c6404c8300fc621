use corelab_base::{CONFIG_FILE_NAME, Config};
use corelab_debug::{Assignment, Launch};
use corelab_redcode::{Adjustments, Project};
use serde_json::{Map, Value, json};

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
    /// With a target in this cell, just before it is scanned.
    Scan(u32),
    /// With the `given` of the claim on this line, where that fails.
    Test(u32),
}

impl Opening {
    /// Of those that are given, the last counts.
    pub fn of(cycle: Option<u64>, step: Option<u64>, scan: Option<u32>, test: Option<u32>) -> Self {
        let given = [cycle.map(Self::Cycle), step.map(Self::Step), scan.map(Self::Scan), test.map(Self::Test)];
        given.into_iter().flatten().last().unwrap_or_default()
    }

    pub fn launch_field(self) -> Map<String, Value> {
        let field = match self {
            Self::Start => None,
            Self::Cycle(cycle) => Some(("stopAt", cycle)),
            Self::Step(step) => Some(("stopAtStep", step)),
            Self::Scan(cell) => Some(("scan", cell.into())),
            Self::Test(line) => Some(("test", line.into())),
        };
        field.into_iter().map(|(name, value)| (name.to_owned(), value.into())).collect()
    }
}

fn numeric_fields(adjustments: &mut Adjustments) -> [(&'static str, &mut Option<u32>); 8] {
    [
        ("coreSize", &mut adjustments.core_size),
        ("cycles", &mut adjustments.cycles),
        ("processes", &mut adjustments.max_processes),
        ("length", &mut adjustments.max_length),
        ("distance", &mut adjustments.min_distance),
        ("pspace", &mut adjustments.pspace_size),
        ("readLimit", &mut adjustments.read_limit),
        ("writeLimit", &mut adjustments.write_limit),
    ]
}

/// The launch field `config`, if it has one.
fn own_config(launch: &Launch) -> Result<Option<Config>, String> {
    let Some(text) = launch.text("config")? else { return Ok(None) };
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
    pub fn from_launch(launch: &Launch, config: &Config) -> Result<Self, String> {
        let small_number = |name: &str| {
            let narrow = |number| u32::try_from(number).map_err(|_| format!("`{name}` is too large: {number}"));
            launch.number(name)?.map(narrow).transpose()
        };
        let own_config = own_config(launch)?;
        let hill_named = |name: String| Project::of(own_config.as_ref().unwrap_or(config)).hill_named(&name);
        let mut rules = Rules {
            hill: launch.text("hill")?.map(hill_named).transpose()?,
            config: own_config,
            seed: small_number("seed")?,
            rounds: small_number("rounds")?.map(Rounds::Count).unwrap_or_default(),
            ..Rules::default()
        };
        if launch.flag("everyPlacement")? {
            rules.rounds = Rounds::EveryPlacement;
        }
        rules.adjustments.icws88 = launch.flag("icws88")?;
        for (name, setting) in numeric_fields(&mut rules.adjustments) {
            *setting = small_number(name)?;
        }
        rules.validate().map_err(|error| error.to_string())?;
        if let Some(defines) = launch.field("defines") {
            let defines = defines.as_object().ok_or("`defines` must be an object, as in {\"step\": 3044}")?;
            let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            rules.defines.extend(defines.iter().map(|(name, value)| (name.clone(), text(value))));
        }
        let (cycle, step) = (launch.number("stopAt")?, launch.number("stopAtStep")?);
        let opening = Opening::of(cycle, step, small_number("scan")?, small_number("test")?);
        let matchup = Matchup { first: launch.program.clone(), opponents: launch.paths("opponents")?, rules };
        let after = launch.text("after")?.map(|word| word.parse().map_err(|problem| format!("for `after`, {problem}")));
        let (round, assignments) = (launch.ordinal("round")?, Assignment::all_of(launch)?);
        Ok(Self { matchup, round, opening, assignments, after: after.transpose()? })
    }

    /// What [`from_launch`](Self::from_launch) reads back.
    pub fn launch_fields(&self) -> Value {
        let Matchup { first, opponents, rules } = &self.matchup;
        let mut fields = Map::new();
        let mut set = |name: &str, value: Option<Value>| fields.extend(value.map(|value| (name.to_owned(), value)));
        set("program", Some(first.to_string_lossy().into()));
        set("opponents", Some(opponents.iter().map(|path| path.to_string_lossy()).collect()));
        set("seed", rules.seed.map(Value::from));
        set("round", Some(self.round.into()));
        set("after", self.after.map(|ending| json!(ending)));
        set("rounds", if let Rounds::Count(count) = rules.rounds { Some(count.into()) } else { None });
        set("everyPlacement", (rules.rounds == Rounds::EveryPlacement).then_some(true.into()));
        set("hill", rules.hill.map(|hill| hill.name.into()));
        set("config", rules.config.as_ref().map(|config| config.text.as_str().into()));
        set("icws88", rules.adjustments.icws88.then_some(true.into()));
        for (name, setting) in numeric_fields(&mut { rules.adjustments }) {
            set(name, setting.map(Value::from));
        }
        set("defines", (!rules.defines.is_empty()).then(|| rules.defines.iter().cloned().collect()));
        set(Assignment::LAUNCH_FIELD, (!self.assignments.is_empty()).then(|| json!(self.assignments)));
        fields.extend(self.opening.launch_field());
        fields.into()
    }
}

#[cfg(test)]
mod tests {
    use corelab_base::Host;

    use super::*;

    #[test]
    fn every_launch_field_comes_back() {
        let fields = json!({
            "program": "/a.red", "opponents": ["/b.red"], "seed": 700, "round": 3, "rounds": 20, "hill": "tiny",
            "icws88": true, "coreSize": 900, "cycles": 1, "processes": 2, "length": 3, "distance": 4, "pspace": 5,
            "readLimit": 300, "writeLimit": 100, "defines": {"step": "7"}, "stopAt": 9, "after": "tie", "config": "[hills.pond]",
            "set": [{"step": 4, "thread": 1, "target": "core[5].a", "value": "7"}],
        });
        let replay = Replay::from_launch(&Launch::new(fields.clone(), Host::with([])).unwrap(), &Config::default());
        assert_eq!(replay.unwrap().launch_fields(), fields);
    }
}
