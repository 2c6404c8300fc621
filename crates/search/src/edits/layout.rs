//! Adding a line or taking one out, with the numbers that reach across it kept true.

use corelab_base::{Edit, Span, line_ending};
use corelab_mars::{Mode, signed};
use corelab_redcode::Assembly;
use corelab_redcode::expand::Statement;
use corelab_redcode::syntax::outline::leading_length;
use corelab_redcode::syntax::token::{Kind, Token};

use corelab_analysis::slips::{fields, operand};

/// A number that reaches further outside the code is no place in it.
const MARGIN: i64 = 20;

/// The statement of an instruction that has a line to itself: it is no part of a loop or a macro.
pub(crate) fn plain(assembly: &Assembly, index: usize) -> Option<&Statement> {
    assembly.statement(index).filter(|statement| {
        let line = assembly.outline.lines[statement.line].span;
        statement.iteration.is_none()
            && statement.keyword_token.via.is_none()
            && !line.of(&assembly.text).contains(['\r', '\n'])
    })
}

/// Puts `lines`, which make so many instructions, between the one at `index` and the one above it.
pub(crate) fn insertion(assembly: &Assembly, index: usize, lines: &str, count: usize) -> Option<Vec<Edit>> {
    let outline = &assembly.outline;
    let line = match plain(assembly, index) {
        // Labels on the lines above belong to it.
        Some(statement) => {
            let has_more_than_labels =
                |line: &usize| leading_length(outline.tokens(*line)) < outline.tokens(*line).len();
            let above = (outline.code.start..statement.line).rev().take_while(|line| !has_more_than_labels(line));
            above.filter(|line| !outline.tokens(*line).is_empty()).last().unwrap_or(statement.line)
        }
        None if index == assembly.image.encoded.len() => assembly.last_line_of_code()? + 1,
        None => plain(assembly, index.checked_sub(1)?)?.line + 1,
    };
    let place = assembly.start_of_line(line);
    // A byte-order mark must stay at the start of the text.
    (place == outline.lines[line].span.start).then_some(())?;
    let mut edits = moved(assembly, |other| other + if other >= index as i64 { count as i64 } else { 0 });
    edits.push(Edit::insert(place, lines.replace('\n', line_ending(&assembly.text))));
    Some(edits)
}

/// Its labels stay, for the next instruction.
pub(crate) fn removal(assembly: &Assembly, index: usize) -> Option<Vec<Edit>> {
    let statement = plain(assembly, index)?;
    let (tokens, line) =
        (assembly.outline.tokens(statement.line), assembly.lines.line_of(statement.keyword_token.span.start));
    let span = match tokens[..leading_length(tokens)].last() {
        Some(label) => Span::new(label.span.end, assembly.lines.span(line).end),
        None => assembly.lines.whole(line),
    };
    let mut edits = moved(assembly, |other| other - i64::from(other > index as i64));
    edits.retain(|edit| !span.contains(edit.span));
    edits.push(Edit::delete(span));
    Some(edits)
}

/// The edits to operands that are plain numbers, when each cell goes to a `new` index.
fn moved(assembly: &Assembly, new: impl Fn(i64) -> i64) -> Vec<Edit> {
    let (image, mut edits) = (&assembly.image, Vec::new());
    let number = |tokens: &[Token]| match tokens {
        [sign @ .., last]
            if matches!(last.kind, Kind::Number { .. })
                && last.via.is_none()
                && sign.iter().all(|sign| sign.is('-') || sign.is('+')) =>
        {
            Some(tokens[0].span.join(last.span))
        }
        _ => None,
    };
    for index in (0..image.encoded.len()).filter(|index| plain(assembly, *index).is_some()) {
        for (field, place) in fields(assembly, index) {
            let tokens =
                image.encoded[index].operands[place].evaluation.map(|at| &assembly.expansion.evaluations[at].tokens);
            let (own, written) = (index as i64, *operand(&mut { image.warrior.code[index] }, field));
            let value = signed(written.value, assembly.core_size());
            // A 1 means the next line, whichever that is.
            let is_a_place = written.mode != Mode::Immediate
                && value != 1
                && (-MARGIN..image.encoded.len() as i64 + MARGIN).contains(&(own + value));
            let distance = new(own + value) - new(own);
            let span = tokens.and_then(|tokens| number(tokens)).filter(|_| is_a_place && distance != value);
            edits.extend(span.map(|span| Edit::replace(span, distance.to_string())));
        }
    }
    let start = image.start_statement.and_then(|at| number(&assembly.expansion.statements[at].tail));
    let moved_start = new(image.warrior.start.into());
    edits.extend(
        start
            .filter(|_| moved_start != i64::from(image.warrior.start))
            .map(|span| Edit::replace(span, moved_start.to_string())),
    );
    edits
}

/// The text of a statement, from its opcode to its last token.
pub(crate) fn code_span(assembly: &Assembly, statement: &Statement) -> Span {
    let opcode = statement.keyword_token.span;
    assembly.outline.tokens(statement.line).last().map_or(opcode, |last| opcode.join(last.span))
}
