//! What pMARS cannot take in how a file was saved.

use corelab_base::{Diagnostic, Edit, Encoding, Fix, Span};
use corelab_redcode::syntax::outline::DirectiveKind;

use crate::lints::Context;

const LONGEST_LINE: usize = 255;

pub(super) fn check(context: &Context) -> Vec<Diagnostic> {
    let mut found: Vec<Diagnostic> = whole_file(context).into_iter().collect();
    found.extend(context.assembly.expansion.facts.control_z.map(|span| {
        let warning = context.report(span, "pMARS rejects this Ctrl-Z; corelab takes it as the end of the file");
        warning.with_fix(Fix::safe("Remove it", vec![Edit::delete(span)]))
    }));
    found.extend(no_break_spaces(context));
    for line in 0..context.assembly.outline.code.end {
        found.extend(
            [long_line(context, line), cut_line(context, line), joining_comment(context, line)].into_iter().flatten(),
        );
    }
    found
}

fn whole_file(context: &Context) -> Option<Diagnostic> {
    let (assembly, outline) = (context.assembly, &context.assembly.outline);
    let has_mark = matches!(context.encoding, Encoding::Utf8WithBom | Encoding::Latin1WithBom)
        || assembly.text.starts_with('\u{feff}');
    // Below the first line, a marker discards the mark with the rest.
    let is_mark_hidden =
        outline.code.start > 1 || (outline.code.start == 1 && outline.directives(DirectiveKind::Redcode).count() > 1);
    let problem = match context.encoding {
        Encoding::Utf16 { .. } => "is saved as UTF-16, which pMARS cannot read",
        _ if outline.has_cr_line_ends => "has CR line ends, so pMARS reads only its first line",
        _ if has_mark && !is_mark_hidden => "starts with a byte order mark, which pMARS rejects",
        _ => return None,
    };
    let first = Span::new(0, assembly.text.ceil_char_boundary(1).min(outline.lines[0].span.end));
    Some(
        context
            .report(first, format!("this file {problem}"))
            .with_help("save it as UTF-8 with no byte order mark, and with LF or CRLF line ends"),
    )
}

/// One warning for them all, since a pasted text has one in every gap.
fn no_break_spaces(context: &Context) -> Option<Diagnostic> {
    let (assembly, outline) = (context.assembly, &context.assembly.outline);
    if assembly.text.is_ascii() {
        return None;
    }
    let read =
        outline.code.clone().filter(|line| assembly.expansion.facts.was_read[*line]).map(|line| &outline.lines[line]);
    let spaces = read.flat_map(|line| {
        let assert = line.directive.as_ref().filter(|directive| directive.kind == DirectiveKind::Assert);
        let end = assert.map(|assert| assert.value.end).or(line.comment.map(|comment| comment.start)).or(line.cut);
        let code = &assembly.text[line.span.start..end.unwrap_or(line.span.end)];
        let found = code
            .match_indices(['\u{a0}', '\u{feff}'])
            .map(|(at, space)| Span::new(line.span.start + at, line.span.start + at + space.len()));
        found.filter(|span| span.start > 0 || !assembly.text.starts_with('\u{feff}'))
    });
    let edits: Vec<Edit> = spaces.map(|span| Edit::replace(span, " ")).collect();
    let warning = context.report(edits.first()?.span, "this is a no-break space, which pMARS rejects");
    Some(warning.with_fix(Fix::safe("Replace them all with blanks", edits)))
}

fn long_line(context: &Context, line: usize) -> Option<Diagnostic> {
    let (text, span) = (&context.assembly.text, context.assembly.outline.lines[line].span);
    let is_latin1 = matches!(context.encoding, Encoding::Latin1 | Encoding::Latin1WithBom);
    let bytes = |part: &str| if is_latin1 { part.chars().count() } else { part.len() };
    if span.len() <= LONGEST_LINE || span.of(text).split(['\r', '\n']).all(|part| bytes(part) <= LONGEST_LINE) {
        return None;
    }
    let message =
        format!("this line is longer than {LONGEST_LINE} bytes: pMARS 0.9.5 hangs on it, and 0.9.2 splits it");
    Some(context.report(Span::new(text.floor_char_boundary(span.start + LONGEST_LINE), span.end), message))
}

fn cut_line(context: &Context, line: usize) -> Option<Diagnostic> {
    let assembly = context.assembly;
    let hidden = Span::new(assembly.outline.lines[line].cut?, assembly.outline.lines[line].span.end);
    let is_blank = hidden.of(&assembly.text).chars().all(|next| next.is_whitespace() || next.is_control());
    let what = if hidden.of(&assembly.text).starts_with('\r') { "carriage return" } else { "NUL byte" };
    let message = format!("as in pMARS, this stray {what} hides the rest of the line");
    (!is_blank && assembly.expansion.facts.was_read[line]).then(|| context.report(hidden, message))
}

fn joining_comment(context: &Context, line: usize) -> Option<Diagnostic> {
    let (assembly, outline) = (context.assembly, &context.assembly.outline);
    let end = outline.lines[line].comment.filter(|comment| comment.of(&assembly.text).ends_with('\\'))?.end;
    let is_lost_code =
        assembly.expansion.facts.was_read.get(line + 1) == Some(&true) && !outline.tokens(line + 1).is_empty();
    let warning = || {
        context
            .report(Span::new(end - 1, end), "pMARS 0.9.2 joins the next line to this comment, and so loses its code")
            .with_fix(Fix::safe("End the comment with a semicolon", vec![Edit::insert(end, " ;")]))
    };
    is_lost_code.then(warning)
}
