//! The only list of languages.

use std::sync::Arc;

use corelab_debug::{Launch, Machine};
use corelab_dunk::Dunk;
use corelab_grid::{Disco, ProGame};
use corelab_ide::{Language, Languages};
use corelab_redcode::{Options, Redcode};
use corelab_source::wording::quoted;

/// All the languages, with Redcode assembled under `options`.
pub fn all(options: Options) -> Languages {
    let others: Vec<Arc<dyn Language>> = vec![Arc::new(Dunk), Arc::new(Disco), Arc::new(ProGame)];
    Languages::new(Arc::new(Redcode::new(options)), others)
}

pub fn standard() -> Languages {
    all(Options::default())
}

/// The machine that debugs a launch's program.
pub fn launch(launch: &Launch, options: &Options) -> Result<Box<dyn Machine>, String> {
    let id = launch.text("language")?.unwrap_or_else(|| standard().for_path(&launch.program).id().to_owned());
    match id.to_lowercase().as_str() {
        "redcode" => corelab_redcode::launch(launch, options),
        "dunk" => corelab_dunk::launch(launch),
        "disco" => corelab_grid::disco::launch(launch),
        "progame" => corelab_grid::progame::launch(launch),
        _ => Err(format!("there is no language {}", quoted(&id))),
    }
}

/// What rates a document when it is saved.
pub fn scorers() -> Vec<Arc<dyn corelab_ide::Scorer>> {
    vec![Arc::new(corelab_arena::WarriorScorer)]
}
