//! What a page asks outside any session. `editors/core/src/questions.ts` gives the JSON.

use std::path::Path;

use corelab_analysis::matchup::{Matchup, Replay, Stage};
use corelab_api::{Target, sound_config};
use corelab_arena::battle;
use corelab_base::{JobControl, SourceFile, screen};
use corelab_debug::Launch;
use corelab_dunk::levels;
use corelab_dunk::reports::Levels;
use corelab_share::Battle;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::host;

#[derive(Deserialize)]
#[serde(tag = "name", content = "question", rename_all = "camelCase")]
enum Question {
    MakeLink { launch: Value, site: Option<String> },
    OpenLink { link: String },
    Battle { launch: Value },
    TryLaunch { launch: Value },
    Levels {},
    Decode { name: String, bytes: Vec<u8> },
}

/// Returns `{"Ok": answer}` or `{"Err": message}`.
#[wasm_bindgen]
pub fn ask(question: &str) -> String {
    json!(serde_json::from_str(question).map_err(|error| error.to_string()).and_then(answer)).to_string()
}

fn answer(question: Question) -> Result<Value, String> {
    let launch = |fields| Launch::new(fields, host::this_worker());
    match question {
        Question::MakeLink { launch: fields, site } => {
            let launch = launch(fields)?;
            Target::from_launch(&launch)?.link(site.as_deref(), &*launch.host.files).map(|link| json!(link))
        }
        Question::OpenLink { link } => {
            let battle = Battle::open(&link).map_err(|error| error.to_string())?;
            let files = Vec::from_iter(battle.files.iter().cloned().chain(battle.config_file()));
            Ok(json!({"files": files, "launch": battle.replay.launch_fields()}))
        }
        Question::Battle { launch: fields } => play(&launch(fields)?),
        Question::TryLaunch { launch: fields } => {
            corelab_api::launch(&launch(fields)?).map(|launched| launched.settled.into())
        }
        Question::Levels {} => Ok(json!(Levels::new(&Vec::from_iter(levels::bundled())).levels)),
        Question::Decode { name, bytes } => {
            let text = SourceFile::read_from(&bytes[..], Path::new(&name))?.text;
            screen(&text).map_or(Ok(text.into()), |refusal| Err(format!("{name}: {}", refusal.message)))
        }
    }
}

fn play(launch: &Launch) -> Result<Value, String> {
    let files = &*launch.host.files;
    let config = sound_config(&launch.program, files)?;
    let Matchup { first, opponents, rules } = Replay::from_launch(launch, &config)?.matchup;
    let stage = Stage::set(&rules, &config, files.read(&first)?, opponents.len())?;
    let admit = |path| Ok(stage.admit(files.read(Path::new(path))?)?);
    let opponents = opponents.iter().map(admit).collect::<Result<Vec<_>, String>>()?;
    let report = battle::play(&stage, &opponents, false, &JobControl::unattended());
    serde_json::to_value(report.map_err(|error| error.to_string())?).map_err(|error| error.to_string())
}
