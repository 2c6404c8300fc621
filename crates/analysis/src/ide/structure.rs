//! Symbols, folds and nested selections.

use std::collections::HashSet;

use corelab_base::{Order, Span, wording};
use corelab_ide::{Fold, Symbol, SymbolKind};
use corelab_redcode::Assembly;
use corelab_redcode::expand::symbols::Meaning;
use corelab_redcode::syntax::parts::Part;
use corelab_redcode::syntax::token::{self, Token};

pub fn symbols(assembly: &Assembly) -> Vec<Symbol> {
    let (expansion, outline) = (&assembly.expansion, &assembly.outline);
    let mut listed = HashSet::new();
    let mut symbols = Vec::new();
    for (_, definition) in expansion.symbols.all().filter(|(_, definition)| listed.insert(definition.span)) {
        let line = token::span_of(outline.tokens(outline.line_at(definition.span.start))).unwrap_or(definition.span);
        let (kind, detail, span) = match &definition.meaning {
            Meaning::Label(index) => (SymbolKind::Label, format!("address {index}"), line),
            Meaning::Equ(body) => (SymbolKind::Constant, token::render(&body.lines[0], &expansion.names), body.span),
            Meaning::Counter(_) => (SymbolKind::Variable, "FOR counter".to_owned(), line),
        };
        let name = wording::printable(definition.span.of(&assembly.text));
        let detail = wording::printable(&wording::clipped(&detail, 60));
        symbols.push(Symbol { name, kind, detail, name_span: definition.span, span: span.join(definition.span) });
    }
    symbols.order_by_key(|symbol| symbol.name_span);
    symbols
}

/// Loops and EQUs of several lines.
fn blocks(assembly: &Assembly) -> Vec<Span> {
    let expansion = &assembly.expansion;
    let loops = expansion.facts.loops.keys().filter_map(|keyword| assembly.loop_span(*keyword));
    let macros = expansion.symbols.all().filter_map(|(_, definition)| match &definition.meaning {
        Meaning::Equ(body) if body.lines.len() > 1 => Some(definition.span.join(body.span)),
        _ => None,
    });
    let mut blocks: Vec<Span> = loops.chain(macros).collect();
    blocks.order();
    blocks.dedup();
    blocks
}

pub fn folds(assembly: &Assembly) -> Vec<Fold> {
    let (outline, facts) = (&assembly.outline, &assembly.expansion.facts);
    let mut folds: Vec<Fold> = blocks(assembly).into_iter().map(|span| Fold { span, is_comment: false }).collect();
    let is_outside = |line: usize| line + 1 < outline.code.start || line > facts.last_line;
    let is_remark =
        |line: usize| is_outside(line) || (outline.tokens(line).is_empty() && outline.lines[line].comment.is_some());
    let last_written = outline.lines.iter().rposition(|line| !line.span.is_empty()).unwrap_or(0);
    let lines: Vec<usize> = (0..=last_written).collect();
    for run in lines
        .chunk_by(|above, below| is_remark(*above) && is_remark(*below) && is_outside(*above) == is_outside(*below))
    {
        if let [first, .., last] = run {
            folds.push(Fold { span: outline.lines[*first].span.join(outline.lines[*last].span), is_comment: true });
        }
    }
    folds.order_by_key(|fold| fold.span);
    folds
}

pub fn selections(assembly: &Assembly, offset: usize) -> Vec<Span> {
    let line = assembly.outline.line_at(offset);
    let (tokens, parts) = (assembly.outline.tokens_or_assert(line), assembly.parts(line));
    let mut spans: Vec<Span> = assembly.token_at(line, offset).map(|index| tokens[index].span).into_iter().collect();
    spans.extend(groups(tokens));
    if let Some(operation) = parts.iter().position(|part| *part == Part::Operation) {
        let operands = operation
            + parts[operation + 1..].iter().take_while(|part| matches!(part, Part::Dot | Part::Modifier)).count()
            + 1;
        let (opcode, operands) = tokens[operation..].split_at(operands.min(tokens.len()) - operation);
        for operand in operands.split(|token| token.is(',')) {
            let mode = usize::from(operand.first().and_then(Token::mode).is_some());
            spans.extend([&operand[mode..], operand].into_iter().filter_map(token::span_of));
        }
        spans.extend([opcode, operands, &tokens[operation..]].into_iter().filter_map(token::span_of));
    }
    let written = &assembly.outline.lines[line];
    spans.extend(token::span_of(tokens).into_iter().chain(written.comment).chain([written.span]));
    spans.extend(blocks(assembly).into_iter().chain([Span::new(0, assembly.text.len())]));
    spans.retain(|span| span.touches(offset));
    spans.order_by_key(|span| span.len());
    spans.dedup_by(|outer, inner| !outer.contains(*inner) || outer == inner);
    spans
}

/// Each pair of parentheses, and what it holds.
fn groups(tokens: &[Token]) -> Vec<Span> {
    let (mut open, mut spans) = (Vec::new(), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        if token.is('(') {
            open.push(index);
        } else if let Some(start) = open.pop_if(|_| token.is(')')) {
            spans.extend([&tokens[start + 1..index], &tokens[start..=index]].into_iter().filter_map(token::span_of));
        }
    }
    spans
}
