//! The score that an editor shows, and the report behind it. Both are what `corelab bench` gives, and the change from a
//! baseline is that of `--compare`.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use corelab_analysis::judge_scores;
use corelab_analysis::matchup::{Loaded, Rounds, Rules, Stage};
use corelab_analysis::profile::Profile;
use corelab_arena::bench::{self, Bench, Depth};
use corelab_arena::challenge::ledger::{self, Ledger};
use corelab_arena::challenge::{self, Challenge, Entry};
use corelab_arena::{Benchmark, LeftOut, Opponents, Rounded, referee};
use corelab_base::wording::{clipped, counted, printable};
use corelab_base::{CONFIG_FILE_NAME, Config, SourceFile};
use corelab_debug::Launch;
use corelab_ide::Study;
use corelab_redcode::{Options, Project};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::glossary::{Glossary, ProsePiece, sentences_of};
use crate::{Context, Error, Kind, Operation, Program, opponents};

/// A hill's pairs grow with the square of this, and nobody has asked to wait for them.
pub const LARGEST_RANKED_HILL: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub value: f64,
    /// What winning every round would give.
    pub out_of: u64,
    /// The ends of its 95% interval, which are equal for an exact score.
    pub interval: [f64; 2],
    /// It is from the first rounds alone, and more are being played.
    pub is_rough: bool,
    /// What the program calls itself.
    pub name: String,
    /// What it was measured against, in a few words.
    pub basis: String,
    /// What should have been part of that and was not, each with the reason.
    pub left_out: Vec<String>,
    /// `None` with no baseline, or one that cannot be rated on the same terms.
    pub change: Option<Change>,
    pub rank: Option<Rank>,
    /// It has no rank, since it has more opponents than [`LARGEST_RANKED_HILL`].
    pub has_too_many_to_rank: bool,
    pub lost_round: Option<LostRound>,
    /// The outcomes of the text's claims about its score.
    pub claims: Study,
}

/// A document's place among those that it was measured against.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rank {
    /// From 1.
    pub place: usize,
    pub entrants: usize,
    /// What that comes to, in sentences.
    pub verdict: String,
}

/// How a document compares with its baseline.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    SameCode,
    Measured { baseline: f64, difference: f64, may_be_luck: bool },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LostRound {
    /// Of the action that debugs it.
    pub title: String,
    pub launch: Launch,
}

pub fn has_score(language: &str) -> bool {
    language == Kind::Redcode.id()
}

pub fn is_wanted_on_save(text: &str, config: &Config) -> bool {
    Project::of(config).scores_on_save && !crate::course::is_practice(text)
}

/// The context gets rough scores, and then the whole score for as long as its rank is being played.
#[derive(Default, Serialize, Deserialize)]
pub struct MakeScore {
    /// An earlier text, to play on equal terms.
    pub baseline: Option<String>,
}

impl Operation for MakeScore {
    /// `None` when it is cancelled, or the warrior has errors or no code.
    type Reply = Option<Score>;

    fn run(self, context: &Context<'_>) -> Result<Option<Score>, Error> {
        let (program @ Program { document, .. }, control) = (context.warrior()?, context.control);
        program.require_sound_config().map_err(|faulty| format!("{CONFIG_FILE_NAME}, {}", faulty.first_error()))?;
        let Ok(stage) = stage_of(program, &document.config, &rules_of_a_score()) else {
            return Ok(None);
        };
        let trial = Trial::new(stage, self.baseline, context)?;
        let bench = trial.play()?;
        let claims = judge_scores(&trial.benchmark.stage.first.assembly, |against| match against {
            Some(_) => referee::score(document, &Options::default(), against, &control.quietly()),
            None => referee::scored(&trial.benchmark, &bench),
        });
        let is_wanted = || !control.cancelled.load(Ordering::Relaxed);
        let Some(score) = is_wanted().then(|| Score { claims, ..trial.score(&bench) }) else { return Ok(None) };
        if score.has_too_many_to_rank {
            return Ok(Some(score));
        }
        let rank = rank(program, context, |rank| (context.on_score)(&Score { rank, ..score.clone() }));
        Ok(is_wanted().then_some(Score { rank, ..score }))
    }
}

/// The context gets the score as it is refined, with no rank.
#[derive(Default, Serialize, Deserialize)]
pub struct MakeReport {
    pub baseline: Option<String>,
    /// Files and folders, to count as if the warrior's `corelab.toml` named them.
    pub opponents: Option<Vec<PathBuf>>,
}

#[derive(Serialize, TS)]
pub struct Report {
    /// The warrior's `;name`, or else its file's.
    pub title: String,
    pub source: String,
    /// Of the warrior with no opponent.
    pub profile: Option<Profile>,
    pub bench: bench::Report,
    pub glossary: Glossary,
    /// The sentences of `bench`, each cut into pieces at its terms.
    pub sentences: Vec<Vec<ProsePiece>>,
}

impl Operation for MakeReport {
    type Reply = Report;

    fn run(self, context: &Context<'_>) -> Result<Report, Error> {
        let (program, control) = (context.warrior()?, &context.control);
        let trial = Trial::new(stage_against(program, self.opponents)?, self.baseline, context)?;
        let bench = trial.play()?;
        (context.on_score)(&trial.score(&bench));
        let (benchmark, profiles) = (&trial.benchmark, trial.benchmark.profiles(control.cancelled));
        let mut bench =
            benchmark.report_on(bench, profiles, trial.old.as_ref(), Depth::Causes, context.files(), control)?;
        // A text that has no file may have no title either.
        let title = benchmark.stage.first.title();
        let title = if title.is_empty() { bench.name.clone() } else { title.into_owned() };
        let (source, sentences) = (program.file.text.clone(), sentences_of(&bench));
        Ok(Report { title, source, profile: bench.alone.take(), bench, glossary: Glossary::whole(), sentences })
    }
}

/// `opponents` count as if the warrior's `corelab.toml` named them.
pub(crate) fn stage_against(program: &Program, opponents: Option<Vec<PathBuf>>) -> Result<Stage, Error> {
    program.require_sound_config()?;
    let mut config = Config::clone(&program.document.config);
    if let Some(opponents) = opponents {
        let path = config.path.clone().unwrap_or_else(|| program.file.path.with_file_name(CONFIG_FILE_NAME));
        config = Config::parse(&path, opponents::text_with(&config, &opponents)?);
    }
    stage_of(program, &config, &rules_of_a_score())
}

fn rules_of_a_score() -> Rules {
    Rules { rounds: Rounds::Configured, ..Rules::default() }
}

fn stage_of(program: &Program, config: &Config, rules: &Rules) -> Result<Stage, Error> {
    let stage = Stage::set(rules, config, program.file.clone(), 1)?;
    if stage.first.warrior.code.is_empty() {
        Err("the warrior has no instructions".to_owned().into())
    } else {
        Ok(stage)
    }
}

/// A warrior and its baseline against their opponents.
struct Trial<'a> {
    benchmark: Benchmark,
    /// The baseline, if it is other code.
    old: Option<Loaded>,
    is_the_baseline: bool,
    context: &'a Context<'a>,
}

impl<'a> Trial<'a> {
    fn new(stage: Stage, baseline: Option<String>, context: &'a Context<'a>) -> Result<Self, Error> {
        let old = baseline.and_then(|text| stage.other_version(SourceFile::new(&stage.first.file.path, text)).ok());
        let is_the_baseline = old.as_ref().is_some_and(|old| old.warrior == stage.first.warrior);
        let old = old.filter(|old| !is_the_baseline && !old.warrior.code.is_empty());
        Ok(Self {
            benchmark: Benchmark::set(stage, Opponents::Configured, context.files())?,
            old,
            is_the_baseline,
            context,
        })
    }

    fn play(&self) -> Result<Bench, Error> {
        let old = self.old.as_ref().map(|old| &old.warrior);
        self.benchmark.play_watched(old, &self.context.control, &|bench| {
            if bench.new.rounds()[0] < self.benchmark.terms.rounds {
                (self.context.on_score)(&self.score(bench));
            }
        })
    }

    /// What the rounds so far say.
    fn score(&self, bench: &Bench) -> Score {
        let benchmark @ Benchmark { stage, terms, lineup, is_bundled, .. } = &self.benchmark;
        let has_path = !stage.first.file.path.as_os_str().is_empty();
        // With no cache folder to write a bundled opponent to, the score is still worth having.
        let lost = benchmark.lost_round(bench, self.context.files()).ok().flatten().filter(|_| has_path);
        let plain = |value| Rounded(value).written();
        let change = bench.old.as_ref().zip(bench.change()).map(|(old, change)| Change::Measured {
            baseline: plain(old.score().value),
            difference: plain(change.value),
            may_be_luck: !change.is_significant() && change.margin() > 0.0,
        });
        let opponents = counted(lineup.entrants.len(), if *is_bundled { "bundled opponent" } else { "opponent" });
        let rounds = counted(bench.new.rounds()[0], if terms.permutes { "placement" } else { "round" });
        let with_reason = |LeftOut { file, reason }: &LeftOut| {
            format!("{} ({reason})", Path::new(file).file_name().unwrap_or_default().display())
        };
        let score = bench.new.score();
        Score {
            value: plain(score.value),
            out_of: 100 * u64::from(terms.points.win),
            interval: [score.low, score.high].map(plain),
            is_rough: !bench.is_finished,
            name: short(&stage.first.title()),
            basis: format!("{opponents} on hill {}, {rounds} each", stage.hill().name),
            left_out: lineup.left_out.iter().map(with_reason).collect(),
            claims: Study::default(),
            rank: None,
            has_too_many_to_rank: !is_bundled && lineup.entrants.len() > LARGEST_RANKED_HILL,
            change: change.or(self.is_the_baseline.then_some(Change::SameCode)),
            lost_round: lost.map(|lost| LostRound {
                title: format!("Debug a round lost to {}", short(&lost.opponent_name)),
                launch: lost.replay.launch(),
            }),
        }
    }
}

/// As `corelab challenge` would give it, if there are opponents of the user's own. `meanwhile` gets what is known of it
/// before each wait.
fn rank(program: &Program, context: &Context<'_>, meanwhile: impl Fn(Option<Rank>)) -> Option<Rank> {
    let (config, files, control) = (&program.document.config, context.files(), context.control);
    let paths = Some(Project::of(config).opponent_paths()).filter(|paths| !paths.is_empty())?;
    let (mut rules, mut kept) = (Rules { rounds: challenge::rounds(config), ..Rules::default() }, None);
    if let Some(folder) = ledger::kept_folder(&paths, files) {
        let (path, config) = (folder.join(ledger::FILE), Config::nearest(files, &folder.join(CONFIG_FILE_NAME)));
        let ledger = kept.insert(Ledger::parse(&files.read(&path).ok()?.text, &path).ok()?);
        rules.hill = Some(Project::of(&config).hill_named(&ledger.hill).ok()?);
        (rules.rounds, rules.config) = (ledger.rounds(&config), Some(config));
    }
    let stage = stage_of(program, config, &rules).ok()?;
    let mut entry = Entry::new(Benchmark::set(stage, Opponents::At(paths), files).ok()?, files).ok()?;
    kept.iter().for_each(|ledger| entry.keep_to(ledger));
    meanwhile(None);
    let ranking = kept.map(|ledger| ledger.ranking).unwrap_or_default();
    let mut challenge = Challenge::new(&entry, entry.usual_budget(), false, files).ok()?.ranked_by(ranking);
    challenge.play(&control.quietly()).ok()?;
    loop {
        let report = challenge.report()?;
        let rank =
            Rank { place: report.challenger.rank, entrants: report.entrants, verdict: report.verdict().join(" ") };
        if !report.is_settled {
            meanwhile(Some(rank.clone()));
        }
        if !challenge.play_on(&control.quietly()).ok()? {
            return Some(rank);
        }
    }
}

fn short(name: &str) -> String {
    printable(&clipped(name, 40))
}
