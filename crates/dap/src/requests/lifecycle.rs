use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use corelab_base::{Files, Host, Inputs, Recorder};
use corelab_debug::{Debugger, FILTERS, Launch, Launched, Reason, TaskChoice};
use dapts::OutputEventCategory::{Console, Important};
use dapts::{Capabilities, ExceptionBreakpointsFilter};
use serde::Deserialize;
use serde_json::Value;

use crate::client::Client;
use crate::extensions::Move;
use crate::run::{Journey, Run};
use crate::session::{Phase, Session};
use crate::wire::Answer;

/// What any request may carry.
#[derive(Default, Deserialize)]
pub struct Unsaved {
    cwd: Option<String>,
    sources: Option<BTreeMap<String, String>>,
}

pub fn note_drafts(session: &mut Session, Unsaved { cwd, sources }: Unsaved) {
    let Some(sources) = sources else { return };
    let folder = cwd.or_else(|| session.run.as_ref()?.launch.cwd.clone()).unwrap_or_default();
    session.drafts.note(sources, Path::new(&folder), &*session.host.files);
}

pub fn initialize(session: &mut Session, arguments: &Value) -> Answer<Capabilities> {
    if session.phase != Phase::Uninitialized {
        return Err("`initialize` may be sent only once".to_owned());
    }
    session.client = Client::new(arguments);
    session.phase = Phase::AwaitingLaunch(session.host.clock.now());
    Ok(capabilities())
}

fn capabilities() -> Capabilities {
    let filters = FILTERS.map(|filter| ExceptionBreakpointsFilter {
        filter: filter.name.to_owned(),
        label: filter.label.to_owned(),
        default: Some(filter.is_default),
        description: None,
        supports_condition: None,
        condition_description: None,
    });
    let yes = Some(true);
    Capabilities {
        exception_breakpoint_filters: Some(filters.into()),
        completion_trigger_characters: Some(vec![" ".to_owned(), "[".to_owned()]),
        supports_breakpoint_locations_request: yes,
        supports_cancel_request: yes,
        supports_completions_request: yes,
        supports_conditional_breakpoints: yes,
        supports_configuration_done_request: yes,
        supports_data_breakpoints: yes,
        supports_delayed_stack_trace_loading: yes,
        supports_disassemble_request: yes,
        supports_evaluate_for_hovers: yes,
        supports_exception_info_request: yes,
        supports_function_breakpoints: yes,
        supports_hit_conditional_breakpoints: yes,
        supports_instruction_breakpoints: yes,
        supports_log_points: yes,
        supports_restart_frame: yes,
        supports_restart_request: yes,
        supports_set_expression: yes,
        supports_set_variable: yes,
        supports_step_back: yes,
        supports_stepping_granularity: yes,
        supports_terminate_request: yes,
        ..Capabilities::default()
    }
}

pub fn launch(session: &mut Session, fields: &Value) -> Answer {
    if session.run.as_ref().is_some_and(|run| !run.has_terminated) {
        return Err("a program has already been launched: use `restart`".to_owned());
    }
    let launch = Launch::read(fields)?;
    let same_run = launch.keeping(&launch, &Launch::read(&fields["settled"])?);
    let launched = load_again(session, &launch, &same_run, None)?;
    start(session, launch, launched, None);
    Ok(())
}

/// Reads the files again, for the same round. If that fails, the old run goes on.
pub fn restart(session: &mut Session, arguments: &Value) -> Answer {
    session.run()?;
    match try_restart(session, arguments) {
        Err(problem) if session.client.mistakes_refusals => {
            let problem = without_folder(&problem, session.run()?);
            session.say(Important, &format!("Cannot restart, so the old run goes on: {problem}"));
            if session.client.awaits_stop_after_restart {
                session.follow(None);
            }
            Ok(())
        }
        answer => answer,
    }
}

fn try_restart(session: &mut Session, arguments: &Value) -> Answer {
    let old = session.run()?;
    // The specification wraps the launch fields, and some clients send them bare.
    let launch = match [&arguments["arguments"], arguments].into_iter().find(|fields| !fields["program"].is_null()) {
        Some(fields) => Launch::read(fields)?,
        None => session.drafts.add_to(old.launch.clone(), &*session.host.files),
    };
    let mut settled = if launch.is_same_match(&old.launch) { old.settled.clone() } else { Launch::default() };
    settled.task.take_if(|_| launch.task == Some(TaskChoice::Failing));
    let is_same_claim = launch.is_same_match(&old.launch) && launch.test == old.launch.test;
    let first_text = is_same_claim.then(|| old.first_text.clone());
    let launched = load_again(session, &launch, &launch.keeping(&old.launch, &settled), first_text.as_deref())?;
    session.announce_motion();
    start(session, launch, launched, first_text);
    Ok(())
}

/// In a notification or a status line, the program's folder would leave no room for the reason.
pub fn without_folder(problem: &str, run: &Run) -> String {
    let program = run.debugger.machine().program().threads[0].path.to_string_lossy();
    let folder = program.trim_end_matches(|letter| !std::path::is_separator(letter));
    // The root's name is in every path.
    if folder.len() > 1 { problem.replace(folder, "") } else { problem.to_owned() }
}

/// Those that launch this very run again.
pub fn settled_fields(session: &Session) -> Answer<Launch> {
    let Run { debugger, launch, settled, .. } = session.run()?;
    let threads = debugger.machine().program().threads.iter();
    let sources = threads.map(|thread| (thread.path.to_string_lossy().into(), thread.text.to_string()));
    Ok(Launch { sources: Some(sources.collect()), ..launch.keeping(launch, settled) })
}

/// Those that show the present moment again, with all that was set by hand or for a claim or a scan.
pub fn moment_fields(session: &Session) -> Answer<Launch> {
    let debugger = &session.run()?.debugger;
    let (stop_at_step, set) = (Some(debugger.present().step()), Some(debugger.assignments().to_vec()));
    Ok(Launch { stop_at_step, set, ..settled_fields(session)?.without_moment() })
}

/// What was settled may not suit the new code, as a seed may not suit another hill. Then it is settled anew.
pub fn load_again(
    session: &mut Session,
    launch: &Launch,
    same_run: &Launch,
    first_text: Option<&str>,
) -> Answer<Launched> {
    let launched = load(session, same_run, first_text);
    if launched.is_err() && same_run != launch { load(session, launch, first_text) } else { launched }
}

/// With the present path of each file that has moved away.
fn after_moves(launch: &Launch, moves: &[Move], files: &dyn Files) -> Launch {
    let follow = |written: &String| {
        let step = |path: PathBuf, Move { from, to }: &Move| match path.strip_prefix(from) {
            Ok(rest) => to.components().chain(rest.components()).collect(),
            Err(_) => path,
        };
        let path = launch.resolve(written, files);
        if moves.is_empty() || files.is_file(&path) {
            written.clone()
        } else {
            moves.iter().fold(path, step).to_string_lossy().into()
        }
    };
    let opponents = launch.opponents.as_ref().map(|all| all.iter().map(follow).collect());
    Launch { program: launch.program.as_ref().map(follow), opponents, ..launch.clone() }
}

fn load(session: &mut Session, launch: &Launch, first_text: Option<&str>) -> Answer<Launched> {
    let launch = &after_moves(launch, &session.moves, &*session.host.files);
    note_drafts(session, Unsaved { cwd: launch.cwd.clone(), sources: launch.sources.clone() });
    // The recorder goes on top, so that it notes the unsaved texts too.
    let (host, inputs) = (launch.host_over(&session.host), Inputs::default());
    let host = Host { files: Arc::new(Recorder::new(host.files, inputs.clone())), ..host };
    let launched = (session.launcher)(&Launch { sources: None, ..launch.clone() }, &host, first_text);
    if launched.is_err() {
        inputs.add(&session.inputs);
    }
    session.inputs = inputs;
    launched
}

fn start(session: &mut Session, launch: Launch, Launched { machine, settled }: Launched, first_text: Option<Arc<str>>) {
    tracing::info!(title = machine.program().title, "launched");
    session.say(Console, &machine.program().title);
    if let Some((_, Some(reason))) = &machine.program().opening {
        session.say(Console, reason);
    }
    session.breakpoints.are_muted = launch.no_debug == Some(true);
    session.breakpoints.resolve(&*machine);
    session.report_all();
    session.run = Some(Run {
        first_text: first_text.unwrap_or_else(|| machine.program().threads[0].text.clone()),
        debugger: Debugger::new(machine),
        launch,
        settled_before: settled.clone(),
        settled,
        earlier_futures: session.run.as_ref().map_or(0, |old| old.future() + 1),
        journey: None,
        has_terminated: false,
    });
    session.ask_for_configuration();
    session.send_view();
    enter(session);
}

pub fn configuration_done(session: &mut Session) -> Answer {
    session.ask_for_configuration();
    if std::mem::replace(&mut session.phase, Phase::Configured) != Phase::Configured {
        enter(session);
    }
    Ok(())
}

/// The run begins once it has been both launched and configured, in either order.
fn enter(session: &mut Session) {
    if let (Some(run), Phase::Configured) = (&mut session.run, session.phase) {
        run.debugger.seek(0);
        let stops = run.launch.stop_on_entry == Some(true) && !session.breakpoints.are_muted;
        run.debugger.enter(stops, &mut session.breakpoints);
        run.journey = Some(Journey::new(!session.breakpoints.catches(Reason::End), None));
    }
}

pub fn terminate(session: &mut Session) -> Answer {
    let had_terminated = session.run.take().is_some_and(|run| run.has_terminated);
    if !had_terminated && !session.client.spins_after_terminated {
        session.outbox.event("terminated", ());
    }
    Ok(())
}

pub fn disconnect(session: &mut Session) -> Answer {
    (session.run, session.is_closed) = (None, true);
    Ok(())
}
