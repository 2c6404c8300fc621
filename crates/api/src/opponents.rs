//! Whom a warrior is scored against.

use std::path::{Path, PathBuf};

use corelab_analysis::matchup::{Rounds, Rules, Stage};
use corelab_arena::{Benchmark, Candidates, Entrant, LeftOut, Opponents, bundled};
use corelab_base::{CONFIG_FILE_NAME, Config, Files, SourceFile, line_ending};
use corelab_redcode::{Hill, Options, Project, assemble};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Context, Error, Operation, Program};

/// A warrior with errors has them too, since only its hill decides who they are.
#[derive(Deserialize, TS)]
pub struct ListOpponents {}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Lineup {
    /// The path of the warrior's corelab.toml.
    pub config: Option<PathBuf>,
    /// The files and folders that it names.
    pub configured: Vec<PathBuf>,
    pub is_bundled: bool,
    pub opponents: Vec<Opponent>,
    pub left_out: Vec<LeftOut>,
}

#[derive(Serialize, TS)]
pub struct Opponent {
    pub name: String,
    pub path: PathBuf,
}

impl Operation for ListOpponents {
    type Reply = Lineup;

    fn run(self, context: &Context<'_>) -> Result<Lineup, Error> {
        let program @ Program { file, document, .. } = context.warrior()?;
        program.require_sound_config()?;
        let (config, rules) = (&document.config, Rules { rounds: Rounds::Configured, ..Rules::default() });
        let stage = Stage::set(&rules, config, file.clone(), 1).or_else(|_| {
            let hill = assemble(&file.text, &Options::default().under(config)).hill();
            Stage::set(&Rules { hill: Some(hill), ..rules }, config, SourceFile::new(&file.path, ""), 1)
        })?;
        let configured = stage.project.opponent_paths();
        let Benchmark { lineup, is_bundled, .. } = Benchmark::set(stage, Opponents::Configured, context.files())?;
        let opponents = as_files(&lineup.entrants, context.files())?;
        Ok(Lineup { config: config.path.clone(), configured, is_bundled, opponents, left_out: lineup.left_out })
    }
}

/// Those that suit a hill, which may be one of the warrior's corelab.toml.
#[derive(Deserialize, TS)]
pub struct ListBundled {
    pub hill: String,
}

impl Operation for ListBundled {
    type Reply = Vec<Opponent>;

    fn run(self, context: &Context<'_>) -> Result<Vec<Opponent>, Error> {
        let hill = Project::of(&context.warrior()?.document.config).hill_named(&self.hill).map_err(Error::Usage)?;
        as_files(&bundled::for_hill(&Options::on(hill)), context.files())
    }
}

/// Of some files, those that do not simply belong on one of the usual hills.
#[derive(Deserialize, TS)]
pub struct FindStrangers {
    pub opponents: Vec<PathBuf>,
    pub hill: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Stranger {
    pub path: PathBuf,
    /// The other hill that its tag or its asserts ask for.
    pub written_for: Option<&'static str>,
    /// Why it cannot play here. With none, it plays by this hill's rules.
    pub refusal: Option<String>,
}

impl Operation for FindStrangers {
    type Reply = Vec<Stranger>;

    fn run(self, context: &Context<'_>) -> Result<Vec<Stranger>, Error> {
        let (hill, files) = (Project::default().hill_named(&self.hill).map_err(Error::Usage)?, context.files());
        let candidates = Candidates::at(&self.opponents, None, files)?;
        let left_out = corelab_arena::Lineup::read(&candidates, files, &Options::on(hill)).left_out;
        let stranger = |path: PathBuf| {
            let refusal = left_out.iter().find(|out| Path::new(&out.file) == path).map(|out| out.reason.clone());
            let own = assemble(&files.read_regular(&path).ok()?.text, &Options::default());
            // A text that says nothing of hills is read for the first, and suits any that it can play on.
            let asks = own.outline.tag(&own.text).is_some() || own.hill() != Hill::ALL[0] || refusal.is_some();
            let written_for = Some(own.hill().name).filter(|own| asks && *own != hill.name);
            (written_for.is_some() || refusal.is_some()).then_some(Stranger { path, written_for, refusal })
        };
        Ok(candidates.paths.into_iter().filter_map(stranger).collect())
    }
}

fn as_files(entrants: &[Entrant], files: &dyn Files) -> Result<Vec<Opponent>, Error> {
    let opponent =
        |entrant: &Entrant| Ok(Opponent { name: entrant.name.clone(), path: bundled::as_file(entrant, files)? });
    entrants.iter().map(opponent).collect()
}

/// Gives the warrior's corelab.toml with other opponents. The client writes it, so that its user can undo that.
#[derive(Deserialize, TS)]
pub struct WriteOpponents {
    /// None stands for the bundled ones.
    pub opponents: Vec<PathBuf>,
    /// Where to start a corelab.toml, if the warrior has none.
    pub folder: PathBuf,
}

#[derive(Serialize, TS)]
pub struct NewConfig {
    pub path: String,
    pub text: String,
}

impl Operation for WriteOpponents {
    type Reply = NewConfig;

    fn run(self, context: &Context<'_>) -> Result<NewConfig, Error> {
        let (config, files) = (&context.warrior()?.document.config, context.files());
        let path = config.path.clone().unwrap_or_else(|| self.folder.join(CONFIG_FILE_NAME));
        let base = files.identity(path.parent().unwrap_or(&self.folder));
        let relative = |opponent: &PathBuf| {
            let opponent = files.identity(opponent);
            pathdiff::diff_paths(&opponent, &base).unwrap_or(opponent)
        };
        let text = text_with(config, &Vec::from_iter(self.opponents.iter().map(relative)))?;
        Ok(NewConfig { path: path.to_string_lossy().into(), text })
    }
}

/// The text of `config` with these opponents.
pub(crate) fn text_with(config: &Config, opponents: &[PathBuf]) -> Result<String, String> {
    let unreadable = || format!("{CONFIG_FILE_NAME} has an error; fix it first");
    let mut toml: toml_edit::DocumentMut =
        config.text.parse().ok().filter(|_| config.problem.is_none()).ok_or_else(unreadable)?;
    let mut list = toml_edit::Value::from_iter(opponents.iter().map(|path| portable(path)));
    if let Some(old) = toml.get("opponents").and_then(toml_edit::Item::as_value) {
        *list.decor_mut() = old.decor().clone();
    }
    toml["opponents"] = list.into();
    Ok(toml.to_string().replace("\r\n", "\n").replace('\n', line_ending(&config.text)))
}

/// With slashes, which every system reads.
fn portable(path: &Path) -> String {
    if path.as_os_str().is_empty() {
        ".".to_owned()
    } else {
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}
