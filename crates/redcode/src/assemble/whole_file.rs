//! The errors that no single line is the cause of.

use corelab_source::{Diagnostic, Edit, Fix, Span, wording};

use super::{Assembly, Rejection};
use crate::expand::symbols::Meaning;

pub(super) fn errors(assembly: &Assembly, rejections: &[Rejection]) -> Vec<Diagnostic> {
    if let Err(error) = assembly.hill().settings.validate(1) {
        return vec![Diagnostic::error("bad-option", Span::at(0), error.to_string())];
    }
    let mut errors = failed_asserts(assembly, rejections);
    // Where an assert fails, the hill is the wrong one, and so is its length limit.
    errors.extend(too_long(assembly).filter(|_| errors.is_empty()));
    errors.extend(unknown_defines(assembly));
    errors.extend(mail_quoting(assembly));
    errors
}

fn failed_asserts(assembly: &Assembly, rejections: &[Rejection]) -> Vec<Diagnostic> {
    let help = match rejections.iter().find_map(|rejection| Some((rejection.hill, rejection.excess?))) {
        Some((hill, excess)) => Some(format!(
            "it holds on hill {}, but there the code is {} too long",
            hill.name,
            wording::counted(excess, "instruction")
        )),
        None if rejections.iter().any(|rejection| !rejection.is_tag) => {
            Some("the asserts hold on no known hill; flags such as --core-size describe another".to_owned())
        }
        None => None,
    };
    let mut failed: Vec<_> = assembly.expansion.failed_asserts.iter().collect();
    failed.sort_by_key(|assert| assert.span);
    failed.dedup_by_key(|assert| assert.span);
    let error = |assert: &crate::expand::FailedAssert| {
        let (hill, reading) = (assembly.hill().name, wording::quoted(&assert.reading));
        let message = format!("this assert is false on hill {hill}, where it reads {reading}");
        let mut error = Diagnostic::error("assert-failed", assert.span, message);
        error.help.clone_from(&help);
        error
    };
    failed.into_iter().map(error).collect()
}

fn too_long(assembly: &Assembly) -> Option<Diagnostic> {
    let (hill, length) = (assembly.hill(), assembly.expansion.length);
    let limit = hill.settings.max_length as usize;
    let span = assembly.span_of(limit).filter(|_| !assembly.expansion.gave_up())?;
    let excess = wording::counted(length - limit, "instruction");
    let message = format!("the warrior is {excess} too long: it has {length}, and hill {} allows {limit}", hill.name);
    Some(Diagnostic::error("too-long", span, message))
}

fn unknown_defines(assembly: &Assembly) -> Vec<Diagnostic> {
    let expansion = &assembly.expansion;
    let equs = || {
        let equs = expansion.symbols.all().filter(|(_, definition)| matches!(definition.meaning, Meaning::Equ(_)));
        equs.map(|(_, definition)| expansion.names.text(definition.name))
    };
    let unknown = assembly.options.defines.iter().filter(|(name, _)| equs().all(|equ| equ != name));
    let error = |(name, _): &(String, String)| {
        let message = format!("there is no EQU {} to override", wording::quoted(name));
        let mut error = Diagnostic::error("bad-option", Span::at(0), message);
        error.help = wording::nearest(name, equs()).map(|near| format!("did you mean `{near}`?"));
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
    Some(error.with_fix(Fix::safe("Remove the quoting", edits)))
}
