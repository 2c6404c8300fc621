//! From the command line's paths to a tournament's lineup.

use std::path::PathBuf;
use std::sync::Arc;

use corelab_analysis::matchup::Rules;
use corelab_arena::tournament::{Field, MAX_WARRIORS};
use corelab_arena::{Candidates, Lineup};
use corelab_base::wording::grouped;
use corelab_base::{Files, Overlay};
use corelab_redcode::Hill;

use crate::failure::{CommandResult, Failure};
use crate::host::Disk;
use crate::{input, scoring};

pub fn enter(paths: &[PathBuf], rules: &Rules, allows_any_instruction: bool) -> CommandResult<(Hill, Lineup)> {
    if !rules.defines.is_empty() {
        return Err(Failure::usage("a tournament cannot take -D, which sets an EQU of just one warrior"));
    }
    let named: Vec<_> = paths.iter().filter(|path| !input::is_stdin(path)).cloned().collect();
    let (mut found, mut files) = (Candidates::at(&named, None, &Disk)?, Overlay::new(Arc::new(Disk)));
    if let Some(piped) = paths.iter().find(|path| input::is_stdin(path)) {
        files.insert(Disk.identity(piped), input::read(piped)?.text.into());
        found.paths.insert(if input::is_stdin(&paths[0]) { 0 } else { found.paths.len() }, piped.clone());
    }
    if !(2..=MAX_WARRIORS).contains(&found.paths.len()) {
        let count = found.paths.len();
        let [most, count] = [MAX_WARRIORS, count].map(grouped);
        return Err(Failure::usage(format_args!("a tournament needs from 2 to {most} files, not {count}")));
    }
    let field = Field { candidates: &found, rules, files: &files };
    let (hill, lineup) = match field.stage(|path| corelab_api::sound_config(path, &Disk))? {
        Some(stage) if allows_any_instruction => (stage.hill(), field.lineup(&stage.opponent_options())),
        Some(stage) => (stage.hill(), field.lineup(&stage.options_for_a_score())),
        None => {
            let hill = rules.adjustments.apply(rules.hill.unwrap_or(Hill::STANDARD));
            (hill, field.lineup(&rules.options().for_opponents(hill)))
        }
    };
    scoring::report_left_out(&lineup.left_out);
    scoring::suggest_hill(&field, &lineup, hill);
    Ok((hill, lineup))
}
