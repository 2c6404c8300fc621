//! The same run again, with the sources as they are now.

use corelab_debug::{Goal, Group, Launch, Launched};
use dapts::OutputEventCategory::Console;

use super::lifecycle::{load_again, without_folder};
use crate::extensions::{OfFile, Reload, Reloaded, Use};
use crate::run::Journey;
use crate::session::Session;
use crate::wire::Answer;

/// Says how the new run compares.
pub fn reload(session: &mut Session) -> Result<String, String> {
    let report = replay(session, false)?;
    session.announce_motion();
    Ok(report)
}

fn replay(session: &mut Session, is_draft: bool) -> Result<String, String> {
    let (old, _) = session.run_mut()?;
    if !old.debugger.is_as_reloaded() {
        old.settled_before = old.settled.clone();
    }
    let old = session.run()?;
    // What was set by hand was meant for the old code, and a cause was that of the old run.
    let launch = Launch { set: None, stop_at_cause: None, ..old.launch.clone() };
    let launch = session.drafts.add_to(launch, &*session.host.files);
    let same_run = launch.keeping(&launch, &old.settled_before);
    let launched = load_again(session, &launch, &same_run, Some(&old.first_text.clone()));
    let (run, breakpoints) = session.run_mut()?;
    let Launched { machine, settled } = launched
        .map_err(|problem| format!("cannot reload, so the old run goes on: {}", without_folder(&problem, run)))?;
    (run.launch.set, run.settled) = (None, settled);
    let was_running = run.debugger.stop().is_none();
    let report = run.debugger.reload(machine, breakpoints, is_draft);
    let pace = run.journey.as_ref().and_then(|journey| journey.pace);
    let pace = pace.filter(|_| was_running && run.debugger.present().turn().is_some());
    if pace.is_some() {
        run.debugger.resume(Goal::End);
    }
    run.journey = Some(Journey { keeps_focus: is_draft, ..Journey::new(false, pace) });
    session.report_all();
    Ok(report)
}

pub fn on_save(session: &mut Session, Reload { keep_focus, moved }: Reload) -> Answer<Reloaded> {
    let has_moves = moved.is_some();
    for moved in moved.into_iter().flatten() {
        // The client sets them again under the new name, and says nothing more of the old.
        let old = session.host.files.identity(moved.from.as_ref());
        session.breakpoints.remove(|group, _| matches!(group, Group::File(file) if file.starts_with(&old)));
        session.moves.push(moved);
    }
    let text = if keep_focus == Some(true) { replay(session, true)? } else { reload(session)? };
    if !has_moves {
        session.say(Console, &text);
    }
    Ok(Reloaded { text })
}

/// Whether a change to this file, or a move of this folder, calls for a reload.
pub fn uses(session: &Session, OfFile { path }: OfFile) -> Answer<Use> {
    let identity = session.host.files.identity(&path);
    let mut threads = session.run()?.debugger.machine().program().threads.iter();
    Ok(Use {
        is_used: threads.any(|thread| thread.identity.starts_with(&identity)) || session.inputs.include(&identity),
    })
}
