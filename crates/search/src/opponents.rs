//! Whom a search plays, and who judges its result.

use corelab_arena::{Benchmark, Entrant, Random, bundled, keys};
use corelab_base::SourceFile;
use corelab_mars::Warrior;
use corelab_redcode::{Options, assemble};
use rayon::prelude::*;

use crate::Objective;
use crate::draft::Draft;
use crate::parts::Part;

macro_rules! designs {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../opponents/", $name, ".red")))),*] };
}

/// Besides the bundled opponents.
pub const DESIGNS: &[(&str, &str)] = designs!("acorn" "beacon" "dodder" "drizzle" "duckweed" "harrier" "holly" "kite" "lichen" "nightshade" "shingle" "slate" "swarm" "tar" "thistle" "wisp");

/// Lines of `HILL RECIPE`, which `examples/choose_opponents.rs` writes. They come in pairs of one design, and the first
/// pairs of a hill are already a fair mix.
const CHOSEN: &str = include_str!("../opponents/chosen.txt");

/// Fewer of the user's own are the very warriors to beat, so none can be spared.
const FEWEST_TO_SPLIT: usize = 30;

pub(crate) struct Split {
    pub searched: Vec<Entrant>,
    /// Any first so many are a fair sample.
    pub judges: Vec<Entrant>,
    /// No judge is among those that the search plays.
    pub are_apart: bool,
}

impl Split {
    pub fn new(benchmark: &Benchmark, objective: Objective, random: &mut Random) -> Self {
        let mut given = benchmark.lineup.entrants.clone();
        random.shuffle(&mut given);
        let options = benchmark.stage.options_for_a_score();
        let pairs =
            if benchmark.is_bundled && objective != Objective::Worst { own_pairs(&options) } else { Vec::new() };
        if 2 * pairs.len() >= given.len() {
            let (searched, judges) = pairs.into_iter().unzip();
            Self { searched, judges, are_apart: true }
        } else if given.len() >= FEWEST_TO_SPLIT && objective != Objective::Worst {
            Self { judges: given.split_off(given.len() * 2 / 3), searched: given, are_apart: true }
        } else {
            Self { judges: given.clone(), searched: given, are_apart: false }
        }
    }

    /// With none of these among the judges, unless that would leave too few.
    pub fn having_met(self, warriors: &[Warrior]) -> Self {
        let is_met = |judge: &Entrant| warriors.iter().any(|warrior| warrior.code == judge.warrior.code);
        if !self.are_apart || !self.judges.iter().any(is_met) {
            return self;
        }
        let (met, judges): (Vec<_>, Vec<_>) = self.judges.into_iter().partition(is_met);
        match judges.len() >= FEWEST_TO_SPLIT / 5 {
            true => Self { searched: [self.searched, met].concat(), judges, are_apart: true },
            false => {
                let all = [self.searched, met, judges].concat();
                Self { searched: all.clone(), judges: all, are_apart: false }
            }
        }
    }

    /// For runs that go on from each other. A warrior's own code decides its side, so no other sample and no new opponent turns one
    /// that a run has met into a judge.
    pub fn for_good(benchmark: &Benchmark, objective: Objective) -> Self {
        let usual = Self::new(benchmark, objective, &mut Random(0));
        if !usual.are_apart {
            return usual;
        }
        if benchmark.is_bundled {
            let (searched, judges): (Vec<_>, Vec<_>) =
                evolved_pairs(&benchmark.stage.options_for_a_score()).into_iter().unzip();
            return Self {
                searched: [usual.searched, searched].concat(),
                judges: [usual.judges, judges].concat(),
                ..usual
            };
        }
        let is_a_judge = |entrant: &Entrant| Random(keys([&entrant.warrior])[0]).below(3) == 0;
        let (judges, searched): (Vec<_>, Vec<_>) =
            usual.searched.iter().chain(&usual.judges).cloned().partition(is_a_judge);
        if judges.is_empty() || searched.is_empty() { usual } else { Self { searched, judges, are_apart: true } }
    }
}

/// Two of each design, with different constants.
fn own_pairs(options: &Options) -> Vec<(Entrant, Entrant)> {
    let hill = bundled::tuned_for(options);
    let recipes = Vec::from_iter(CHOSEN.lines().filter_map(|line| line.strip_prefix(hill)?.strip_prefix(' ')));
    recipes.par_chunks_exact(2).filter_map(|pair| Some((build(pair[0], options)?, build(pair[1], options)?))).collect()
}

/// On small hills many published warriors were evolved, and the few kinds that we wrote are a poor guide to them.
fn evolved_pairs(options: &Options) -> Vec<(Entrant, Entrant)> {
    let text = match bundled::tuned_for(options) {
        "nano" => include_str!("../opponents/evolved-nano.txt"),
        "tiny" => include_str!("../opponents/evolved-tiny.txt"),
        _ => "",
    };
    let lines = Vec::from_iter(text.lines().filter(|line| !line.starts_with('#')));
    let entrant =
        |line: &str| bundled::entrant(SourceFile::new("evolved.red", line.replace(" / ", "\n") + "\n"), options);
    lines.chunks_exact(2).filter_map(|pair| Some((entrant(pair[0])?, entrant(pair[1])?))).collect()
}

/// A recipe is the name of a design, then `+PART` for each part, and then blanks and `NAME=VALUE` for some constants.
pub fn build(recipe: &str, options: &Options) -> Option<Entrant> {
    let mut words = recipe.split(' ');
    let mut names = words.next()?.split('+');
    let name = names.next()?;
    let design =
        DESIGNS.iter().find(|(other, _)| *other == name).map(|(_, text)| *text).or_else(|| bundled::source(name))?;
    let (mut draft, mut random) = (
        Draft::new(&bundled::with_values(design, words, options)?),
        Random::from_numbers(recipe.bytes().map(u64::from)),
    );
    for part in names {
        draft = draft.edited(&Part::named(part)?.edits(&assemble(&draft.text(), options), None, &mut random)?, None);
    }
    bundled::entrant(SourceFile::new(format!("{name}.red"), draft.text()), options)
}
