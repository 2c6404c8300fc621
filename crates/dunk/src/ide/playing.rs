//! Starting a level, in any editor.

use corelab_base::wording::{clipped, markdown_block, markdown_text};
use corelab_base::{Diagnostic, Edit, Fix, Span, line_ending};

use super::File;
use crate::briefing::OPENING;
use crate::levels::{self, Level};
use crate::syntax::{DirectiveKind, Line};

/// Its goal and its courts, with the tasks numbered from `first`.
pub fn about_level(level: &Level, first: usize) -> String {
    let title = format!("**{}** ({})", markdown_text(&clipped(&level.name, 80)), level.facts());
    let (description, courts) = (markdown_text(&clipped(&level.description, 1000)), level.courts(first));
    let parts = [title, description, markdown_block("text", &courts), "The star is the ball.".to_owned()];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// In an empty file, the list of actions is a menu of the levels.
pub fn level_menu(file: &File) -> Vec<Fix> {
    let text = file.text();
    let play = |level: Level| {
        let edit = Edit::replace(Span::new(0, text.len()), level.starter().replace('\n', line_ending(text)));
        Fix::suggestion(format!("Play {}", level.title()), vec![edit])
    };
    if text.trim().is_empty() { levels::bundled().map(play).collect() } else { Vec::new() }
}

pub fn write_briefing(file: &File, line: &Line) -> Option<Fix> {
    let directive = line.directive.filter(|found| found.kind == DirectiveKind::Level)?;
    let tasks = Some(file.tasks_of(directive.span())).filter(|tasks| !tasks.is_empty())?;
    let (briefing, ending) = (file.assembly.level.as_ref()?.briefing(tasks.start + 1), line_ending(file.text()));
    let edit = Edit::insert(line.span.end, format!("{ending}{}", briefing.join(ending)));
    (!file.text().contains(&briefing[0]) && old_briefing(file).is_none())
        .then(|| Fix::suggestion("Write out the level's goal and court", vec![edit]))
}

/// A goal and court that were written out for another level than the file now plays.
pub fn old_briefing(file: &File) -> Option<Diagnostic> {
    let (text, assembly) = (file.text(), &file.assembly);
    let directive =
        assembly.lines.iter().filter_map(|line| line.directive).find(|found| found.kind == DirectiveKind::Level)?;
    let briefing = assembly.level.as_ref()?.briefing(file.tasks_of(directive.span()).start + 1);
    let said = |line: &Line| {
        line.comment
            .filter(|_| line.code.is_none())
            .and_then(|comment| comment.of(text).strip_prefix(";;"))
            .map(str::trim_start)
    };
    let from_opening =
        assembly.lines.iter().skip_while(|line| !said(line).is_some_and(|said| said.starts_with(OPENING)));
    let block: Vec<&Line> = from_opening.take_while(|line| said(line).is_some()).collect();
    let last_court = block
        .iter()
        .rfind(|line| said(line).is_some_and(|said| said.starts_with("task ") || said.starts_with("and ")))?;
    let opening = block[0].comment.filter(|comment| comment.of(text) != briefing[0])?;
    let edit = Edit::replace(opening.join(last_court.span), briefing.join(line_ending(text)));
    let warning = Diagnostic::warning("old-briefing", opening, "this goal and court are not those of the file's level");
    Some(warning.with_fix(Fix::suggestion("Write out the level's goal and court anew", vec![edit])))
}
