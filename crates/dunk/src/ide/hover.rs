use corelab_base::Span;
use corelab_base::wording::{clipped, markdown_block, markdown_code};
use corelab_ide::Hover;

use super::{File, outcomes, playing, topics};
use crate::briefing::TASKS_SHOWN;
use crate::levels::Level;
use crate::machine::{Opcode, Register, Role};
use crate::syntax::{Directive, DirectiveKind, Line, TaskFields, Token};

pub fn hover(file: &File, offset: usize) -> Option<Hover> {
    let (position, line) = file.line_at(offset)?;
    let (span, markdown) = match line.directive {
        Some(directive) => on_directive(file, directive, offset)?,
        None => on_code(file, position, line, offset)?,
    };
    Some(Hover { span, markdown })
}

fn on_code(file: &File, position: usize, line: &Line, offset: usize) -> Option<(Span, String)> {
    let text = file.text();
    let is_here = |token: &Token| token.span.touches(offset);
    if let Some(head) = line.heads.iter().copied().find(is_here) {
        return Some((head.span, about_line(file, position)));
    }
    let statement = file.assembly.statements.get(position).filter(|_| line.has_statement())?;
    if let Some(mnemonic) = line.mnemonic.filter(is_here) {
        let topic = topics::opcode(Opcode::named(mnemonic.text(text))?).markdown();
        let here = statement
            .instruction
            .map(|instruction| format!("`{position:02}: {instruction}`\n\n{}.\n\n", instruction.describe()));
        return Some((mnemonic.span, here.unwrap_or_default() + &topic));
    }
    let (role, token) = statement.operands.iter().copied().find(|(_, token)| is_here(token))?;
    let markdown = match Register::named(token.text(text)) {
        Some(register) => topics::register(register).markdown(),
        None if role == Role::Line => {
            let label = || file.assembly.labels.get(token.text(text)).map(|label| label.position);
            about_line(file, token.number(text).or_else(label)?)
        }
        None => format!("{} is {}.", role.name(), role.meaning()),
    };
    Some((token.span, markdown))
}

fn about_line(file: &File, position: usize) -> String {
    match file.assembly.statements.get(position) {
        Some(statement) => {
            let code = markdown_code(&clipped(statement.span.of(file.text()), 80));
            format!("Instruction {position:02}, on line {}: {code}", statement.line)
        }
        None => format!("There is no instruction {position:02}, so the program ends there."),
    }
}

fn on_directive(file: &File, directive: Directive, offset: usize) -> Option<(Span, String)> {
    let topic = topics::directive(directive.kind).markdown();
    let tasks = file.tasks_of(directive.span());
    let particulars = match (directive.kind, &file.assembly.level) {
        (_, _) if tasks.is_empty() => None,
        (DirectiveKind::Level, Some(level)) => Some(about_level(file, level, tasks)),
        _ => Some(about_task(file, tasks.start)),
    };
    if directive.keyword.touches(offset) {
        return Some((
            directive.keyword,
            [Some(topic), particulars].into_iter().flatten().collect::<Vec<_>>().join("\n\n"),
        ));
    }
    let fields = TaskFields::read(file.text(), directive.value).fields;
    let name = fields.iter().map(|(name, _)| name.span).find(|name| name.touches(offset));
    if let Some((name, register)) = name.and_then(|name| Some((name, Register::named(name.of(file.text()))?))) {
        return Some((
            name,
            format!("{}\n\n{}", topics::register(register).markdown(), particulars.unwrap_or_default()),
        ));
    }
    directive.value.touches(offset).then(|| (directive.value, particulars.unwrap_or(topic)))
}

fn about_task(file: &File, index: usize) -> String {
    let start = markdown_block("text", &file.assembly.tasks[index].start.drawing());
    let end = file.run_of(index).map(|run| {
        format!("\n\nOutcome: {}.\n\n{}", file.assembly.summary_of(run), markdown_block("text", &run.drawing()))
    });
    format!("Task {} starts like this. The star is the ball.\n\n{start}{}", index + 1, end.unwrap_or_default())
}

fn about_level(file: &File, level: &Level, tasks: std::ops::Range<usize>) -> String {
    let outcome = |index: usize| {
        Some(format!("\n- Task {} {}", index + 1, outcomes::in_short(&file.assembly, file.run_of(index)?)))
    };
    // An empty program misses everywhere, which tells a player who is reading the goal nothing.
    let played = tasks.clone().take(TASKS_SHOWN).filter(|_| !file.assembly.statements.is_empty());
    let outcomes: String = played.filter_map(outcome).collect();
    format!("{}\n{outcomes}", playing::about_level(level, tasks.start + 1)).trim_end().to_owned()
}
