use std::collections::{BTreeMap, HashSet};

use corelab_base::{Diagnostic, Span};

use crate::syntax::names::Name;
use crate::syntax::token::Token;

/// The errors so far. A mistake is kept once, however often a loop or an EQU repeats it.
#[derive(Clone, Debug, Default)]
pub struct Problems {
    pub errors: Vec<Diagnostic>,
    seen: HashSet<(Span, &'static str)>,
    /// The places of each name that has no definition.
    pub undefined: BTreeMap<(Name, Span), Token>,
}

impl Problems {
    pub fn report(&mut self, error: Diagnostic) {
        if self.seen.insert((error.span, error.code)) {
            self.errors.push(error);
        }
    }

    pub fn note_undefined(&mut self, tokens: &[Token]) {
        for (name, token) in tokens.iter().filter_map(|token| Some((token.name()?, token))) {
            self.undefined.entry((name, token.span)).or_insert(*token);
        }
    }
}
