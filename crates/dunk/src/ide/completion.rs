//! What can be typed at the cursor.

use corelab_base::Span;
use corelab_base::is_blank;
use corelab_ide::{Completion, CompletionKind, Signature, Topic};

use super::{File, playing, topics};
use crate::levels;
use crate::machine::{BASKET, Opcode, Register, Role};
use crate::syntax::{Directive, DirectiveKind, Line, TaskFields};

pub fn completions(file: &File, offset: usize) -> Vec<Completion> {
    let text = file.text();
    let word = word_around(text, offset);
    let Some((_, line)) = file.line_at(offset) else {
        return opcodes(word).chain(directives(word)).collect();
    };
    if let Some(comment) = line.comment.filter(|comment| comment.start < offset) {
        return match line.directive {
            _ if line.code.is_none() && word.start == comment.start + 1 => {
                directives(Span::new(comment.start, word.end)).collect()
            }
            Some(directive) if offset > directive.keyword.end => in_directive(text, directive, word),
            _ => Vec::new(),
        };
    }
    match operand_at(text, line, offset) {
        Some((opcode, index)) => opcode.roles().get(index).map(|role| operands(file, *role, word)).unwrap_or_default(),
        None if line.heads.last().is_some_and(|head| offset <= head.span.end) => Vec::new(),
        None if line.mnemonic.is_some_and(|mnemonic| offset > mnemonic.span.end) => Vec::new(),
        None => opcodes(word).collect(),
    }
}

pub fn signature(file: &File, offset: usize) -> Option<Signature> {
    let (position, line) =
        file.line_at(offset).filter(|(_, line)| line.comment.is_none_or(|comment| offset <= comment.start))?;
    let (opcode, index) = operand_at(file.text(), line, offset).filter(|(opcode, _)| !opcode.roles().is_empty())?;
    let label = opcode.usage();
    let parameter = |role: &Role| {
        let start = label.rfind(role.name()).unwrap_or_default();
        (Span::new(start, start + role.name().len()), role.meaning().to_owned())
    };
    let parameters: Vec<_> = opcode.roles().iter().map(parameter).collect();
    // The operands of a jump may stand the other way round.
    let written = file.assembly.statements[position].operands.iter().position(|(_, token)| token.span.touches(offset));
    let active = written.unwrap_or(index).min(parameters.len() - 1);
    Some(Signature { label, markdown: topics::opcode(opcode).summary, parameters, active })
}

/// The line's opcode and the index of the operand, if the cursor is behind the opcode.
fn operand_at(text: &str, line: &Line, offset: usize) -> Option<(Opcode, usize)> {
    let mnemonic = line.mnemonic.filter(|mnemonic| mnemonic.span.end < offset)?;
    Some((Opcode::named(mnemonic.text(text))?, text[mnemonic.span.end..offset].matches(',').count()))
}

fn word_around(text: &str, offset: usize) -> Span {
    let is_inside = |character: char| character.is_alphanumeric() || character == '_';
    let start = text[..offset].trim_end_matches(is_inside).len();
    Span::new(start, text.len() - text[offset..].trim_start_matches(is_inside).len())
}

fn plain(label: String, kind: CompletionKind, span: Span, detail: String) -> Completion {
    Completion { label, kind, span, detail, markdown: None, snippet: None }
}

fn documented(topic: Topic, kind: CompletionKind, span: Span, snippet: Option<String>) -> Completion {
    Completion { markdown: Some(topic.markdown()), snippet, ..plain(topic.word, kind, span, topic.summary) }
}

fn opcodes(span: Span) -> impl Iterator<Item = Completion> {
    let instructions = Opcode::ALL.into_iter().map(move |opcode| {
        let stops: Vec<String> = opcode
            .roles()
            .iter()
            .zip(1..)
            .map(|(role, stop): (_, u8)| format!("${{{stop}:{}}}", role.name()))
            .collect();
        let snippet = (!stops.is_empty()).then(|| format!("{} {}", opcode.name(), stops.join(",")));
        documented(topics::opcode(opcode), CompletionKind::Keyword, span, snippet)
    });
    let search = plain(
        "findball".to_owned(),
        CompletionKind::Snippet,
        span,
        "a loop that leaves the ball's position in D0".to_owned(),
    );
    let snippet = Some("${1:look}: GB ${2:found},D0\nIC\nGO $1\n$2: $0".to_owned());
    instructions.chain([Completion { snippet, ..search }])
}

fn directives(span: Span) -> impl Iterator<Item = Completion> {
    DirectiveKind::ALL.into_iter().map(move |kind| {
        let snippet =
            (kind == DirectiveKind::Task).then(|| ";task G1=${1:0} G2=${2:2} R1=${3:1} R2=${4:4} BB=${5:0}".to_owned());
        documented(topics::directive(kind), CompletionKind::Keyword, span, snippet)
    })
}

fn registers(registers: impl IntoIterator<Item = Register>, span: Span) -> impl Iterator<Item = Completion> {
    registers
        .into_iter()
        .map(move |register| documented(topics::register(register), CompletionKind::Variable, span, None))
}

fn operands(file: &File, role: Role, span: Span) -> Vec<Completion> {
    let (text, assembly) = (file.text(), &file.assembly);
    let about = |position: usize| {
        assembly.statements.get(position).map_or("the end of the program".to_owned(), |statement| {
            statement
                .instruction
                .map_or(format!("instruction {position:02}"), |instruction| format!("{position:02}: {instruction}"))
        })
    };
    match role {
        Role::Destination => registers(Register::WRITABLE, span).collect(),
        Role::Value => {
            let numbers = (0..=BASKET).map(|number| {
                plain(format!("{number:02}"), CompletionKind::Value, span, format!("the number {number}"))
            });
            registers(Register::READABLE, span).chain(numbers).collect()
        }
        Role::Line => {
            let labels = assembly
                .labels
                .iter()
                .map(|label| plain(label.span.of(text).to_owned(), CompletionKind::Label, span, about(label.position)));
            let lines = (0..=assembly.statements.len()).take(crate::machine::MAX_LINES);
            labels
                .chain(lines.map(|line| plain(format!("{line:02}"), CompletionKind::Value, span, about(line))))
                .collect()
        }
    }
}

fn in_directive(text: &str, directive: Directive, word: Span) -> Vec<Completion> {
    match directive.kind {
        DirectiveKind::Level => {
            let span = if directive.value.is_empty() || !directive.value.meets(word) {
                word
            } else {
                directive.value.join(word)
            };
            let offer = |level: levels::Level| Completion {
                markdown: Some(playing::about_level(&level, 1)),
                ..plain(level.id.clone(), CompletionKind::Constant, span, level.title())
            };
            levels::bundled().map(offer).collect()
        }
        DirectiveKind::Task if !text[..word.start].trim_end_matches(is_blank).ends_with('=') => {
            let fields = TaskFields::read(text, directive.value).fields;
            let is_placed = |register: &Register| {
                fields.iter().any(|(name, _)| name.span != word && Register::named(name.text(text)) == Some(*register))
            };
            registers(Register::COURT.into_iter().filter(|register| !is_placed(register)), word).collect()
        }
        _ => Vec::new(),
    }
}
