use corelab_debug::{Debugger, Launch, Reason};
use serde_json::{Value, json};

use super::{Answer, NO_BODY, capabilities};
use crate::client::Client;
use crate::session::{Journey, Phase, Run, Session};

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
    start(session, fields.clone())
}

/// Reads the files again. If that fails, the old run goes on.
pub fn restart(session: &mut Session, arguments: &Value) -> Answer {
    let old = &session.run()?.fields;
    // Helix sends the launch fields bare, and the specification wraps them.
    let fields = [&arguments["arguments"], arguments].into_iter().find(|fields| !fields["program"].is_null());
    start(session, fields.unwrap_or(old).clone())
}

fn start(session: &mut Session, fields: Value) -> Answer {
    let launch = Launch::new(fields.clone(), session.host.clone())?;
    let (stop_on_entry, no_debug) = (launch.flag("stopOnEntry")?, launch.flag("noDebug")?);
    let machine = (session.launcher)(&launch)?;
    tracing::info!(title = machine.program().title, "launched");
    session.say("console", &machine.program().title);
    session.breakpoints.are_muted = no_debug;
    session.breakpoints.resolve(&*machine);
    session.report_all();
    session.run = Some(Run {
        debugger: Debugger::new(machine),
        fields,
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
