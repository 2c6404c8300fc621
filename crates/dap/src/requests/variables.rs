use corelab_base::wording::quoted;
use corelab_debug::Scope;
use dapts::{
    ScopesArguments, SetExpressionArguments, SetVariableArguments, VariablesArguments, VariablesArgumentsFilter,
};
use serde_json::json;

use super::Answer;
use super::stack::{frame_of, thread_for};
use crate::session::{Run, Session};
use crate::wire::without_nulls;

/// A scope's reference is its thread's id times this, plus its index.
const SCOPES_PER_THREAD: u32 = 100;

/// The most that one response holds, for a client that asks for a long list whole.
const MAX_PAGE: usize = 10_000;

/// Helix shows every scope whole, in one popup.
const HELIX_PAGE: usize = 8;

fn scope_of(run: &Run, reference: u32) -> Result<(usize, usize, Scope), String> {
    let index = (reference % SCOPES_PER_THREAD) as usize;
    let thread = run.thread((reference / SCOPES_PER_THREAD).into()).ok();
    let found = thread.and_then(|thread| Some((thread, index, *run.debugger.machine().scopes(thread).get(index)?)));
    found.ok_or_else(|| format!("there are no variables with the reference {reference}"))
}

/// The thread and the expression of a variable.
pub fn expression_of(run: &Run, reference: u32, name: &str) -> Result<(usize, String), String> {
    let (thread, index, _) = scope_of(run, reference)?;
    let variables = run.debugger.machine().variables(thread, index, 0..MAX_PAGE);
    let expression = variables.into_iter().find(|variable| variable.name == name).and_then(|found| found.expression);
    Ok((thread, expression.ok_or_else(|| format!("{} is not a cell or a register", quoted(name)))?))
}

pub fn scopes(session: &mut Session, arguments: ScopesArguments) -> Answer {
    let run = session.run()?;
    let (thread, _) = frame_of(run, Some(arguments.frame_id))?;
    let references = (thread as u32 + 1) * SCOPES_PER_THREAD..;
    let scopes = references.zip(run.debugger.machine().scopes(thread)).map(|(reference, scope)| {
        without_nulls(json!({
            "name": scope.name,
            "variablesReference": reference,
            "indexedVariables": scope.paged_length,
            "expensive": false,
        }))
    });
    Ok(json!({"scopes": scopes.collect::<Vec<_>>()}))
}

pub fn list(session: &mut Session, arguments: VariablesArguments) -> Answer {
    let run = session.run()?;
    let (thread, index, scope) = scope_of(run, arguments.variables_reference)?;
    let is_paged = scope.paged_length.is_some();
    let limit = match arguments.filter {
        Some(VariablesArgumentsFilter::Named) if is_paged => 0,
        Some(VariablesArgumentsFilter::Indexed) if !is_paged => 0,
        _ if is_paged && session.client.is_helix => HELIX_PAGE,
        _ => MAX_PAGE,
    };
    let start = arguments.start.unwrap_or(0) as usize;
    let count = arguments.count.filter(|count| *count > 0).map_or(limit, |count| limit.min(count as usize));
    let variables = run.debugger.machine().variables(thread, index, start..start.saturating_add(count));
    let page = variables.into_iter().skip(if is_paged { 0 } else { start }).take(count).map(|variable| {
        let read_only = variable.expression.is_none().then(|| json!({"attributes": ["readOnly"]}));
        without_nulls(json!({
            "name": variable.name,
            "value": variable.value,
            "evaluateName": variable.expression,
            "presentationHint": read_only,
            "variablesReference": 0,
        }))
    });
    Ok(json!({"variables": page.collect::<Vec<_>>()}))
}

pub fn set_variable(session: &mut Session, arguments: SetVariableArguments) -> Answer {
    let (thread, target) = expression_of(session.run()?, arguments.variables_reference, &arguments.name)?;
    assign(session, thread, &target, &arguments.value)
}

pub fn set_expression(session: &mut Session, arguments: SetExpressionArguments) -> Answer {
    let thread = thread_for(session.run()?, arguments.frame_id, &arguments.expression)?;
    assign(session, thread, &arguments.expression, &arguments.value)
}

fn assign(session: &mut Session, thread: usize, target: &str, value: &str) -> Answer {
    let (run, breakpoints) = session.run_mut()?;
    let value = run.debugger.assign(thread, target, value, breakpoints)?;
    session.report_edit();
    Ok(json!({"value": value}))
}

impl Session {
    pub(super) fn report_edit(&mut self) {
        self.send_view();
        if self.client.takes_invalidated {
            self.outbox.event("invalidated", json!({"areas": ["stacks", "variables"]}));
        }
    }
}
