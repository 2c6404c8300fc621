use corelab_base::wording::quoted;
use corelab_mars::Settings;

use crate::constants::evaluate_formula;

/// The rules that a warrior is written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hill {
    pub name: &'static str,
    pub settings: Settings,
    /// Only the instructions of ICWS'88 are legal.
    pub icws88: bool,
    /// LDP, STP and PIN are legal.
    pub has_pspace: bool,
    /// A survivor's points, if not the usual `(W*W-1)/S`.
    #[doc(hidden)]
    pub score: Option<&'static str>,
}

const fn hill(name: &'static str, core_size: u32, cycles: u32, max_processes: u32, max_length: u32) -> Hill {
    let settings =
        Settings { core_size, cycles, max_processes, max_length, min_distance: max_length, ..Settings::STANDARD };
    Hill { name, settings, icws88: false, has_pspace: true, score: None }
}

pub const ALIASES: [(&str, &str); 5] = [("94b", "94"), ("b", "94"), ("94m", "94"), ("94xm", "94x"), ("94lp", "lp")];

impl Hill {
    pub const STANDARD: Hill = hill("94", 8000, 80_000, 8000, 100);
    const TOURNAMENT: Hill = hill("94t", 8192, 100_000, 8000, 300);

    /// In the order in which they are tried for a file that names none.
    pub const ALL: &[Hill] = &[
        Self::STANDARD,
        hill("94x", 55_440, 500_000, 10_000, 200),
        hill("lp", 8000, 80_000, 8, 200),
        hill("tiny", 800, 8000, 800, 20),
        hill("tinylp", 800, 8000, 8, 50),
        hill("nano", 80, 800, 80, 5),
        Self::TOURNAMENT,
        Hill { name: "94nop", has_pspace: false, ..Self::STANDARD },
        Hill { name: "88", icws88: true, ..Self::STANDARD },
        Hill { name: "icws", icws88: true, ..Self::TOURNAMENT },
        Hill { has_pspace: false, ..hill("mp", 8000, 80_000, 64, 100) },
    ];

    /// The course's, whose cores are small enough to read. They are used only where they are named.
    #[doc(hidden)]
    pub const LESSONS: &[Hill] = &[hill("lesson40", 40, 400, 40, 12), hill("lesson100", 100, 1000, 100, 20)];

    /// By its name or an alias, in any letter case.
    pub fn named(name: &str) -> Option<Hill> {
        let name = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name)).map_or(name, |(_, name)| name);
        Self::ALL.iter().chain(Self::LESSONS).find(|hill| hill.name.eq_ignore_ascii_case(name)).copied()
    }

    /// A hill of one's own, on which every instruction is legal.
    pub const fn custom(settings: Settings) -> Hill {
        Hill { name: "custom", settings, ..Self::STANDARD }
    }

    /// What a round is worth to each of 1, 2 and so on up to all survivors.
    #[doc(hidden)]
    pub fn points(&self, warriors: usize) -> Result<Vec<i64>, String> {
        points_by_formula(self.score, warriors)
    }

    /// Its rules in one line.
    #[doc(hidden)]
    pub fn summary(&self) -> String {
        let Settings { core_size, cycles, max_processes, max_length, .. } = self.settings;
        let rules = match (self.icws88, self.has_pspace) {
            (true, _) => ", ICWS'88 rules",
            (false, false) => ", no LDP, STP or PIN",
            (false, true) => "",
        };
        let [cells, cycles, processes, length] =
            [(core_size, "cell"), (cycles, "cycle"), (max_processes, "process"), (max_length, "instruction")]
                .map(|(count, noun)| corelab_base::wording::counted(count, noun));
        format!("core of {cells}, {cycles}, up to {processes} and {length}{rules}")
    }

    /// A built-in hill, or one of `own`.
    #[doc(hidden)]
    pub fn among(own: &[Hill], name: &str) -> Result<Hill, String> {
        let found = Self::named(name).or_else(|| own.iter().find(|hill| hill.name.eq_ignore_ascii_case(name)).copied());
        found.ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().chain(own).map(|hill| hill.name).collect();
            format!("there is no hill {}; the hills are {}", quoted(name), names.join(", "))
        })
    }
}

/// As [`Hill::points`], for a formula over W and S, or else the usual one.
pub fn points_by_formula(formula: Option<&str>, warriors: usize) -> Result<Vec<i64>, String> {
    let all = warriors as i64;
    let worth = |survivors| match formula {
        None => Ok((all * all - 1) / survivors),
        Some(formula) => evaluate_formula(formula, &[('W', all), ('S', survivors)])
            .map_err(|reason| format!("bad score formula {}: {reason}", quoted(formula))),
    };
    (1..=all).map(worth).collect()
}

impl std::str::FromStr for Hill {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::among(&[], name)
    }
}

/// Changes to whichever hill is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adjustments {
    pub core_size: Option<u32>,
    pub cycles: Option<u32>,
    pub max_processes: Option<u32>,
    /// It also sets the distance, unless that is given.
    pub max_length: Option<u32>,
    pub min_distance: Option<u32>,
    pub pspace_size: Option<u32>,
    pub read_limit: Option<u32>,
    pub write_limit: Option<u32>,
    pub icws88: bool,
}

impl Adjustments {
    pub fn apply(&self, hill: Hill) -> Hill {
        let old = hill.settings;
        let core_size = self.core_size.unwrap_or(old.core_size);
        // A core below the hill's length limit can still run one warrior.
        let settings = Settings {
            core_size,
            cycles: self.cycles.unwrap_or(old.cycles),
            max_processes: self.max_processes.unwrap_or(old.max_processes),
            max_length: self.max_length.unwrap_or(old.max_length.min(core_size)),
            min_distance: self.min_distance.or(self.max_length).unwrap_or(old.min_distance.min(core_size)),
            pspace_size: self.pspace_size.or(old.pspace_size),
            read_limit: self.read_limit.or(old.read_limit),
            write_limit: self.write_limit.or(old.write_limit),
        };
        Hill { settings, icws88: hill.icws88 || self.icws88, ..hill }
    }
}
