//! What an editor's pickers ask about a warrior. docs/editing.md gives their JSON.

use std::path::{Path, PathBuf};

use corelab_analysis::matchup::{Rounds, Rules, Stage};
use corelab_arena::{Benchmark, Entrant, LeftOut, Opponents, bundled};
use corelab_base::{CONFIG_FILE_NAME, Document, JobControl, SourceFile, line_ending};
use corelab_ide::{Inquiry, ensure_sound};
use corelab_redcode::{Hill, Options, Project, assemble};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub const INQUIRIES: [Inquiry; 3] = [
    Inquiry { method: "corelab/hills", answer: hills },
    Inquiry { method: "corelab/opponents", answer: opponents },
    Inquiry { method: "corelab/configWithOpponents", answer: config_with_opponents },
];

#[derive(Serialize)]
struct ListedHill {
    name: &'static str,
    summary: String,
}

fn hills(document: &Document, _: &Value, _: &JobControl<'_>) -> Result<Value, String> {
    let own = Project::of(&document.config).hills;
    let listed = Hill::ALL.iter().chain(&own).map(|hill| ListedHill { name: hill.name, summary: hill.summary() });
    Ok(json!({"hills": listed.collect::<Vec<_>>()}))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Lineup {
    config: Option<PathBuf>,
    /// The files and folders that it names.
    configured: Vec<PathBuf>,
    is_bundled: bool,
    opponents: Vec<Opponent>,
    left_out: Vec<LeftOut>,
}

#[derive(Serialize)]
struct Opponent {
    name: String,
    path: PathBuf,
}

/// Those of the score. A warrior with errors has them too, since only its hill decides who they are.
fn opponents(document: &Document, _: &Value, _: &JobControl<'_>) -> Result<Value, String> {
    let (config, files) = (&*document.config, &*document.files);
    ensure_sound(config, &crate::all(), files)?;
    let file = |text: &str| SourceFile::new(document.path.clone().unwrap_or_default(), text);
    let rules = Rules { rounds: Rounds::Configured, ..Rules::default() };
    let stage = Stage::set(&rules, config, file(&document.text), 1).or_else(|_| {
        let hill = assemble(&document.text, &Options::default().under(config)).hill();
        Stage::set(&Rules { hill: Some(hill), ..rules }, config, file(""), 1)
    })?;
    let configured = stage.project.opponent_paths();
    let benchmark = Benchmark::set(stage, Opponents::Configured, files).map_err(|error| error.to_string())?;
    let opponent =
        |entrant: &Entrant| bundled::as_file(entrant, files).map(|path| Opponent { name: entrant.name.clone(), path });
    let opponents =
        benchmark.lineup.entrants.iter().map(opponent).collect::<Result<_, _>>().map_err(|error| error.to_string())?;
    let (is_bundled, left_out) = (benchmark.is_bundled, benchmark.lineup.left_out);
    serde_json::to_value(Lineup { config: config.path.clone(), configured, is_bundled, opponents, left_out })
        .map_err(|error| error.to_string())
}

#[derive(Deserialize)]
struct Choice {
    /// None stands for the bundled ones.
    opponents: Vec<PathBuf>,
    /// Where to start a `corelab.toml`, if the warrior has none.
    folder: PathBuf,
}

#[derive(Serialize)]
struct NewConfig {
    path: String,
    text: String,
}

/// The text of the warrior's `corelab.toml` with other opponents. The client writes it, so that its user can undo that.
fn config_with_opponents(document: &Document, params: &Value, _: &JobControl<'_>) -> Result<Value, String> {
    let Choice { opponents, folder } = Choice::deserialize(params).map_err(|error| error.to_string())?;
    let (config, files) = (&*document.config, &*document.files);
    let path = config.path.clone().unwrap_or_else(|| folder.join(CONFIG_FILE_NAME));
    let unreadable = || format!("{} has an error; mend it first", path.display());
    let mut toml: toml_edit::DocumentMut =
        config.text.parse().ok().filter(|_| config.problem.is_none()).ok_or_else(unreadable)?;
    let base = files.identity(path.parent().unwrap_or(&folder));
    let written = |opponent: &PathBuf| {
        let opponent = files.identity(opponent);
        portable(&pathdiff::diff_paths(&opponent, &base).unwrap_or(opponent))
    };
    let mut list = toml_edit::Value::from_iter(opponents.iter().map(written));
    if let Some(old) = toml.get("opponents").and_then(toml_edit::Item::as_value) {
        *list.decor_mut() = old.decor().clone();
    }
    toml["opponents"] = list.into();
    let text = toml.to_string().replace("\r\n", "\n").replace('\n', line_ending(&config.text));
    Ok(json!(NewConfig { path: path.to_string_lossy().into(), text }))
}

/// With slashes, which every system reads.
fn portable(path: &Path) -> String {
    if path.as_os_str().is_empty() {
        ".".to_owned()
    } else {
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}
