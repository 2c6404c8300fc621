//! One function for each request.

mod breakpoints;
mod evaluation;
mod lifecycle;
mod motion;
mod stack;
mod variables;
mod views;

use corelab_base::wording::quoted;
use corelab_debug::{FILTERS, Goal};
use dapts::{Capabilities, ExceptionBreakpointsFilter};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::session::{Phase, Session};
use crate::wire::Request;

/// A response's body, which is left out when null, or why the request failed.
type Answer = Result<Value, String>;

const NO_BODY: Answer = Ok(Value::Null);

pub fn handle(session: &mut Session, request: &Request) -> Answer {
    let arguments = &request.arguments;
    session.note_drafts(arguments);
    match request.command.as_str() {
        "initialize" => lifecycle::initialize(session, arguments),
        "disconnect" => lifecycle::disconnect(session),
        // By the time it is read, its request has been answered or dropped.
        "cancel" => NO_BODY,
        _ if session.phase == Phase::Uninitialized => Err("`initialize` must be the first request".to_owned()),
        "launch" => lifecycle::launch(session, arguments),
        "attach" => {
            Err("there is nothing to attach to, as the machine runs inside the adapter: use `launch`".to_owned())
        }
        "configurationDone" => lifecycle::configuration_done(session),
        "restart" => lifecycle::restart(session, arguments),
        "terminate" => lifecycle::terminate(session),

        "setBreakpoints" => breakpoints::set_in_file(session, parse(request)?),
        "setFunctionBreakpoints" => breakpoints::set_on_names(session, parse(request)?),
        "setInstructionBreakpoints" => breakpoints::set_on_addresses(session, parse(request)?),
        "setDataBreakpoints" => breakpoints::set_on_data(session, parse(request)?),
        "setExceptionBreakpoints" => breakpoints::set_filters(session, parse(request)?),
        "dataBreakpointInfo" => breakpoints::data_info(session, parse(request)?),
        "breakpointLocations" => breakpoints::locations(session, parse(request)?),

        "continue" => motion::continue_to_end(session),
        "reverseContinue" => motion::resume(session, Goal::Start),
        "next" => motion::step(session, parse(request)?, |thread| Goal::Instructions { thread, count: 1 }),
        "stepIn" => motion::step(session, parse(request)?, |_| Goal::Turn),
        "stepOut" => motion::step(session, parse(request)?, |thread| Goal::Process { thread }),
        "stepBack" => motion::step_back(session, parse(request)?),
        "pause" => motion::pause(session),
        "restartFrame" => motion::restart_frame(session, parse(request)?),

        "threads" => stack::threads(session),
        "stackTrace" => stack::trace(session, parse(request)?),
        "source" => stack::listing_source(session, arguments),
        "exceptionInfo" => stack::exception_info(session),
        "disassemble" => stack::disassemble(session, parse(request)?),
        "scopes" => variables::scopes(session, parse(request)?),
        "variables" => variables::list(session, parse(request)?),
        "setVariable" => variables::set_variable(session, parse(request)?),
        "setExpression" => variables::set_expression(session, parse(request)?),
        "evaluate" => evaluation::evaluate(session, parse(request)?),
        "completions" => evaluation::completions(session, parse(request)?),

        "corelab/reload" => lifecycle::reload_on_save(session, request.arguments["keepFocus"] == true),
        "corelab/launch" => lifecycle::settled_fields(session),
        "corelab/moment" => lifecycle::moment_fields(session),
        "corelab/view" => views::view(session, parse(request)?),
        "corelab/seek" => motion::seek(session, parse(request)?),
        "corelab/play" => motion::play(session, parse(request)?),
        "corelab/why" => motion::why(session, parse(request)?),
        "corelab/history" => views::history(session, parse(request)?),
        "corelab/cell" => views::cell(session, parse(request)?),
        "corelab/watch" => views::watch(session, parse(request)?),
        "corelab/inlineValues" => views::inline_values(session, parse(request)?),
        unknown => Err(format!("the request {} is not supported", quoted(unknown))),
    }
}

fn parse<T: DeserializeOwned>(request: &Request) -> Result<T, String> {
    T::deserialize(&request.arguments).map_err(|error| format!("bad arguments for `{}`: {error}", request.command))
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
