use std::borrow::Cow;

use corelab_base::{Config, Faulty, Severity, SourceFile};
use corelab_mars::{Match, MatchError, Seed, Warrior};
use corelab_redcode::assemble::hill_rules;
use corelab_redcode::{Assembly, Hill, Options, Project, assemble};

use super::{Matchup, Opening, Replay, Rounds, Rules};

/// A file that assembled without errors.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub file: SourceFile,
    pub assembly: Assembly,
    pub warrior: Warrior,
}

impl Loaded {
    pub fn new(file: SourceFile, options: &Options) -> Result<Self, Faulty> {
        let assembly = assemble(&file.text, options);
        Self::of(file, assembly)
    }

    fn of(file: SourceFile, assembly: Assembly) -> Result<Self, Faulty> {
        match assembly.warrior().cloned() {
            Some(warrior) => Ok(Self { file, assembly, warrior }),
            None => Err(Faulty { errors: assembly.errors().into(), path: file.path, text: file.text }),
        }
    }

    /// From `;name`, or else from the file's name.
    pub fn title(&self) -> Cow<'_, str> {
        self.assembly
            .given_name()
            .map_or_else(|| self.file.path.file_stem().unwrap_or_default().to_string_lossy(), Cow::from)
    }
}

/// The first warrior of a match, and all that it settles for the others.
#[derive(Clone, Debug)]
pub struct Stage {
    pub first: Loaded,
    /// Its rounds are a count, or every placement.
    pub rules: Rules,
    pub config: Config,
    pub project: Project,
}

impl Stage {
    /// `config` is that of `first`. A warrior with no opponent is read as for a duel, which is what it is written for.
    pub fn set(rules: &Rules, config: &Config, first: SourceFile, opponents: usize) -> Result<Self, Faulty> {
        let config = rules.config.as_ref().unwrap_or(config);
        let project = Project::of(config);
        let rounds = if rules.rounds == Rounds::Configured {
            Rounds::of_project(&project, Rounds::OF_A_SCORE)
        } else {
            rules.rounds
        };
        let rules = Rules { rounds, ..rules.clone() };
        let mut options = rules.options().under(config);
        options.warriors = opponents.max(1) as u32 + 1;
        let mut assembly = assemble(&first.text, &options);
        let settings = assembly.hill().settings;
        let count = rules.rounds_on(&settings);
        if count.is_none() {
            options.rounds = settings.placements() as u32;
            assembly = assemble(&first.text, &options);
        }
        Ok(Self {
            first: Loaded::of(first, assembly)?,
            rules: Rules { rounds: count.map_or(Rounds::EveryPlacement, Rounds::Count), ..rules },
            config: config.clone(),
            project,
        })
    }

    pub fn hill(&self) -> Hill {
        self.first.assembly.hill()
    }

    /// How many are played, which is what every warrior reads as ROUNDS.
    pub fn rounds(&self) -> u32 {
        self.options().rounds
    }

    /// Those of the first warrior.
    pub fn options(&self) -> &Options {
        &self.first.assembly.options
    }

    /// An opponent that the user picked for this match. Tags are often wrong, so it may use instructions that the
    /// hill forbids, unless the rules name the hill.
    pub fn admit(&self, file: SourceFile) -> Result<Loaded, Faulty> {
        Loaded::new(file, &self.opponent_options())
    }

    pub fn opponent_options(&self) -> Options {
        self.options().for_opponents(self.hill())
    }

    /// For the opponents that a score is measured against. If the first warrior keeps to the hill's instructions,
    /// so must they.
    pub fn options_for_a_score(&self) -> Options {
        let mut options = self.opponent_options();
        options.did_not_choose_hill &= !hill_rules::violations(&self.first.assembly, Severity::Error).is_empty();
        options
    }

    /// Another version of the first warrior, to play in its place. It keeps its own constants.
    pub fn other_version(&self, file: SourceFile) -> Result<Loaded, Faulty> {
        let mut options = self.opponent_options();
        options.is_first = true;
        Loaded::new(file, &options)
    }

    /// The first warrior's run with no opponent.
    pub fn solo(&self, opening: Opening) -> Replay {
        let rules = Rules { seed: None, rounds: Rounds::Count(self.rounds()), ..self.rules.clone() };
        Replay::new(Matchup { first: self.first.file.path.clone(), opponents: Vec::new(), rules }, 1, opening)
    }

    pub fn game(&self, opponents: &[Loaded]) -> Result<Match, MatchError> {
        match self.rules.rounds {
            Rounds::EveryPlacement => self.seeded(opponents, Some(self.seed(opponents)?))?.permuted(),
            _ => self.seeded(opponents, self.rules.seed),
        }
    }

    /// The one that plays the same match again. By default it comes from the warriors' code.
    pub fn seed(&self, opponents: &[Loaded]) -> Result<u32, MatchError> {
        Ok(self.seeded(opponents, self.rules.seed)?.seed())
    }

    fn seeded(&self, opponents: &[Loaded], seed: Option<u32>) -> Result<Match, MatchError> {
        let warriors = [&self.first].into_iter().chain(opponents).map(|loaded| loaded.warrior.clone());
        let seed = seed.filter(|_| !opponents.is_empty()).map_or(Seed::Checksum, Seed::Position);
        Match::new(self.hill().settings, warriors.collect(), seed)
    }
}
