//! The errors that no single line is the cause of.

use corelab_base::{Diagnostic, Edit, Fix, Order, Span, wording};

use super::{Assembly, Rejection, mend_asserts};
use crate::Hill;

pub(super) fn errors(assembly: &Assembly, rejections: &[Rejection]) -> Vec<Diagnostic> {
    if let Err(error) = assembly.hill().settings.validate(1) {
        return vec![Diagnostic::error("bad-option", Span::at(0), error.to_string())];
    }
    let mut errors = length_or_asserts(assembly, rejections);
    errors.extend(unknown_defines(assembly));
    errors.extend(mail_quoting(assembly));
    errors
}

fn length_or_asserts(assembly: &Assembly, rejections: &[Rejection]) -> Vec<Diagnostic> {
    let hill = assembly.hill();
    if assembly.expansion.failed_asserts.is_empty() {
        let excess = assembly.expansion.length.saturating_sub(hill.settings.max_length as usize);
        return too_long(assembly, hill, excess).into_iter().collect();
    }
    // If the asserts hold on a hill that was passed over for its length limit, that limit is the news.
    let too_small = rejections.iter().filter_map(|rejection| Some((rejection, rejection.excess?)));
    let meant = too_small.min_by_key(|(_, excess)| *excess);
    match meant.and_then(|(rejection, excess)| too_long(assembly, rejection.hill, excess)) {
        Some(error) => vec![error],
        None => failed_asserts(assembly, meant.is_none() && rejections.iter().any(|rejection| !rejection.is_tag)),
    }
}

fn failed_asserts(assembly: &Assembly, fail_everywhere: bool) -> Vec<Diagnostic> {
    let help = fail_everywhere
        .then(|| "no known hill meets this warrior's `;assert` lines; correct them, or set your own rules with flags such as --core-size".to_owned());
    let mut failed: Vec<_> = assembly.expansion.failed_asserts.iter().collect();
    failed.order_by_key(|assert| assert.span);
    failed.dedup_by_key(|assert| assert.span);
    let error = |assert: &crate::expand::FailedAssert| {
        let (hill, reading) = (assembly.hill().name, wording::quoted(&assert.reading));
        let message = format!("this assert is false on hill {hill}, where it works out as {reading}");
        let mut error = Diagnostic::error("assert-failed", assert.span, message);
        error.help.clone_from(&help);
        error.with_fix(mend_asserts(assembly, assembly.hill(), &[assert.span]))
    };
    failed.into_iter().map(error).collect()
}

fn too_long(assembly: &Assembly, hill: Hill, excess: usize) -> Option<Diagnostic> {
    let limit = hill.settings.max_length as usize;
    let span = assembly.span_of(limit).filter(|_| !assembly.expansion.gave_up())?;
    let [length, limit] = [limit + excess, limit].map(wording::grouped);
    let excess = wording::counted(excess, "instruction");
    let message = format!("the warrior is {excess} too long: it has {length}, and hill {} allows {limit}", hill.name);
    Some(Diagnostic::error("too-long", span, message))
}

fn unknown_defines(assembly: &Assembly) -> Vec<Diagnostic> {
    let unknown = assembly.options.defines.iter().filter(|(name, _)| assembly.equs().all(|equ| equ != name));
    let error = |(name, _): &(String, String)| {
        let message = format!("there is no EQU {} to override", wording::quoted(name));
        let mut error = Diagnostic::error("bad-option", Span::at(0), message);
        error.help = wording::nearest(name, assembly.equs()).map(|near| format!("did you mean `{near}`?"));
        error
    };
    unknown.map(error).collect()
}

fn mail_quoting(assembly: &Assembly) -> Option<Diagnostic> {
    let (outline, text) = (&assembly.outline, &assembly.text);
    let quotes = |line: usize| {
        let last = outline.tokens(line).iter().take_while(|token| token.is('>')).last()?.span.end;
        Some(Span::new(outline.lines[line].span.start, last + usize::from(text[last..].starts_with(' '))))
    };
    let first = assembly.expansion.facts.first_quoted_line?;
    let edits = (first..outline.code.end).filter_map(quotes).map(Edit::delete).collect();
    let span = outline.tokens(first).first()?.span;
    let error = Diagnostic::error("pasted-text", span, "these lines start with the `>` of a quoted mail");
    // Beside code that is not quoted, the quoted lines may be no part of the warrior.
    let is_all_quoted = assembly.expansion.statements.iter().all(|statement| quotes(statement.line).is_some());
    let fix = if is_all_quoted { Fix::safe } else { Fix::suggestion };
    Some(error.with_fix(fix("Remove the quoting", edits)))
}
