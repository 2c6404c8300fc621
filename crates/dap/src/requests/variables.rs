use corelab_base::wording::quoted;
use corelab_debug::Scope;
use dapts::*;

use crate::run::Run;
use crate::session::Session;
use crate::wire::Answer;

/// A scope's reference is its thread's id times this, plus its index.
const SCOPES_PER_THREAD: u32 = 100;

/// That of the scope whose variables are the lines of [`Session::long_answer`].
const LONG_ANSWER: u32 = 1;

/// The most that one response holds, for a client that asks for a long list whole.
const MAX_PAGE: usize = 10_000;

/// For a client that shows every scope whole, in one popup.
const POPUP_PAGE: usize = 8;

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

pub fn scopes(session: &mut Session, arguments: ScopesArguments) -> Answer<ScopesResponse> {
    let run = session.run()?;
    let (thread, _) = run.frame(Some(arguments.frame_id))?;
    let references = (thread as u32 + 1) * SCOPES_PER_THREAD..;
    let answer =
        (!session.long_answer.is_empty()).then_some((LONG_ANSWER, Scope { name: "Answer", paged_length: None }));
    let scopes =
        answer.into_iter().chain(references.zip(run.debugger.machine().scopes(thread))).map(|(reference, scope)| {
            dapts::Scope {
                name: scope.name.to_owned(),
                variables_reference: reference,
                indexed_variables: scope.paged_length.map(|length| length as u32),
                expensive: false,
                column: None,
                end_column: None,
                end_line: None,
                line: None,
                named_variables: None,
                presentation_hint: None,
                source: None,
            }
        });
    Ok(ScopesResponse { scopes: scopes.collect() })
}

pub fn list(session: &mut Session, arguments: VariablesArguments) -> Answer<VariablesResponse> {
    let page = match arguments.variables_reference {
        LONG_ANSWER => {
            let lines = session.long_answer.iter().flat_map(|answer| answer.lines());
            lines.map(|line| corelab_debug::Variable::new("", line)).collect()
        }
        _ => page(session, &arguments)?,
    };
    Ok(VariablesResponse { variables: page.into_iter().map(describe).collect() })
}

fn page(session: &Session, arguments: &VariablesArguments) -> Answer<Vec<corelab_debug::Variable>> {
    let run = session.run()?;
    let (thread, index, scope) = scope_of(run, arguments.variables_reference)?;
    let is_paged = scope.paged_length.is_some();
    let limit = match arguments.filter {
        Some(VariablesArgumentsFilter::Named) if is_paged => 0,
        Some(VariablesArgumentsFilter::Indexed) if !is_paged => 0,
        _ if is_paged && session.client.has_no_panes => POPUP_PAGE,
        _ => MAX_PAGE,
    };
    let start = arguments.start.unwrap_or(0) as usize;
    let count = arguments.count.filter(|count| *count > 0).map_or(limit, |count| limit.min(count as usize));
    let variables = run.debugger.machine().variables(thread, index, start..start.saturating_add(count));
    Ok(variables.into_iter().skip(if is_paged { 0 } else { start }).take(count).collect())
}

fn describe(variable: corelab_debug::Variable) -> Variable {
    let attributes = Some(vec![VariablePresentationHintAttributes::ReadOnly]);
    let read_only = VariablePresentationHint { attributes, kind: None, lazy: None, visibility: None };
    Variable {
        name: variable.name,
        value: variable.value,
        presentation_hint: variable.expression.is_none().then_some(read_only),
        evaluate_name: variable.expression,
        variables_reference: 0,
        declaration_location_reference: None,
        indexed_variables: None,
        memory_reference: None,
        named_variables: None,
        ty: None,
        value_location_reference: None,
    }
}

pub fn set_variable(session: &mut Session, arguments: SetVariableArguments) -> Answer<SetVariableResponse> {
    let (thread, target) = expression_of(session.run()?, arguments.variables_reference, &arguments.name)?;
    Ok(SetVariableResponse { value: assign(session, thread, &target, &arguments.value)?, ..Default::default() })
}

pub fn set_expression(session: &mut Session, arguments: SetExpressionArguments) -> Answer<SetExpressionResponse> {
    let thread = session.run()?.thread_for(arguments.frame_id, &arguments.expression)?;
    let value = assign(session, thread, &arguments.expression, &arguments.value)?;
    Ok(SetExpressionResponse { value, ..Default::default() })
}

fn assign(session: &mut Session, thread: usize, target: &str, value: &str) -> Answer<String> {
    let (run, breakpoints) = session.run_mut()?;
    let value = run.debugger.assign(thread, target, value, breakpoints)?;
    session.report_edit();
    Ok(value)
}
