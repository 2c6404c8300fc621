use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use corelab_base::Span;

use crate::syntax::names::Name;
use crate::syntax::token::Token;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DefinitionId(usize);

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: Name,
    /// All of `name&i`, for a name that was built.
    pub span: Span,
    pub meaning: Meaning,
}

#[derive(Clone, Debug)]
pub enum Meaning {
    /// The index of the instruction that it names.
    Label(usize),
    Equ(Arc<Body>),
    /// Its value in the current pass.
    Counter(i64),
}

/// The text of an EQU.
#[derive(Debug)]
pub struct Body {
    /// At least one.
    pub lines: Vec<Vec<Token>>,
    /// From the first EQU keyword to the last token.
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    definitions: Vec<Definition>,
    /// By name.
    visible: Vec<Option<DefinitionId>>,
    /// A FOR that runs many times has one counter.
    counters: HashMap<(Span, Name), DefinitionId>,
    /// Each place where a name was used, with what it meant there.
    pub references: BTreeSet<(Span, DefinitionId)>,
    /// The `name` of each name that `name&i` built.
    pub stems: HashMap<Name, Name>,
}

impl Symbols {
    pub fn define(&mut self, name: Name, span: Span, meaning: Meaning) -> DefinitionId {
        let fresh = DefinitionId(self.definitions.len());
        let id = match meaning {
            Meaning::Counter(_) => *self.counters.entry((span, name)).or_insert(fresh),
            _ => fresh,
        };
        if id == fresh {
            self.definitions.push(Definition { name, span, meaning });
        }
        self.set_visible(name, Some(id));
        id
    }

    pub fn set_visible(&mut self, name: Name, id: Option<DefinitionId>) {
        if self.visible.len() <= name.index() {
            self.visible.resize(name.index() + 1, None);
        }
        self.visible[name.index()] = id;
    }

    pub fn count(&self) -> usize {
        self.definitions.len()
    }

    pub fn set_counter(&mut self, id: DefinitionId, value: i64) {
        self.definitions[id.0].meaning = Meaning::Counter(value);
    }

    pub fn lookup(&self, name: Name) -> Option<DefinitionId> {
        self.visible.get(name.index()).copied().flatten()
    }

    pub fn meaning(&self, name: Name) -> Option<&Meaning> {
        self.lookup(name).map(|id| &self.get(id).meaning)
    }

    pub fn get(&self, id: DefinitionId) -> &Definition {
        &self.definitions[id.0]
    }

    /// In the order in which they were made.
    pub fn all(&self) -> impl Iterator<Item = (DefinitionId, &Definition)> {
        self.definitions.iter().enumerate().map(|(index, definition)| (DefinitionId(index), definition))
    }
}
