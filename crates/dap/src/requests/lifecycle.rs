use std::path::Path;
use std::sync::Arc;

use corelab_debug::{Assignment, Debugger, Goal, Launch, Launched, Reason};
use serde_json::{Map, Value, json};

use super::{Answer, NO_BODY, capabilities};
use crate::client::Client;
use crate::session::{Journey, Phase, Run, Session, forget_moment};

pub fn initialize(session: &mut Session, arguments: &Value) -> Answer {
    if session.phase != Phase::Uninitialized {
        return Err("`initialize` may be sent only once".to_owned());
    }
    session.client = Client::new(arguments);
    session.phase = Phase::AwaitingLaunch(session.host.clock.now());
    Ok(json!(capabilities()))
}

pub fn launch(session: &mut Session, fields: &Value) -> Answer {
    if session.run.as_ref().is_some_and(|run| !run.has_terminated) {
        return Err("a program has already been launched: use `restart`".to_owned());
    }
    let launched = relaunch(session, fields, &Map::new(), None)?;
    start(session, fields.clone(), launched, None)
}

/// Reads the files again, for the same round. If that fails, the old run goes on.
pub fn restart(session: &mut Session, arguments: &Value) -> Answer {
    let old = session.run()?;
    // Helix sends the launch fields bare, and the specification wraps them.
    let fields = [&arguments["arguments"], arguments].into_iter().find(|fields| !fields["program"].is_null());
    let fields = fields.cloned().unwrap_or_else(|| with_drafts(session, &old.fields));
    let is_same = |(key, _): &(&String, &Value)| fields[*key] == old.fields[*key] && fields[*key] != "failing";
    let is_same_match = ["program", "opponents", "hill"].iter().all(|key| fields[key] == old.fields[key]);
    let kept = old
        .settled
        .iter()
        .filter(|field| is_same_match && is_same(field))
        .map(|(key, value)| (key.clone(), value.clone()))
        .collect();
    let first_text = (is_same_match && fields["test"] == old.fields["test"]).then(|| old.first_text.clone());
    match relaunch(session, &fields, &kept, first_text.clone()) {
        Ok(launched) => {
            session.announce_motion();
            start(session, fields, launched, first_text)
        }
        // VS Code would take a refusal for the end, and Helix would show it as raw JSON.
        Err(problem) if session.client.is_vs_code || session.client.is_helix => {
            let problem = without_folder(&problem, session.run()?);
            session.say("important", &format!("Cannot restart, so the old run goes on: {problem}"));
            if session.client.is_vs_code {
                session.follow(None);
            }
            NO_BODY
        }
        Err(problem) => Err(problem),
    }
}

/// In a notification or a status line, the program's folder would leave no room for the reason.
fn without_folder(problem: &str, run: &Run) -> String {
    let program = run.debugger.machine().program().threads[0].path.to_string_lossy();
    let folder = program.trim_end_matches(|letter| !std::path::is_separator(letter));
    // The root's name is in every path.
    if folder.len() > 1 { problem.replace(folder, "") } else { problem.to_owned() }
}

/// Replays the run with the present sources, and says how it compares.
pub fn reload(session: &mut Session) -> Result<String, String> {
    let report = replay(session)?;
    session.announce_motion();
    Ok(report)
}

fn replay(session: &mut Session) -> Result<String, String> {
    let (mut fields, settled) = (with_drafts(session, &session.run()?.fields), session.run()?.settled.clone());
    // What was set by hand was meant for the old code.
    fields[Assignment::LAUNCH_FIELD] = Value::Null;
    let launched = relaunch(session, &fields, &settled, Some(session.run()?.first_text.clone()));
    let (run, breakpoints) = session.run_mut()?;
    let Launched { machine, settled } = launched
        .map_err(|problem| format!("cannot reload, so the old run goes on: {}", without_folder(&problem, run)))?;
    run.fields.as_object_mut().and_then(|fields| fields.shift_remove(Assignment::LAUNCH_FIELD));
    let was_running = run.debugger.stop().is_none();
    let (debugger, report) = run.debugger.reloaded(machine, breakpoints);
    (run.earlier_futures, run.debugger, run.settled) = (run.future() + 1, debugger, settled);
    let pace = run
        .journey
        .as_ref()
        .and_then(|journey| journey.pace)
        .filter(|_| was_running && run.debugger.present().turn().is_some());
    if pace.is_some() {
        run.debugger.resume(Goal::End);
    }
    run.journey = Some(Journey::new(false, pace));
    session.report_all();
    Ok(report)
}

pub fn reload_on_save(session: &mut Session, keeps_focus: bool) -> Answer {
    // After a `continued` and a stop that takes no focus, VS Code would cancel its own refresh of the variables.
    let text = if keeps_focus { replay(session)? } else { reload(session)? };
    session.say("console", &text);
    session.run_mut()?.0.journey.iter_mut().for_each(|journey| journey.keeps_focus = keeps_focus);
    Ok(json!({"text": text}))
}

/// Those that launch this very run again.
pub fn settled_fields(session: &Session) -> Answer {
    let run = session.run()?;
    let mut fields = run.fields.as_object().cloned().unwrap_or_default();
    let threads = &run.debugger.machine().program().threads;
    let sources = threads.iter().map(|thread| (thread.path.to_string_lossy(), &*thread.text));
    fields.insert("sources".to_owned(), sources.collect());
    fields.extend(run.settled.clone());
    Ok(fields.into())
}

/// Those that show the present moment again, with all that was set by hand or for a claim or a scan.
pub fn moment_fields(session: &Session) -> Answer {
    let (mut fields, debugger) = (settled_fields(session)?, &session.run()?.debugger);
    fields.as_object_mut().into_iter().for_each(forget_moment);
    fields["stopAtStep"] = debugger.present().step().into();
    fields[Assignment::LAUNCH_FIELD] = json!(debugger.assignments());
    Ok(fields)
}

fn with_drafts(session: &Session, fields: &Value) -> Value {
    let mut fields = fields.clone();
    fields["sources"] = session.drafts.as_field(&*session.host.files);
    fields
}

/// What was settled may not suit the new code, as a seed may not suit another hill. Then it is settled anew.
fn relaunch(
    session: &mut Session,
    fields: &Value,
    settled: &Map<String, Value>,
    first_text: Option<Arc<str>>,
) -> Result<Launched, String> {
    session.note_drafts(fields);
    let attempt = |fields| {
        let mut launch = Launch::new(fields, session.host.clone())?;
        launch.first_text.clone_from(&first_text);
        (session.launcher)(&launch)
    };
    if settled.is_empty() {
        return attempt(fields.clone());
    }
    let mut pinned = fields.as_object().cloned().unwrap_or_default();
    pinned.extend(settled.clone());
    attempt(pinned.into()).or_else(|_| attempt(fields.clone()))
}

fn start(
    session: &mut Session,
    fields: Value,
    Launched { machine, settled }: Launched,
    first_text: Option<Arc<str>>,
) -> Answer {
    let launch = Launch::new(fields.clone(), session.host.clone())?;
    let (stop_on_entry, no_debug) = (launch.flag("stopOnEntry")?, launch.flag("noDebug")?);
    tracing::info!(title = machine.program().title, "launched");
    session.say("console", &machine.program().title);
    if let Some((_, Some(reason))) = &machine.program().opening {
        session.say("console", reason);
    }
    session.breakpoints.are_muted = no_debug;
    session.breakpoints.resolve(&*machine);
    session.report_all();
    session.run = Some(Run {
        first_text: first_text.unwrap_or_else(|| machine.program().threads[0].text.clone()),
        debugger: Debugger::new(machine),
        fields,
        settled,
        stop_on_entry: stop_on_entry && !no_debug,
        earlier_futures: session.run.as_ref().map_or(0, |old| old.future() + 1),
        journey: None,
        has_terminated: false,
    });
    session.ask_for_configuration();
    session.send_view();
    enter(session);
    NO_BODY
}

impl Session {
    pub(super) fn note_drafts(&mut self, arguments: &Value) {
        let folder =
            arguments["cwd"].as_str().or_else(|| self.run.as_ref()?.fields["cwd"].as_str()).unwrap_or_default();
        self.drafts.note(&arguments["sources"], Path::new(folder), &*self.host.files);
    }
}

pub fn configuration_done(session: &mut Session) -> Answer {
    session.ask_for_configuration();
    if std::mem::replace(&mut session.phase, Phase::Configured) != Phase::Configured {
        enter(session);
    }
    NO_BODY
}

/// The run begins once it has been both launched and configured, in either order.
fn enter(session: &mut Session) {
    if let (Some(run), Phase::Configured) = (&mut session.run, session.phase) {
        run.debugger.seek(0);
        run.debugger.enter(run.stop_on_entry, &mut session.breakpoints);
        run.journey = Some(Journey::new(!session.breakpoints.catches(Reason::End), None));
    }
}

pub fn terminate(session: &mut Session) -> Answer {
    let had_terminated = session.run.take().is_some_and(|run| run.has_terminated);
    // Helix spins once it has been told that the session is over.
    if !had_terminated && !session.client.is_helix {
        session.outbox.event("terminated", Value::Null);
    }
    NO_BODY
}

pub fn disconnect(session: &mut Session) -> Answer {
    (session.run, session.is_closed) = (None, true);
    NO_BODY
}
