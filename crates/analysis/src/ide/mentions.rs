//! Every place where a name is defined or used, with the definition that it means there.

use std::collections::{BTreeSet, HashMap};

use corelab_base::{Order, Span};
use corelab_ide::Occurrence;
use corelab_redcode::Assembly;
use corelab_redcode::expand::symbols::DefinitionId;
use corelab_redcode::syntax::names::Name;
use corelab_redcode::syntax::outline::joins_next;
use corelab_redcode::syntax::parts::Part;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    /// All of `name&i` for a built name. Its counter has a mention of its own, inside that.
    pub span: Span,
    pub id: DefinitionId,
    pub is_definition: bool,
}

/// In the order of the text. A place in a loop or an EQU may have several meanings.
pub struct Mentions(Vec<Mention>);

impl Mentions {
    pub fn new(assembly: &Assembly) -> Self {
        let symbols = &assembly.expansion.symbols;
        let defined = symbols.all().map(|(id, definition)| Mention { span: definition.span, id, is_definition: true });
        let used = symbols.references.iter().map(|(span, id)| Mention { span: *span, id: *id, is_definition: false });
        let mut mentions: Vec<Mention> = defined.chain(used).collect();
        let seen: BTreeSet<usize> = mentions.iter().map(|mention| mention.span.start).collect();
        mentions.extend(unexpanded(assembly, &seen));
        mentions.order();
        Self(mentions)
    }

    pub fn all(&self) -> &[Mention] {
        &self.0
    }

    pub fn starting_at(&self, offset: usize) -> Option<&Mention> {
        self.0
            .get(self.0.partition_point(|mention| mention.span.start < offset))
            .filter(|found| found.span.start == offset)
    }

    /// The mentions of the innermost name at a cursor.
    pub fn at(&self, offset: usize) -> Vec<Mention> {
        let touching = self.0.iter().filter(|mention| mention.span.touches(offset));
        let innermost = touching.clone().map(|mention| mention.span).min_by_key(|span| span.len());
        touching.filter(|mention| Some(mention.span) == innermost).copied().collect()
    }

    pub fn occurrences(&self, offset: usize) -> Vec<Occurrence> {
        let meant: BTreeSet<DefinitionId> = self.at(offset).iter().map(|mention| mention.id).collect();
        let same = self.0.iter().filter(|mention| meant.contains(&mention.id));
        let found: BTreeSet<_> =
            same.map(|mention| Occurrence { span: mention.span, is_definition: mention.is_definition }).collect();
        found.into_iter().collect()
    }
}

/// Expansion never saw the names in an unused EQU, a skipped loop or a broken line, so they go by their spelling.
fn unexpanded(assembly: &Assembly, seen: &BTreeSet<usize>) -> Vec<Mention> {
    let (outline, expansion) = (&assembly.outline, &assembly.expansion);
    let mut counters: HashMap<Name, Vec<(Span, DefinitionId)>> = HashMap::new();
    for (keyword, found) in &expansion.facts.loops {
        if let Some(((id, _), span)) = found.counter.zip(assembly.loop_span(*keyword)) {
            counters.entry(expansion.symbols.get(id).name).or_default().push((span, id));
        }
    }
    let mut mentions = Vec::new();
    for line in outline.code.clone().filter(|line| assembly.is_code(*line)) {
        let (tokens, parts) = (outline.tokens_or_assert(line), assembly.parts(line));
        for (index, token) in tokens.iter().enumerate().filter(|(_, token)| !seen.contains(&token.span.start)) {
            let is_name =
                !matches!(parts.get(index), Some(Part::Modifier | Part::Ignored)) && !joins_next(&tokens[index + 1..]);
            let Some(name) = token.name().filter(|_| is_name) else { continue };
            let loops = counters.get(&name).map_or(&[][..], Vec::as_slice);
            let latest = loops[..loops.partition_point(|(span, _)| span.start <= token.span.start)].last();
            let counter = latest.filter(|(span, _)| span.contains(token.span)).map(|(_, id)| *id);
            let id = counter.or_else(|| expansion.symbols.lookup(name));
            mentions.extend(id.map(|id| Mention { span: token.span, id, is_definition: false }));
        }
    }
    mentions
}

/// The places of a word that expansion gave no meaning, such as a label in a skipped loop.
pub fn namesakes(assembly: &Assembly, offset: usize) -> Vec<Occurrence> {
    let (outline, line) = (&assembly.outline, assembly.outline.line_at(offset));
    let word = assembly.token_at(line, offset).map(|index| outline.tokens_or_assert(line)[index]);
    let Some(word) = word.filter(|word| word.name().is_some()) else { return Vec::new() };
    let mut found = Vec::new();
    for line in outline.code.clone().filter(|line| assembly.is_code(*line)) {
        let parts = assembly
            .parts(line)
            .into_iter()
            .take(outline.tokens(line).len())
            .chain(std::iter::repeat(Part::Expression));
        for (token, part) in outline.tokens_or_assert(line).iter().zip(parts) {
            if token.kind == word.kind && !matches!(part, Part::Modifier | Part::Ignored) {
                found.push(Occurrence { span: token.span, is_definition: part == Part::Label });
            }
        }
    }
    if found.iter().any(|found| found.span == word.span) { found } else { Vec::new() }
}
