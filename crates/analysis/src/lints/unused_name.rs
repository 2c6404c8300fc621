use std::collections::{HashMap, HashSet};

use corelab_base::{Diagnostic, Edit, Fix, Severity, Span};
use corelab_redcode::expand::symbols::{Definition, Meaning};
use corelab_redcode::syntax::token::Token;

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Hint,
    explanation: Explanation {
        code: "unused-name",
        summary: "nothing uses a label or an EQU",
        why: "It may be a leftover, or you may have written another name where you meant this one. The label of the \
              first instruction to run gets no hint.",
        before: "gap equ 4\njmp 0",
        after: "gap equ 4\njmp 0, gap",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let (assembly, symbols) = (context.assembly, &context.assembly.expansion.symbols);
    // A broken line may be the one that uses a name.
    let Some(warrior) = assembly.warrior() else { return Vec::new() };
    // Skipped code and unused EQUs count as uses, since another hill or a small edit brings them back.
    let mut mentions: HashMap<_, usize> = HashMap::new();
    let code = assembly.outline.code.clone().flat_map(|line| assembly.outline.tokens_or_assert(line));
    code.filter_map(Token::name).for_each(|name| *mentions.entry(name).or_default() += 1);
    let is_used = |definition: &Definition| match definition.meaning {
        Meaning::Counter(_) => true,
        Meaning::Label(index) if index == warrior.start as usize => true,
        _ => context.is_referred_to(definition.name) || mentions.get(&definition.name).is_some_and(|count| *count > 1),
    };
    // One `cell&i` defines many names, and is of use if any of them is.
    let mut excused: HashSet<Span> = super::stray_labels::blamed_words(context);
    excused.extend(symbols.all().filter(|(_, definition)| is_used(definition)).map(|(_, definition)| definition.span));
    let unused = symbols.all().filter(|(_, definition)| excused.insert(definition.span));
    unused.map(|(_, definition)| hint(context, definition)).collect()
}

fn hint(context: &Context, definition: &Definition) -> Diagnostic {
    let (assembly, span) = (context.assembly, definition.span);
    let hint = context.report(span, format!("nothing uses {}", corelab_base::wording::quoted(span.of(&assembly.text))));
    let label = Span::new(span.start, span.end + usize::from(assembly.text[span.end..].starts_with(':')));
    let edit = match &definition.meaning {
        Meaning::Equ(body) => {
            let lines = [span.start, body.span.end].map(|offset| assembly.lines.line_of(offset));
            let stands_alone = assembly.text[assembly.lines.span(lines[0]).start..span.start].trim().is_empty()
                && assembly.text.get(label.end..body.span.start).is_some_and(|between| between.trim().is_empty());
            stands_alone.then(|| Edit::delete(assembly.lines.whole(lines[0]).join(assembly.lines.whole(lines[1]))))
        }
        _ => Some(Edit::replace(label, " ".repeat(label.len()))),
    };
    edit.into_iter().fold(hint.as_dead_code(), |hint, edit| hint.with_fix(Fix::suggestion("Remove it", vec![edit])))
}
