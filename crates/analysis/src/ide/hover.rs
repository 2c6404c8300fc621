use corelab_base::wording::{counted, markdown_block, markdown_code};
use corelab_base::{Span, wording};
use corelab_ide::{Hover, TopicKind};
use corelab_redcode::constants::constant_in;
use corelab_redcode::expand::Phase;
use corelab_redcode::expand::symbols::{Body, Definition, Meaning};
use corelab_redcode::syntax::outline::{Directive, DirectiveKind};
use corelab_redcode::syntax::parts::Part;
use corelab_redcode::syntax::token::{self, Keyword, Kind, Token};
use corelab_redcode::{Assembly, Hill};

use super::mentions::{Mention, Mentions};
use super::steps;
use crate::describe::describe;
use crate::vocabulary;

const MAX_LISTED: usize = 8;

pub fn hover(assembly: &Assembly, mentions: &Mentions, offset: usize) -> Option<Hover> {
    let line = assembly.outline.line_at(offset);
    let directive = assembly.outline.lines[line].directive.as_deref();
    if let Some(hover) = directive.and_then(|directive| on_directive(assembly, directive, offset)) {
        return Some(hover);
    }
    let index = assembly.token_at(line, offset).filter(|_| assembly.is_code(line))?;
    let token = &assembly.outline.tokens_or_assert(line)[index];
    let part = if directive.is_some() { Part::Expression } else { assembly.parts(line)[index] };
    let named = mentions.at(offset);
    let instructions = || listing(assembly, &assembly.made_by(line));
    let topic = |kind, word: &str| vocabulary::topic(kind, word).map(|topic| topic.markdown());

    let (span, sections) = match (part, token.keyword(), named.first()) {
        (Part::Ignored, ..) => return None,
        (Part::Mode, ..) => {
            (token.span, [topic(TopicKind::Mode, &token::render(&[*token], &assembly.expansion.names)), instructions()])
        }
        (Part::Operation, _, Some(mention)) => (mention.span, [on_name(assembly, &named), instructions()]),
        (_, None, Some(mention)) if part != Part::Dot => (mention.span, [on_name(assembly, &named), None]),
        (Part::Dot | Part::Modifier, ..) => {
            let word = assembly.outline.tokens(line).get(index + usize::from(part == Part::Dot))?;
            (
                token.span.join(word.span),
                [topic(TopicKind::Modifier, &format!(".{}", assembly.expansion.name_of(word))), instructions()],
            )
        }
        (_, Some(Keyword::Opcode(opcode)), _) => {
            (token.span, [instructions(), topic(TopicKind::Opcode, opcode.name())])
        }
        (_, Some(keyword), _) => {
            (token.span, [on_loop(assembly, token.span), topic(TopicKind::Keyword, keyword.name())])
        }
        _ if token.name().is_some() => (token.span, on_built_in(assembly, token)),
        _ => (token.span, [instructions(), None]),
    };
    let sections = [on_step(assembly, line, token, named.first())].into_iter().chain(sections);
    let markdown = sections.flatten().reduce(|all, next| format!("{all}\n\n---\n\n{next}"))?;
    Some(Hover { span, markdown })
}

/// A number in an instruction stands for itself. An EQU's name, and all of its definition, stand for its value.
fn on_step(assembly: &Assembly, line: usize, token: &Token, mention: Option<&Mention>) -> Option<String> {
    let named = mention.map(|mention| assembly.expansion.symbols.get(mention.id));
    let equ = named.or_else(|| steps::equ_on(assembly, line));
    let (value, place) =
        match (equ.and_then(|equ| assembly.constant(assembly.expansion.names.text(equ.name))), token.kind) {
            (Some(constant), _) => constant,
            (None, Kind::Number { value, .. }) => (value.try_into().ok()?, token.span),
            _ => return None,
        };
    steps::hover(assembly, value, place)
}

fn on_directive(assembly: &Assembly, directive: &Directive, offset: usize) -> Option<Hover> {
    if directive.keyword.touches(offset) {
        let word = directive.keyword.of(&assembly.text)[1..].trim_start();
        let mut markdown = vocabulary::topic(TopicKind::Directive, &format!(";{word}"))?.markdown();
        if directive.kind == DirectiveKind::Redcode {
            markdown += &format!(
                "\n\n---\n\nThis file uses the rules of {}",
                vocabulary::hill_topic(&assembly.hill()).markdown()
            );
        }
        return Some(Hover { span: directive.keyword, markdown });
    }
    if let Some(word) = directive.claim.iter().flat_map(|claim| &claim.words).find(|word| word.touches(offset)) {
        return Some(Hover { span: *word, markdown: vocabulary::claims::topic(word.of(&assembly.text))?.markdown() });
    }
    let tag = assembly.outline.tag(&assembly.text).filter(|tag| tag.touches(offset))?;
    let hill = Hill::among(&assembly.options.own_hills, tag.of(&assembly.text)).ok()?;
    Some(Hover { span: tag, markdown: vocabulary::hill_topic(&hill).markdown() })
}

/// The instructions as assembled, and what the first does.
fn listing(assembly: &Assembly, indices: &[usize]) -> Option<String> {
    let valid: Vec<usize> = indices.iter().copied().filter(|index| assembly.image.encoded[*index].is_valid).collect();
    let (first, code) = (*valid.first()?, &assembly.image.warrior.code);
    let shown = |index: &usize| format!("{:24}; address {index}", code[*index].display(assembly.core_size()));
    let mut lines: Vec<String> = valid.iter().take(MAX_LISTED).map(shown).collect();
    if valid.len() > MAX_LISTED {
        lines.push(format!("; and {} more", valid.len() - MAX_LISTED));
    }
    // As code, a label such as `bomb` is not taken for a term.
    let name_at = |distance: i64| assembly.cell_name(first as i64 + distance).map(|name| markdown_code(&name));
    let action = describe(code[first], assembly.core_size(), &name_at);
    let subject = if valid.len() == 1 { "This" } else { "The first" };
    Some(format!("{}\n\n{subject} {action}.", markdown_block("redcode", &lines.join("\n"))))
}

fn on_loop(assembly: &Assembly, keyword: Span) -> Option<String> {
    let (_, found) =
        assembly.expansion.facts.loops.iter().find(|(open, found)| **open == keyword || found.rof == Some(keyword))?;
    if found.count <= 0 {
        return Some(format!("The count is {}, so these lines are skipped.", found.count));
    }
    let made = listing(assembly, &found.made.clone().collect::<Vec<_>>()).unwrap_or_default();
    Some(format!(
        "The count is {}, so these lines become {}.\n\n{made}",
        found.count,
        counted(found.made.len(), "instruction")
    ))
}

fn on_built_in(assembly: &Assembly, word: &Token) -> [Option<String>; 2] {
    let text = assembly.expansion.name_of(word);
    let Some(predefined) = word.name().and_then(|name| name.predefined()) else {
        let evaluated = assembly.expansion.evaluations.iter().flat_map(|evaluation| &evaluation.tokens);
        let is_register = text.len() == 1 && evaluated.into_iter().any(|token| token.span.start == word.span.start);
        let meaning = "(register): a variable of the assembler. It starts at 0, and an expression can set it with `=`.";
        return [is_register.then(|| format!("{} {meaning}", markdown_code(text))), None];
    };
    let value = assembly.expansion.constants.value(predefined);
    let value = value.map(|value| format!("`{text}` is {value} on hill {}.", markdown_code(assembly.hill().name)));
    [value, vocabulary::topic(TopicKind::Name, text).map(|topic| topic.markdown())]
}

fn on_name(assembly: &Assembly, meanings: &[Mention]) -> Option<String> {
    let symbols = &assembly.expansion.symbols;
    let (first, last) = (meanings.first()?, meanings.last()?);
    let definition = symbols.get(first.id);
    let name_of = |definition: &Definition| markdown_code(assembly.expansion.names.text(definition.name));
    let name = name_of(definition);
    let mut text = match &definition.meaning {
        Meaning::Label(index) => {
            let from_here = assembly.made_by(assembly.outline.line_at(first.span.start));
            let distance = match from_here[..] {
                [here] if !first.is_definition => format!(", which is {:+} from here", *index as i64 - here as i64),
                _ => String::new(),
            };
            let instruction = (*index < assembly.image.encoded.len()).then(|| listing(assembly, &[*index])).flatten();
            format!("{name} (label): address {index}{distance}\n\n{}", instruction.unwrap_or_default())
        }
        Meaning::Equ(body) => on_equ(assembly, definition, body),
        Meaning::Counter(_) => {
            let is_its_loop =
                |found: &&corelab_redcode::expand::facts::Loop| found.counter.is_some_and(|(id, _)| id == first.id);
            match assembly.expansion.facts.loops.values().find(is_its_loop)?.count {
                count if count > 0 => format!("{name} (FOR counter): runs from 1 to {count}"),
                _ => format!("{name} (FOR counter): its loop is skipped"),
            }
        }
    };
    if symbols.get(last.id).name != definition.name {
        text =
            format!("This builds the names {name} to {}. Here is the first:\n\n{text}", name_of(symbols.get(last.id)));
    }
    Some(text.trim_end().to_owned())
}

fn on_equ(assembly: &Assembly, definition: &Definition, body: &Body) -> String {
    let name = assembly.expansion.names.text(definition.name);
    let mut scope = assembly.expansion.scratch();
    let written = |line: &Vec<Token>| token::span_of(line).map_or("", |span| span.of(&assembly.text));
    let lines: Vec<String> =
        body.lines.iter().take(4 * MAX_LISTED).map(|line| wording::clipped(written(line), 200)).collect();
    let source = format!("{name} equ {}", lines.join(&format!("\n{} equ ", " ".repeat(name.len()))));
    let mut text = markdown_block("redcode", &source);
    if let Some((value, _)) = constant_in(&mut scope, name) {
        let stored = corelab_mars::signed(value.rem_euclid(assembly.core_size().into()) as u32, assembly.core_size());
        let in_core =
            if stored == value { String::new() } else { format!(", which wraps around to {stored} in the core") };
        text += &format!("\n\nIts value is {value}{in_core}.");
    } else if let [line] = &body.lines[..] {
        let expanded = token::render(&scope.substitute(line, Phase::Shown), &scope.names);
        if expanded != token::render(line, &scope.names) {
            text += &format!("\n\nIt expands to {}.", markdown_code(&wording::clipped(&expanded, 200)));
        }
    }
    text
}
