//! What would get a warrior refused by a public hill, or changed there. It is asked for, and so is not among the lints
//! that always run. A hill reads neither `;allow` nor `corelab.toml`, so those silence nothing here.

use corelab_base::{Diagnostic, Encoding, Severity, Span, wording};
use corelab_redcode::expand::Role;
use corelab_redcode::syntax::outline::DirectiveKind;
use corelab_redcode::syntax::token::Keyword;
use corelab_redcode::{Assembly, Hill, Options, assemble};

const CODE: &str = "mail";
/// The lints that are errors on a hill.
const FATAL: &[&str] = &["hill-mismatch", "illegal-on-hill", "no-instructions", "portability"];
/// The lints for which pMARS has a warning, and how many of those make it give up.
const PMARS_WARNS: &[&str] =
    &["duplicate-label", "ignored-assert", "nameless-equ", "start-outside-code", "unclosed-for"];
const PMARS_GIVES_UP: usize = 9;

pub fn refusals(text: &str, encoding: Encoding, options: &Options) -> Vec<Diagnostic> {
    let assembly = &assemble(text, options);
    // What is too large or binary has its error already.
    if assembly.text.len() < text.len() {
        return Vec::new();
    }
    let mut found = super::run(assembly, encoding);
    let last_straw = found.iter().filter(|each| PMARS_WARNS.contains(&each.code)).nth(PMARS_GIVES_UP - 1);
    let given_up = last_straw.map(|last| {
        Diagnostic::error(
            CODE,
            last.span,
            format!("pMARS gives up after {PMARS_GIVES_UP} warnings, and this file has so many"),
        )
    });
    // `PIN 0` is a risk that `portability` warns of, but pMARS reads it as corelab does.
    let is_pin_0 = |each: &Diagnostic| each.code == "portability" && each.span.of(text).eq_ignore_ascii_case("pin");
    found.retain(|each| FATAL.contains(&each.code) && !is_pin_0(each));
    found.iter_mut().for_each(|each| each.severity = Severity::Error);
    found.extend(given_up.into_iter().chain(tag(assembly)).chain(header(assembly)));
    for mut repeated in [asserts_on_rounds(assembly), beyond_pmars(assembly)] {
        repeated.sort_by_key(|each| each.span);
        repeated.dedup_by_key(|each| each.span);
        found.append(&mut repeated);
    }
    found
}

/// The `;redcode` line, or else the first.
fn top(assembly: &Assembly) -> Span {
    assembly.outline.marker(&assembly.text).unwrap_or(assembly.outline.lines[0].span)
}

fn tag(assembly: &Assembly) -> Option<Diagnostic> {
    let (text, hill) = (&assembly.text, assembly.hill().name);
    let report = |severity, message: String| Some(Diagnostic::new(severity, CODE, top(assembly), message));
    let advise =
        |found: Option<Diagnostic>| Some(found?.with_help(format!("start the warrior with `;redcode-{hill}`")));
    if assembly.outline.marker(text).is_none() {
        return advise(report(
            Severity::Error,
            "there is no `;redcode` line, by which a hill finds the warrior in a mail".into(),
        ));
    }
    let Some(tag) = assembly.outline.tag(text).map(|tag| tag.of(text)).filter(|tag| !tag.is_empty()) else {
        let message = "this line names no hill, so koth.org takes the warrior for its ICWS'88 hill";
        return match assemble(text, &Options::on(Hill::named("88")?)).warrior() {
            Some(_) if hill == "88" => None,
            Some(_) if assembly.options.hill.is_none() => report(Severity::Hint, message.into()),
            Some(_) => advise(report(Severity::Error, format!("{message}, not for {hill}"))),
            None => advise(report(Severity::Error, format!("{message}, where it does not assemble"))),
        };
    };
    match Hill::named(tag).filter(|named| !Hill::LESSONS.contains(named)) {
        None => report(Severity::Warning, format!("corelab knows no public hill {}", wording::quoted(tag))),
        Some(named) if named.name != hill && assembly.options.hill.is_some() => advise(report(
            Severity::Error,
            format!("this line sends the warrior to hill {}, not to {hill}", named.name),
        )),
        Some(_) => None,
    }
}

fn header(assembly: &Assembly) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let mut lacks = |severity, message: &str, help: String| {
        found.push(Diagnostic::new(severity, CODE, top(assembly), message).with_help(help));
    };
    if assembly.given_name().is_none() {
        lacks(Severity::Error, "the warrior has no name to list on the hill", "add a line `;name NAME`".into());
    }
    if assembly.outline.last_value(DirectiveKind::Author).is_none() {
        lacks(
            Severity::Warning,
            "the warrior has no author, so it is listed as Anonymous",
            "add a line `;author NAME`".into(),
        );
    }
    let has_assert = assembly.expansion.evaluations.iter().any(|evaluation| evaluation.role == Role::Assert);
    if !has_assert && assembly.warrior().is_some() {
        let help = format!("add a line `;assert CORESIZE=={}` below the `;redcode` line", assembly.core_size());
        lacks(Severity::Error, "no `;assert` that pMARS can evaluate says which rules the warrior is for", help);
    }
    found
}

fn asserts_on_rounds(assembly: &Assembly) -> Vec<Diagnostic> {
    let asserts = assembly.expansion.evaluations.iter().filter(|evaluation| evaluation.role == Role::Assert);
    let uses = asserts.flat_map(|assert| &assert.tokens).filter(|token| token.span.of(&assembly.text) == "ROUNDS");
    let message =
        "a hill may first assemble the warrior with other rounds than it plays, and refuse it for this assert";
    let error = |span| Diagnostic::error(CODE, span, message).with_help("take ROUNDS out of the assert");
    uses.map(|token| error(assembly.expansion.trace.site(token))).collect()
}

/// Faults of pMARS that corelab does not copy, and that are too rare for a lint.
fn beyond_pmars(assembly: &Assembly) -> Vec<Diagnostic> {
    /// pMARS reduces a value by subtracting the core size, again and again.
    const MOST_SUBTRACTIONS: u64 = 1_000_000_000;
    let (outline, expansion) = (&assembly.outline, &assembly.expansion);
    let is_in_equ = |span: Span| {
        outline.tokens(outline.line_at(span.start)).iter().any(|token| token.keyword() == Some(Keyword::Equ))
    };
    let loops = expansion.facts.loops.iter().filter_map(|(span, each)| match each.count {
        65_536.. => Some((*span, "pMARS takes the count of a FOR modulo 65,536")),
        _ if is_in_equ(*span) && !each.rof.is_some_and(is_in_equ) => {
            Some((*span, "pMARS makes nothing of an EQU that holds a FOR and no ROF"))
        }
        _ => None,
    });
    let operands = assembly.image.encoded.iter().flat_map(|encoded| &encoded.operands);
    let huge = operands.filter_map(|operand| {
        let evaluation = &expansion.evaluations[operand.evaluation?];
        let is_huge = evaluation.value.unsigned_abs() / u64::from(assembly.core_size()) > MOST_SUBTRACTIONS;
        Some((expansion.trace.span_of(&evaluation.tokens).filter(|_| is_huge)?, "pMARS stalls on so large a value"))
    });
    loops.chain(huge).map(|(span, message)| Diagnostic::error(CODE, span, message)).collect()
}
