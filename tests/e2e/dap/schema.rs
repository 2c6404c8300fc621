//! Every message against the types that dapts generates from the protocol's schema.

use serde::de::DeserializeOwned;
use serde_json::Value;

fn fits<T: DeserializeOwned>(message: &Value) {
    if let Err(error) = T::deserialize(&message["body"]) {
        panic!("{error} in {message}");
    }
}

pub fn check(message: &Value) {
    use dapts::*;
    let name = message["event"].as_str().or(message["command"].as_str().filter(|_| message["success"] == true));
    let check = match name.unwrap_or_default() {
        "initialize" => fits::<Capabilities>,
        "setBreakpoints" | "setFunctionBreakpoints" | "setInstructionBreakpoints" | "setDataBreakpoints" => {
            fits::<SetBreakpointsResponse>
        }
        "setExceptionBreakpoints" => fits::<SetExceptionBreakpointsResponse>,
        "dataBreakpointInfo" => fits::<DataBreakpointInfoResponse>,
        "breakpointLocations" => fits::<BreakpointLocationsResponse>,
        "continue" => fits::<ContinueResponse>,
        "threads" => fits::<ThreadsResponse>,
        "stackTrace" => fits::<StackTraceResponse>,
        "source" => fits::<SourceResponse>,
        "exceptionInfo" => fits::<ExceptionInfoResponse>,
        "disassemble" => fits::<DisassembleResponse>,
        "scopes" => fits::<ScopesResponse>,
        "variables" => fits::<VariablesResponse>,
        "setVariable" => fits::<SetVariableResponse>,
        "setExpression" => fits::<SetExpressionResponse>,
        "evaluate" => fits::<EvaluateResponse>,
        "completions" => fits::<CompletionsResponse>,
        "stopped" => fits::<StoppedEvent>,
        "continued" => fits::<ContinuedEvent>,
        "output" => fits::<OutputEvent>,
        "breakpoint" => fits::<BreakpointEvent>,
        "invalidated" => fits::<InvalidatedEvent>,
        "exited" => fits::<ExitedEvent>,
        _ => return,
    };
    check(message);
}
