//! Telling apart texts that give the same code now, and may not in another match.

use super::Assembly;
use crate::syntax::outline::DirectiveKind;

impl Assembly {
    /// `None` if the code is the same in every match on its hill. Otherwise it may change with the number of rounds, the
    /// number of warriors or the warrior's place among them, and this is all that decides how: two assemblies with the
    /// same key give the same code in every match. Comments, the name and the width of blanks are no part of it.
    #[doc(hidden)]
    pub fn match_dependent_key(&self) -> Option<String> {
        if !self.expansion.depends_on_match {
            return None;
        }
        let (outline, options) = (&self.outline, &self.options);
        // A text that chooses its own hill may choose another in another match.
        let tag = options.hill.is_none().then(|| outline.tag(&self.text).map(|tag| tag.of(&self.text)));
        let mut key = format!("{tag:?} {:?}", options.defines);
        for line in outline.code.clone() {
            let (opening, tokens) = match &outline.lines[line].directive {
                Some(assert) if assert.kind == DirectiveKind::Assert => ("\n;assert ", &assert.tokens[..]),
                _ => ("\n", outline.tokens(line)),
            };
            for (index, token) in tokens.iter().enumerate() {
                key.push_str(if index == 0 {
                    opening
                } else if token.follows_blank {
                    " "
                } else {
                    ""
                });
                key.push_str(token.keyword().map_or(token.span.of(&self.text), |keyword| keyword.name()));
            }
        }
        Some(key)
    }
}
