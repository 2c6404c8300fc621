//! One function for each request.

mod breakpoints;
mod evaluation;
mod handover;
mod lifecycle;
mod motion;
mod reloading;
mod stack;
mod variables;
mod views;

use corelab_base::wording::quoted;
use corelab_debug::Goal;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::run::Run;
use crate::session::{Phase, Session};
use crate::wire::{Answer, Request, to_json};

pub fn answer(session: &mut Session, request: &Request) {
    let started = session.host.clock.now();
    session.run.iter_mut().for_each(Run::follow_round);
    let is_step = matches!(request.command.as_str(), "next" | "stepIn" | "stepOut" | "stepBack");
    if is_step || matches!(request.command.as_str(), "evaluate" | "continue" | "restart" | "launch") {
        session.long_answer.clear();
    }
    let result = session.guarded(|session| handle(session, request)).flatten();
    let (took, error) = (session.host.clock.now() - started, result.as_ref().err());
    tracing::debug!(command = ?request.command, seq = request.seq, ?took, error, "answered");
    let result = result.map_err(|problem| session.client.fit(&problem));
    session.pass_on_notices();
    let is_motion = is_step || matches!(request.command.as_str(), "continue" | "reverseContinue" | "restartFrame");
    let sets_off = is_motion && result.is_ok();
    if is_step && sets_off && session.client.wants_stop_before_response {
        session.work();
        session.outbox.respond_last(request, result);
    } else {
        session.outbox.respond(request, result);
    }
    // Such a response tells of a motion by itself.
    if sets_off && session.run.as_ref().is_some_and(|run| run.journey.is_some()) {
        session.shown.heading = None;
    }
}

fn handle(session: &mut Session, request: &Request) -> Answer<Value> {
    let arguments = &request.arguments;
    lifecycle::note_drafts(session, parse(request).unwrap_or_default());
    match request.command.as_str() {
        "initialize" => reply(lifecycle::initialize(session, arguments)),
        "disconnect" => reply(lifecycle::disconnect(session)),
        // By the time it is read, its request has been answered or dropped.
        "cancel" => reply(Ok(())),
        _ if session.phase == Phase::Uninitialized => Err("`initialize` must be the first request".to_owned()),
        "launch" => reply(lifecycle::launch(session, arguments)),
        "attach" => {
            Err("there is nothing to attach to, as the machine runs inside the adapter: use `launch`".to_owned())
        }
        "configurationDone" => reply(lifecycle::configuration_done(session)),
        "restart" => reply(lifecycle::restart(session, arguments)),
        "terminate" => reply(lifecycle::terminate(session)),

        "setBreakpoints" => reply(breakpoints::set_in_file(session, parse(request)?)),
        "setFunctionBreakpoints" => reply(breakpoints::set_on_names(session, parse(request)?)),
        "setInstructionBreakpoints" => reply(breakpoints::set_on_addresses(session, parse(request)?)),
        "setDataBreakpoints" => reply(breakpoints::set_on_data(session, parse(request)?)),
        "setExceptionBreakpoints" => reply(breakpoints::set_filters(session, parse(request)?)),
        "dataBreakpointInfo" => reply(breakpoints::data_info(session, parse(request)?)),
        "breakpointLocations" => reply(breakpoints::locations(session, parse(request)?)),

        "continue" => reply(motion::continue_to_end(session)),
        "reverseContinue" => reply(motion::resume(session, Goal::Start)),
        "next" => reply(motion::step(session, parse(request)?, |thread| Goal::Instructions { thread, count: 1 })),
        "stepIn" => reply(motion::step(session, parse(request)?, |_| Goal::Turn)),
        "stepOut" => reply(motion::step(session, parse(request)?, |thread| Goal::Process { thread })),
        "stepBack" => reply(motion::step_back(session, parse(request)?)),
        "pause" => reply(motion::pause(session)),
        "restartFrame" => reply(motion::restart_frame(session, parse(request)?)),

        "threads" => reply(stack::threads(session)),
        "stackTrace" => reply(stack::trace(session, parse(request)?)),
        "source" => reply(stack::listing_source(session, parse(request)?)),
        "exceptionInfo" => reply(stack::exception_info(session)),
        "disassemble" => reply(stack::disassemble(session, parse(request)?)),
        "scopes" => reply(variables::scopes(session, parse(request)?)),
        "variables" => reply(variables::list(session, parse(request)?)),
        "setVariable" => reply(variables::set_variable(session, parse(request)?)),
        "setExpression" => reply(variables::set_expression(session, parse(request)?)),
        "evaluate" => reply(evaluation::evaluate(session, parse(request)?)),
        "completions" => reply(evaluation::completions(session, parse(request)?)),

        "corelab/reload" => reply(reloading::on_save(session, parse(request)?)),
        "corelab/uses" => reply(reloading::uses(session, parse(request)?)),
        "corelab/launch" => reply(lifecycle::settled_fields(session)),
        "corelab/moment" => reply(lifecycle::moment_fields(session)),
        "corelab/view" => reply(views::view(session, parse(request)?)),
        "corelab/seek" => reply(motion::seek(session, parse(request)?)),
        "corelab/play" => reply(motion::play(session, parse(request)?)),
        "corelab/why" => reply(motion::why(session, parse(request)?)),
        "corelab/history" => reply(views::history(session, parse(request)?)),
        "corelab/cell" => reply(views::cell(session, parse(request)?)),
        "corelab/watch" => reply(views::watch(session, parse(request)?)),
        "corelab/inlineValues" => reply(views::inline_values(session, parse(request)?)),
        unknown => Err(format!("the request {} is not supported", quoted(unknown))),
    }
}

fn parse<T: DeserializeOwned>(request: &Request) -> Result<T, String> {
    T::deserialize(&request.arguments).map_err(|error| format!("bad arguments for `{}`: {error}", request.command))
}

fn reply(answer: Answer<impl Serialize>) -> Answer<Value> {
    answer.map(to_json)
}
