use corelab_analysis::Solo;
use corelab_analysis::matchup::Rules;
use corelab_analysis::profile::Profile;
use corelab_base::{JobControl, SourceFile, wording};

use crate::failure::{CommandResult, Failure};
use crate::host::Disk;
use crate::output;

pub fn run(file: SourceFile, rules: &Rules, as_json: bool) -> CommandResult {
    let assembly = corelab_api::stage(file, rules, 0, &Disk)?.first.assembly;
    let solo = Solo::new(&assembly).map_err(Failure::usage)?;
    if as_json {
        return output::json(&solo.report());
    }
    output::line(solo.sentence())?;
    let profile =
        Profile::of(&assembly, Profile::BRIEF, JobControl::unattended().cancelled).filter(|profile| profile.alive);
    if let Some((line, hit)) = profile.and_then(|profile| profile.telling_self_hits().first().copied()) {
        output::line(format_args!(
            "It hits itself: {}. `corelab profile` says more.",
            hit.clause(&format!("line {line}"))
        ))?;
    }
    let used = wording::counted(solo.used_cells().count(), "cell");
    output::line(format_args!(
        "At the end, the core has {used} in use, out of {}.",
        wording::with_commas(assembly.hill().settings.core_size.into())
    ))
}
