//! The help and the fix for a reserved word that was meant as a name.

use std::collections::{BTreeSet, HashSet};

use corelab_base::{Diagnostic, Edit, Fix, Span};

use super::Assembly;
use super::undefined::MAX_EXPLAINED;
use crate::syntax::parts::Part;
use crate::syntax::token::Keyword;

pub(super) fn explain(assembly: &mut Assembly) {
    if assembly.errors.is_empty() {
        return;
    }
    let mut errors = std::mem::take(&mut assembly.errors);
    let unreadable = errors.iter().filter(|error| matches!(error.code, "syntax-error" | "unknown-opcode"));
    let unreadable: HashSet<_> = unreadable.map(|error| assembly.outline.line_at(error.span.start)).collect();
    for keyword in Keyword::all() {
        let facts = &assembly.expansion.facts;
        let uses = facts.reserved_operands.get(keyword.name()).cloned().unwrap_or_default();
        let is_definition = |error: &Diagnostic| {
            error.code == "reserved-word" && Keyword::from_name(error.span.of(&assembly.text)) == Some(keyword)
        };
        let definitions = errors.iter().filter(|error| is_definition(error)).count();
        let is_use = |error: &Diagnostic| error.code == "syntax-error" && uses.contains(&error.span);
        for error in errors.iter_mut().filter(|error| is_definition(error) || is_use(error)).take(MAX_EXPLAINED) {
            let word = Word { assembly, keyword, uses: &uses, name: unused_name(assembly, error.span) };
            if is_use(error) {
                word.explain_use(error, definitions);
            } else {
                word.explain_definition(error, definitions, &unreadable);
            }
        }
    }
    assembly.errors = errors;
}

/// `end_1`, for the `end` at `word`.
fn unused_name(assembly: &Assembly, word: Span) -> String {
    let mut names = (1..).map(|number| format!("{}_{number}", word.of(&assembly.text)));
    names.find(|name| assembly.expansion.names.find(name).is_none()).unwrap_or_default()
}

struct Word<'a> {
    assembly: &'a Assembly,
    keyword: Keyword,
    /// Where it stands in an operand.
    uses: &'a BTreeSet<Span>,
    /// What it could be called instead.
    name: String,
}

impl Word<'_> {
    fn renamed_uses(&self, definition: Edit) -> Vec<Edit> {
        let uses = self.uses.iter().filter(|span| **span != definition.span);
        uses.map(|span| Edit::replace(*span, &self.name)).chain([definition.clone()]).collect()
    }

    fn explain_definition(&self, error: &mut Diagnostic, definitions: usize, unreadable: &HashSet<usize>) {
        let (assembly, name, keyword) = (self.assembly, &self.name, self.keyword.name());
        let (span, line) = (error.span, assembly.outline.line_at(error.span.start));
        if self.uses.is_empty() && unreadable.contains(&line) && assembly.text[span.end..].starts_with(':') {
            error.help = Some(format!("if you mean the keyword {keyword}, remove the colon"));
            error
                .fixes
                .push(Fix::suggestion("Remove the colon", vec![Edit::delete(Span::new(span.end, span.end + 1))]));
            return;
        }
        error.help = Some(format!(
            "{keyword} is a Redcode keyword, in upper or lower case; choose another name, such as `{name}`"
        ));
        if definitions > 1 {
            return;
        }
        let mut edits = self.renamed_uses(Edit::replace(span, name));
        // pMARS discards a label with nothing after it.
        let is_last = assembly.expansion.statements.last().is_none_or(|last| last.line < line);
        if let [_, colon] = assembly.outline.tokens(line)
            && colon.is(':')
            && is_last
        {
            edits.push(Edit::insert(colon.span.end, " end"));
        }
        // A word that nothing refers to may be a doubled keyword, and one on an unreadable line may be prose.
        let fix = if unreadable.is_empty() && !self.uses.is_empty() { Fix::safe } else { Fix::suggestion };
        error.fixes.push(fix(format!("Rename it to `{name}`"), edits));
    }

    /// The word is in an operand, and no line above has it as a label.
    fn explain_use(&self, error: &mut Diagnostic, definitions: usize) {
        let (name, outline) = (&self.name, &self.assembly.outline);
        let line = outline.line_at(error.span.start);
        let tokens = outline.tokens(line).iter().zip(self.assembly.parts(line));
        let before = tokens.take_while(|(token, _)| token.span != error.span).last();
        if before.is_some_and(|(token, part)| part == Part::Expression && token.kind.ends_value()) {
            error.help = Some("each instruction needs a line of its own, and a comment starts with `;`".to_owned());
            return;
        }
        error.help = Some(format!("a label cannot have this name; choose another, such as `{name}`"));
        let mut statements = self.assembly.expansion.statements.iter().filter(|one| one.keyword == self.keyword);
        let definition = match self.keyword {
            _ if definitions > 0 => None,
            Keyword::End => statements.next().map(|end| {
                let title = format!("Put the label `{name}` on END, where it names the cell after the code");
                (title, Edit::insert(end.keyword_token.span.start, format!("{name} ")))
            }),
            _ => statements
                .find(|alone| alone.tail.is_empty())
                .map(|alone| (format!("Rename it to `{name}`"), Edit::replace(alone.keyword_token.span, name))),
        };
        error.fixes.extend(definition.map(|(title, edit)| Fix::suggestion(title, self.renamed_uses(edit))));
    }
}
