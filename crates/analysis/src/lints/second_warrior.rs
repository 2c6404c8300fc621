use corelab_base::{Diagnostic, Edit, Fix, Severity};
use corelab_redcode::syntax::listing::ProgramLine;
use corelab_redcode::syntax::outline::{DirectiveKind, starts_instruction};
use corelab_redcode::syntax::token::Keyword;

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "second-warrior",
        summary: "a second `;redcode` line hides the code below it",
        why: "A file holds one warrior. pMARS stops reading at the second `;redcode` line and says nothing, whether \
              or not an END came before it. In a listing, a second `Program` line ends the warrior in the same way.",
        before: ";redcode\nspl 1\n;redcode\njmp 0",
        after: ";redcode\nspl 1\njmp 0",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let (assembly, outline) = (context.assembly, &context.assembly.outline);
    let hidden = outline.code.end..outline.lines.len();
    if !hidden.clone().any(|line| starts_instruction(outline.tokens(line))) {
        return Vec::new();
    }
    let second = hidden.map(|line| &outline.lines[line]).find_map(|line| {
        match line.directive.as_ref().filter(|directive| directive.kind == DirectiveKind::Redcode) {
            Some(marker) => Some((marker.keyword.join(marker.value), true)),
            None => Some((ProgramLine::parse(&assembly.text, line.span)?.span, false)),
        }
    });
    let Some((span, is_marker)) = second else { return Vec::new() };
    let has_ended = assembly.expansion.statements.last().is_some_and(|last| last.keyword == Keyword::End);
    vec![if has_ended || outline.program_line.is_some() || !is_marker {
        context
            .report(span, "a second warrior starts here, but only the first one in a file is assembled")
            .with_help("put each warrior in a file of its own")
    } else {
        context
            .report(span, "this second `;redcode` line ends the warrior, so the code below it is not assembled")
            .with_help("remove this line, or move the code below it to a file of its own if it is another warrior")
            .with_fix(Fix::suggestion("Make it an ordinary comment", vec![Edit::insert(span.start + 1, " ")]))
    }]
}
