use corelab_base::{Diagnostic, Edit, Fix, Severity, line_ending};
use corelab_mars::Opcode;

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "starts-on-dat",
        summary: "the first instruction to run is a DAT",
        why: "Running a DAT kills a process, so the warrior dies on its first turn. A warrior starts at its first \
              instruction, whatever its labels are called. Write `org LABEL` to start somewhere else.",
        before: "bomb dat #0, #0\nstart jmp start",
        after: "org start\nbomb dat #0, #0\nstart jmp start",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    entry_point(context).into_iter().collect()
}

fn entry_point(context: &Context) -> Option<Diagnostic> {
    let assembly = context.assembly;
    let warrior = assembly.warrior()?;
    let is_dat = |index: usize| warrior.code.get(index).map(|instruction| instruction.opcode == Opcode::Dat);
    let span = assembly.span_of(warrior.start as usize).filter(|_| is_dat(warrior.start as usize) == Some(true))?;
    let warning = context
        .report(span, "the warrior starts on this DAT, so it dies at once")
        .with_help("write `org LABEL` to start at another line");
    let live_labels = assembly.labels().filter(|(_, index)| is_dat(*index) == Some(false));
    let likeliest = live_labels.min_by_key(|(name, _)| !name.eq_ignore_ascii_case("start"));
    let (Some((label, _)), None) = (likeliest, assembly.image.start_statement) else { return Some(warning) };
    let first_line = assembly.outline.code.clone().find(|line| !assembly.outline.tokens(*line).is_empty())?;
    let line = format!("        org     {label}{}", line_ending(&assembly.text));
    let edit = Edit::insert(assembly.outline.lines[first_line].span.start, line);
    Some(warning.with_fix(Fix::suggestion(format!("Start at `{label}`"), vec![edit])))
}
