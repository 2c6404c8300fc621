//! Which hill a text is for.

use corelab_base::Span;

use crate::expand::{Expansion, expand};
use crate::syntax::outline::Outline;
use crate::{Hill, Options};

pub(super) struct Choice {
    pub hill: Hill,
    pub expansion: Expansion,
    /// The hills that were tried before it.
    pub rejections: Vec<Rejection>,
}

#[derive(Clone, Debug)]
pub struct Rejection {
    pub hill: Hill,
    pub is_tag: bool,
    /// By how many instructions the code is too long there; `None` if an assert fails, as it must to pass over a tag.
    pub excess: Option<usize>,
    pub failed_asserts: Vec<Span>,
}

pub(super) fn choose(text: &str, outline: &Outline, options: &Options) -> Choice {
    let adjusted = |hill: &Hill| options.adjustments.apply(*hill);
    let playable = |hill: &Hill| hill.settings.validate(1).is_ok();
    let table = || Hill::ALL.iter().map(adjusted).filter(playable);
    let mut candidates = Vec::new();
    if options.hill.is_none() {
        let tag = outline.tag(text).and_then(|tag| Hill::among(&options.own_hills, tag.of(text)).ok());
        candidates.extend(tag.iter().map(adjusted).filter(playable).map(|hill| (hill, true)));
        candidates.extend(table().filter(|_| options.default_hill.is_none()).map(|hill| (hill, false)));
    }

    let expand_for = |hill: Hill, earlier: Option<Expansion>| match earlier {
        Some(mut same) if !same.depends_on_hill || same.constants.settings == hill.settings => {
            same.constants.settings = hill.settings;
            same
        }
        stale => {
            let choice_depends_on_match = stale.is_some_and(|stale| stale.depends_on_match);
            let mut fresh = expand(text, outline, hill.settings, options);
            fresh.depends_on_match |= choice_depends_on_match;
            fresh
        }
    };
    let (mut rejections, mut earlier) = (Vec::new(), None);
    for (hill, is_tag) in candidates {
        let expansion = expand_for(hill, earlier);
        let excess = expansion.length.saturating_sub(hill.settings.max_length as usize);
        let failed_asserts: Vec<Span> = expansion.failed_asserts.iter().map(|assert| assert.span).collect();
        let asserts_hold = failed_asserts.is_empty();
        if asserts_hold && (is_tag || excess == 0) {
            return Choice { hill, expansion, rejections };
        }
        rejections.push(Rejection { hill, is_tag, excess: asserts_hold.then_some(excess), failed_asserts });
        earlier = Some(expansion);
    }
    let named = options.hill.or(options.default_hill).map(|hill| adjusted(&hill));
    let hill = named.or_else(|| table().next()).unwrap_or_else(|| adjusted(&Hill::STANDARD));
    Choice { hill, expansion: expand_for(hill, earlier), rejections }
}
