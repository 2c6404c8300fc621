//! The shape of a file: its symbols, folds, selections, colours and line numbers.

use corelab_base::{LineIndex, Order, Span};
use corelab_ide::{Fold, InlayHint, InlayKind, SemanticToken, Symbol, SymbolKind, TokenKind};

use super::File;
use crate::machine::{Opcode, Register};
use crate::syntax::{self, Directive, DirectiveKind, Line, TaskFields, Token};

pub fn symbols(file: &File) -> Vec<Symbol> {
    let text = file.text();
    let tasks = file.assembly.tasks.iter().enumerate().map(|(index, task)| Symbol {
        name: format!("task {}", index + 1),
        kind: SymbolKind::Task,
        detail: task.start.positions(),
        name_span: task.span,
        span: task.span,
    });
    let blocks = blocks(file);
    let labels = file.assembly.labels.iter().map(|label| Symbol {
        name: label.span.of(text).to_owned(),
        kind: SymbolKind::Label,
        detail: format!("instruction {:02}", label.position),
        name_span: label.span,
        span: blocks.get(blocks.partition_point(|block| block.end < label.span.end)).copied().unwrap_or(label.span),
    });
    let mut symbols: Vec<Symbol> = tasks.chain(labels).collect();
    symbols.order_by_key(|symbol| symbol.name_span);
    symbols
}

/// The code from each line with a label to the next.
fn blocks(file: &File) -> Vec<Span> {
    let mut blocks: Vec<Span> = Vec::new();
    for line in file.assembly.lines.iter().filter(|line| line.code.is_some()) {
        if line.labels().next().is_some() {
            blocks.push(line.content());
        } else if let Some(block) = blocks.last_mut() {
            block.end = line.content().end;
        }
    }
    blocks
}

pub fn folds(file: &File) -> Vec<Fold> {
    let index = LineIndex::new(file.text());
    let row = |offset| index.line_of(offset);
    let belong_together = |a: &Line, b: &Line| {
        a.code.is_none()
            && b.code.is_none()
            && a.directive.is_some() == b.directive.is_some()
            && row(a.span.start) + 1 == row(b.span.start)
    };
    let remarks = file.assembly.lines.chunk_by(belong_together).map(|lines| Fold {
        span: lines[0].content().join(lines[lines.len() - 1].content()),
        is_comment: lines[0].directive.is_none(),
    });
    let code = blocks(file).into_iter().map(|span| Fold { span, is_comment: false });
    let mut folds: Vec<Fold> = remarks.chain(code).filter(|fold| row(fold.span.start) < row(fold.span.end)).collect();
    folds.order_by_key(|fold| fold.span);
    folds
}

pub fn selections(file: &File, offset: usize) -> Vec<Span> {
    let mut spans = Vec::new();
    if let Some((_, line)) = file.line_at(offset) {
        spans.extend(line_tokens(file.text(), line).iter().map(|token| token.span));
        spans.extend(line.directive.map(|directive| directive.value));
        spans.extend(line.instruction_span().into_iter().chain(line.code).chain([line.content()]));
    }
    spans.extend(blocks(file).into_iter().chain([Span::new(0, file.text().len())]));
    let mut chain: Vec<Span> = Vec::new();
    for span in spans.into_iter().filter(|span| span.touches(offset)) {
        if chain.last().is_none_or(|inner| span.contains(*inner) && span != *inner) {
            chain.push(span);
        }
    }
    chain
}

pub fn semantic_tokens(file: &File) -> Vec<SemanticToken> {
    file.assembly.lines.iter().flat_map(|line| line_tokens(file.text(), line)).collect()
}

fn line_tokens(text: &str, line: &Line) -> Vec<SemanticToken> {
    let kind_of = |token: Token| match token.kind {
        syntax::TokenKind::Number => TokenKind::Number,
        _ if Register::named(token.text(text)).is_some() => TokenKind::Variable,
        _ => TokenKind::Label,
    };
    let mut used = Vec::new();
    used.extend(
        line.mnemonic
            .filter(|word| Opcode::named(word.text(text)).is_some())
            .map(|word| (word.span, TokenKind::Keyword)),
    );
    used.extend(line.operands.iter().map(|operand| (operand.token.span, kind_of(operand.token))));
    match line.directive {
        Some(Directive { kind, keyword, value }) => {
            used.push((keyword, TokenKind::Directive));
            match kind {
                DirectiveKind::Task => {
                    let fields = TaskFields::read(text, value).fields.into_iter().flat_map(<[Token; 2]>::from);
                    used.extend(fields.map(|token| (token.span, kind_of(token))));
                }
                DirectiveKind::Lines | DirectiveKind::Par => used.push((value, TokenKind::Number)),
                DirectiveKind::Level => used.push((value, TokenKind::Constant)),
                DirectiveKind::Name | DirectiveKind::Description => used.push((value, TokenKind::Comment)),
            }
        }
        None => used.extend(line.comment.map(|comment| (comment, TokenKind::Comment))),
    }
    let defined = line.heads.iter().map(|head| SemanticToken {
        span: head.span,
        kind: kind_of(*head),
        is_definition: head.kind == syntax::TokenKind::Word,
    });
    let used = used.into_iter().map(|(span, kind)| SemanticToken { span, kind, is_definition: false });
    defined.chain(used).filter(|token| !token.span.is_empty()).collect()
}

/// The number of each line that shows none, and of each label that is jumped to.
///
/// So that columns stay straight, the other lines of the code get dots in front, and a label's number ends its line.
pub fn line_number_hints(file: &File) -> Vec<InlayHint> {
    let (text, assembly) = (file.text(), &file.assembly);
    let is_unnumbered = |line: &Line| line.has_statement() && line.numbers().next().is_none();
    let shows_numbers = assembly.lines.iter().any(is_unnumbered);
    let code = assembly.positioned_lines().skip_while(|(_, line)| !shows_numbers || line.code.is_none());
    let addresses = code.map(|(position, line)| InlayHint {
        offset: line.span.start,
        label: if is_unnumbered(line) { format!("{position:02} ") } else { "·· ".to_owned() },
        kind: InlayKind::Address,
    });
    let values = assembly.jumps().filter_map(|jump| {
        let (name, (_, line)) = (jump.text(text), file.line_at(jump.span.start)?);
        let position = assembly.labels.get(name)?.position;
        let label = match jump.span.end == line.content().end {
            true => format!(" = {position:02}"),
            false => format!(" {name} = {position:02}"),
        };
        Some(InlayHint { offset: line.span.end, label, kind: InlayKind::Value })
    });
    addresses.chain(values).collect()
}
