//! Changes that are on offer although nothing is wrong.

use std::collections::HashSet;

use corelab_base::is_blank;
use corelab_base::{Edit, Fix, Span, line_ending};

use super::outcomes::affordable_runs;
use super::{File, playing};
use crate::machine::{Registers, all_starts};
use crate::syntax::{DirectiveKind, Line};

pub fn actions(file: &File, span: Span) -> Vec<Fix> {
    let here = file.line_at(span.start).map(|(_, line)| line);
    let mut actions = playing::level_menu(file);
    actions.extend(here.and_then(|line| playing::write_briefing(file, line)));
    if file.assembly.program.is_some() && here.is_some_and(Line::has_statement) {
        actions.extend([number_lines(file), remove_numbers(file)].into_iter().flatten());
    }
    if file.assembly.tasks.is_empty() && file.assembly.has_sound_directives {
        let example = Registers::start([0, 2, 1, 4, 0]).task_line();
        let top = file.assembly.lines.first().map_or(0, |line| line.span.start);
        actions.push(Fix::suggestion("Add a task", vec![Edit::insert(top, example + line_ending(file.text()))]));
    }
    let gives_tasks = |line: &&Line| {
        line.directive.is_some_and(|found| matches!(found.kind, DirectiveKind::Task | DirectiveKind::Level))
    };
    actions.extend(here.filter(gives_tasks).and_then(|line| add_failing_task(file, line)));
    actions
}

fn number_lines(file: &File) -> Option<Fix> {
    let unnumbered =
        file.assembly.positioned_lines().filter(|(_, line)| line.has_statement() && line.numbers().next().is_none());
    let edits: Vec<Edit> =
        unnumbered.map(|(position, line)| Edit::insert(line.span.start, format!("{position:02}: "))).collect();
    (!edits.is_empty()).then(|| Fix::safe("Number the lines", edits))
}

/// Jumps by number get labels, since nothing would renumber them afterwards.
fn remove_numbers(file: &File) -> Option<Fix> {
    let (text, assembly) = (file.text(), &file.assembly);
    let length = assembly.statements.len();
    let mut labels: Vec<Option<String>> = vec![None; length + 1];
    for label in assembly.labels.iter() {
        labels[label.position].get_or_insert_with(|| label.span.of(text).to_owned());
    }
    let (mut edits, mut definitions) = (Vec::new(), Vec::new());
    for jump in assembly.jumps() {
        let Some(target) = jump.number(text).map(|target| target.min(length)) else { continue };
        let name = labels[target].get_or_insert_with(|| {
            let mut name = if target == length { "done".to_owned() } else { format!("line{target}") };
            while assembly.labels.get(&name).is_some() {
                name.push('_');
            }
            definitions.push(match assembly.statements.get(target) {
                Some(statement) => Edit::insert(statement.span.start, format!("{name}: ")),
                None => {
                    let last = assembly.lines.iter().rfind(|line| line.code.is_some()).map_or(0, |line| line.span.end);
                    Edit::insert(last, format!("{}{name}:", line_ending(text)))
                }
            });
            name
        });
        edits.push(Edit::replace(jump.span, name.as_str()));
    }
    for (line, number) in assembly.lines.iter().flat_map(|line| line.numbers().map(move |number| (line, number))) {
        let rest = &text[Line::head_with_colon(text, number.span).end..line.span.end];
        edits.push(Edit::delete(Span::new(number.span.start, line.span.end - rest.trim_start_matches(is_blank).len())));
    }
    edits.extend(definitions);
    (!edits.is_empty()).then(|| Fix::safe("Use labels instead of line numbers", edits))
}

fn add_failing_task(file: &File, after: &Line) -> Option<Fix> {
    let known: HashSet<Registers> = file.assembly.tasks.iter().map(|task| task.start).collect();
    let untried = all_starts().filter(|start| start.obstacle().is_none() && !known.contains(start));
    let (start, _) = affordable_runs(file.assembly.program.as_ref()?, untried).find(|(_, run)| !run.has_scored())?;
    let edit = Edit::insert(after.span.end, format!("{}{}", line_ending(file.text()), start.task_line()));
    Some(Fix::suggestion("Add a task that this program fails", vec![edit]))
}
