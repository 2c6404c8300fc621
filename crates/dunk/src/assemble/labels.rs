use std::collections::{HashMap, HashSet};

use corelab_base::wording::{nearest, quoted};
use corelab_base::{Diagnostic, Edit, Fix, Span};

use super::{Assembly, positioned};
use crate::machine::Register;
use crate::syntax::{Line, is_word};

#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub span: Span,
    pub position: usize,
}

/// The first definition of each label. Letter case is free.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    in_order: Vec<Label>,
    by_name: HashMap<String, Label>,
}

impl Labels {
    /// With more, the search for a near name would make a flood of unknown labels slow.
    const MOST_TO_COMPARE: usize = 100;

    pub(super) fn collect(text: &str, lines: &[Line], diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut labels = Self::default();
        for (position, line) in positioned(lines) {
            for span in line.labels().map(|token| token.span) {
                let name = span.of(text);
                if let Some(problem) = label_name_problem(name) {
                    diagnostics.push(Diagnostic::error("bad-label", span, problem));
                } else if let Some(first) = labels.get(name) {
                    let message = format!("the label {} is defined twice", quoted(name));
                    let twice = Diagnostic::error("duplicate-label", span, message);
                    diagnostics.push(twice.with_related(first.span, "first defined here"));
                } else {
                    labels.in_order.push(Label { span, position });
                    labels.by_name.insert(name.to_lowercase(), Label { span, position });
                }
            }
        }
        labels
    }

    pub fn get(&self, name: &str) -> Option<Label> {
        self.by_name.get(&name.to_lowercase()).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = Label> {
        self.in_order.iter().copied()
    }

    pub(super) fn nearest<'t>(&self, text: &'t str, name: &str) -> Option<&'t str> {
        nearest(name, self.iter().take(Self::MOST_TO_COMPARE).map(|label| label.span.of(text)))
    }
}

/// Why `name` cannot be a label.
pub fn label_name_problem(name: &str) -> Option<String> {
    if Register::named(name).is_some() {
        Some(format!("{} is a register, so it cannot be a label", quoted(name)))
    } else if !is_word(name) || name.starts_with(|first: char| first.is_ascii_digit()) {
        Some(format!(
            "{} cannot be a label: a label starts with a letter, and has only letters, digits and `_`",
            quoted(name)
        ))
    } else {
        None
    }
}

pub(super) fn unused(text: &str, assembly: &Assembly) -> Vec<Diagnostic> {
    let used: HashSet<String> = assembly.jumps().map(|jump| jump.text(text).to_lowercase()).collect();
    let unused = assembly.labels.iter().filter(|label| !used.contains(&label.span.of(text).to_lowercase()));
    unused
        .map(|Label { span, .. }| {
            let removal = Edit::delete(Line::head_with_colon(text, span));
            Diagnostic::hint("unused-label", span, format!("nothing jumps to {}", quoted(span.of(text))))
                .with_fix(Fix::suggestion("Remove the label", vec![removal]))
                .as_dead_code()
        })
        .collect()
}
