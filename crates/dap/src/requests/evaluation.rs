//! Expressions, and the console.

use corelab_debug::Notice;
use corelab_debug::console::{Console, Editor, Effect, complete};
use dapts::EvaluateArgumentsContext::{Clipboard, Hover, Variables, Watch};
use dapts::*;

use super::reloading::reload;
use crate::client::Client;
use crate::session::Session;
use crate::wire::Answer;

pub fn evaluate(session: &mut Session, arguments: EvaluateArguments) -> Answer<EvaluateResponse> {
    let text = &arguments.expression;
    let thread = session.run()?.thread_for(arguments.frame_id, text)?;
    let result = match arguments.context {
        // These are evaluated again and again, so they must never be commands.
        Some(Watch | Hover | Clipboard | Variables) => {
            let (run, breakpoints) = session.run_mut()?;
            let (machine, is_hover) = (run.debugger.machine(), arguments.context == Some(Hover));
            let value = machine.evaluate(thread, text)?;
            breakpoints.caution(machine, thread, text);
            is_hover.then(|| machine.gloss(thread, text)).flatten().unwrap_or_else(|| value.to_string())
        }
        _ => run_in_console(session, thread, text)?,
    };
    Ok(EvaluateResponse { result, ..Default::default() })
}

fn run_in_console(session: &mut Session, thread: usize, line: &str) -> Result<String, String> {
    let (Client { has_one_line, takes_over_breakpoints, has_filter_boxes, .. }, before) =
        (session.client, session.clients_breakpoints());
    let texts = session.drafts.texts(session.run()?.debugger.machine().program(), &*session.host.files);
    let editor =
        Editor { texts: &texts, has_one_line, lists_all_breakpoints: takes_over_breakpoints, has_filter_boxes };
    let (run, breakpoints) = session.run_mut()?;
    let mut reply = Console { debugger: &mut run.debugger, breakpoints, thread, editor }.run(line)?;
    match reply.effect {
        // Sent as output, a note would take the value's place.
        Effect::None if has_one_line => reply.text.extend(
            breakpoints
                .take_notices()
                .iter()
                .filter_map(|notice| if let Notice::Caveat(note) = notice { Some(format!("\n{note}")) } else { None }),
        ),
        Effect::None => {}
        Effect::Moved => session.follow(None),
        Effect::Edited => session.report_edit(),
        Effect::BreakpointsChanged => session.report_breakpoints(&before),
        // A refusal would fill the line with raw JSON.
        Effect::Reload if has_one_line => reply.text = reload(session).unwrap_or_else(|problem| problem),
        Effect::Reload => reply.text = reload(session)?,
    }
    Ok(session.fit(&reply.text))
}

pub fn completions(session: &mut Session, arguments: CompletionsArguments) -> Answer<CompletionsResponse> {
    let (run, client) = (session.run()?, session.client);
    let (thread, _) = run.frame(arguments.frame_id)?;
    let line = arguments.line.map_or(0, |line| client.line_in(line).saturating_sub(1));
    let column = (arguments.column as usize).saturating_sub(client.column_out(1) as usize);
    let units: Vec<_> = arguments.text.lines().nth(line).unwrap_or_default().encode_utf16().take(column).collect();
    let typed = String::from_utf16_lossy(&units);
    let (words, stem) = complete(run.debugger.machine(), thread, &typed);
    let targets = words.into_iter().map(|completion| CompletionItem {
        label: completion.word,
        detail: completion.summary.map(str::to_owned),
        ty: Some(if completion.summary.is_some() { CompletionItemType::Keyword } else { CompletionItemType::Variable }),
        length: Some(stem.encode_utf16().count() as u64),
        selection_length: None,
        selection_start: None,
        sort_text: None,
        start: None,
        text: None,
    });
    Ok(CompletionsResponse { targets: targets.collect() })
}
