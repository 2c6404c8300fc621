use std::collections::BTreeSet;

use corelab_base::{Edit, Span, wording};
use corelab_redcode::Assembly;
use corelab_redcode::expand::symbols::Meaning;
use corelab_redcode::syntax::names::Name;
use corelab_redcode::syntax::outline::joins_next;
use corelab_redcode::syntax::token::Keyword;

use super::mentions::{Mentions, namesakes};

const MAX_TIED_LOOPS: usize = 100;

pub struct Renaming<'a> {
    assembly: &'a Assembly,
    mentions: &'a Mentions,
    /// The text to replace at the cursor.
    pub here: Span,
    spans: BTreeSet<Span>,
    is_counter: bool,
}

impl<'a> Renaming<'a> {
    pub fn at(assembly: &'a Assembly, mentions: &'a Mentions, offset: usize) -> Result<Self, String> {
        let symbols = &assembly.expansion.symbols;
        let Some(&mention) = mentions.at(offset).first() else {
            let places = namesakes(assembly, offset);
            let is_defined = places.iter().any(|place| place.is_definition);
            let spans: BTreeSet<Span> = places.iter().map(|place| place.span).collect();
            let here = spans.iter().copied().find(|span| is_defined && span.touches(offset));
            let here = here.ok_or("only a label, an EQU or a FOR counter can be renamed")?;
            return Ok(Self { assembly, mentions, here, spans, is_counter: false });
        };
        let definition = symbols.get(mention.id);
        let is_counter = matches!(definition.meaning, Meaning::Counter(_));
        let (here, spans) = match symbols.stems.get(&definition.name) {
            Some(stem) => {
                let length = assembly.expansion.names.text(*stem).len();
                (Span::new(mention.span.start, mention.span.start + length), family(assembly, *stem, length))
            }
            None => {
                // An EQU that reads `i` ties together all the loops that use it.
                let mut meant = BTreeSet::from([mention.id]);
                let mut spans = BTreeSet::new();
                while let Some(next) = mentions
                    .all()
                    .iter()
                    .find(|other| spans.contains(&other.span) && !meant.contains(&other.id))
                    .or(spans.is_empty().then_some(&mention))
                {
                    meant.insert(next.id);
                    spans.extend(mentions.all().iter().filter(|other| other.id == next.id).map(|other| other.span));
                    if meant.len() > MAX_TIED_LOOPS {
                        return Err("too many loops share this name through an EQU".to_owned());
                    }
                }
                (mention.span, spans)
            }
        };
        Ok(Self { assembly, mentions, here, spans, is_counter })
    }

    pub fn to(&self, new_name: &str) -> Result<Vec<Edit>, String> {
        let (expansion, quoted) = (&self.assembly.expansion, wording::quoted(new_name));
        let is_word = new_name.starts_with(|first: char| !first.is_ascii_digit())
            && new_name.chars().all(|next| next.is_ascii_alphanumeric() || next == '_');
        if !is_word {
            return Err(format!("{quoted} is not a name: use letters, digits and `_`, and do not start with a digit"));
        }
        let known = expansion.names.find(new_name).filter(|_| new_name != self.here.of(&self.assembly.text));
        if Keyword::from_name(new_name).is_some() || known.is_some_and(|name| name.predefined().is_some()) {
            return Err(format!("{quoted} is reserved by Redcode; choose another name"));
        }
        let mut taken = expansion.symbols.all().filter(|(_, other)| Some(other.name) == known);
        // Two loops can have counters of one name, unless one lies in the other, which the proof below finds.
        if let Some((_, other)) =
            taken.find(|(_, other)| !(self.is_counter && matches!(other.meaning, Meaning::Counter(_))))
        {
            return Err(format!(
                "{quoted} is already defined, on line {}",
                self.assembly.lines.line_of(other.span.start) + 1
            ));
        }
        let edits: Vec<Edit> = self.spans.iter().map(|span| Edit::replace(*span, new_name)).collect();
        // The same code is not enough: a new label `x` would capture a register that happened to hold its value.
        match self.assembly.after(&edits) {
            Some(renamed) if Mentions::new(&renamed).all().len() == self.mentions.all().len() => Ok(edits),
            _ => Err(format!("renaming it to {quoted} would change what the warrior does; choose another name")),
        }
    }
}

/// The `cell` of every `cell&i`, and of every `cell01` that one builds.
fn family(assembly: &Assembly, stem: Name, length: usize) -> BTreeSet<Span> {
    let mut spans = BTreeSet::new();
    for line in assembly.outline.code.clone().filter(|line| assembly.is_code(*line)) {
        let tokens = assembly.outline.tokens_or_assert(line);
        for (index, token) in tokens.iter().enumerate() {
            let is_member = token.name().is_some_and(|name| match joins_next(&tokens[index + 1..]) {
                true => {
                    name == stem
                        && (index == 0 || !joins_next(&tokens[index - 1..]) || index > 1 && tokens[index - 2].is('&'))
                }
                false => assembly.expansion.symbols.stems.get(&name) == Some(&stem),
            });
            if is_member {
                spans.insert(Span::new(token.span.start, token.span.start + length));
            }
        }
    }
    spans
}
