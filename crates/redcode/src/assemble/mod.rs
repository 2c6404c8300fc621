//! From statements to the load image, as pMARS's second pass does it.

mod choice;
mod commas;
mod definitions;
pub mod empty_equs;
mod encode;
mod fence;
pub mod hill_rules;
mod lines;
mod match_dependence;
mod mend_asserts;
mod missing_operand;
pub mod origin;
mod reserved_words;
pub mod undefined;
mod whole_file;
mod writing;

use std::sync::Arc;

use corelab_base::{Diagnostic, Edit, LineIndex, Order, Span, apply_edits, screen};
use corelab_mars::Warrior;

pub use self::choice::Rejection;
pub use self::commas::gaps;
pub use self::encode::{Encoded, Image, default_modifier, takes_one_operand};
pub use self::mend_asserts::mend_asserts;
use crate::expand::Expansion;
use crate::expand::symbols::Meaning;
use crate::syntax::outline::{DirectiveKind, Outline};
use crate::{Hill, Options};

const NO_NAME: &str = "Unknown";

/// A text, assembled: its warrior or its errors, and the way back from each instruction to its line.
#[derive(Clone, Debug)]
pub struct Assembly {
    #[doc(hidden)]
    pub text: Arc<str>,
    #[doc(hidden)]
    pub options: Options,
    #[doc(hidden)]
    pub lines: LineIndex,
    #[doc(hidden)]
    pub outline: Outline,
    #[doc(hidden)]
    pub expansion: Expansion,
    #[doc(hidden)]
    pub image: Image,
    hill: Hill,
    /// Why the hill of the `;redcode` tag was passed over.
    #[doc(hidden)]
    pub rejected_tag: Option<Rejection>,
    errors: Vec<Diagnostic>,
}

/// Assembles any text exactly as pMARS 0.9.5 does, and also reads the listing that `pmars -r 0` prints. One mistake
/// gives one error and hides no other.
pub fn assemble(text: &str, options: &Options) -> Assembly {
    let unreadable = screen(text);
    let text: Arc<str> = if unreadable.is_some() { "".into() } else { text.into() };
    let outline = Outline::new(&text);
    let choice::Choice { hill, mut expansion, rejections } = choice::choose(&text, &outline, options);
    let image = encode::encode(&mut expansion, &text);
    let errors = std::mem::take(&mut expansion.problems.errors);
    let rejected_tag = rejections.first().filter(|rejection| rejection.is_tag && rejection.hill != hill).cloned();
    let (lines, options) = (LineIndex::new(&text), options.clone());
    let mut assembly = Assembly { text, options, lines, outline, expansion, image, hill, rejected_tag, errors };

    let further =
        [whole_file::errors(&assembly, &rejections), undefined::errors(&assembly), hill_rules::errors(&assembly)];
    assembly.errors.extend(further.into_iter().flatten());
    reserved_words::explain(&mut assembly);
    empty_equs::explain(&mut assembly);
    fence::explain(&mut assembly);
    if let Some(unreadable) = unreadable {
        assembly.errors = vec![unreadable];
    }
    assembly.errors.order_by_key(|error| error.span);
    assembly
}

impl Assembly {
    /// `None` if there are errors.
    pub fn warrior(&self) -> Option<&Warrior> {
        self.errors.is_empty().then_some(&self.image.warrior)
    }

    /// In the order of the text. No lint is run.
    pub fn errors(&self) -> &[Diagnostic] {
        &self.errors
    }

    /// The hill that was given or chosen, with its adjustments.
    pub fn hill(&self) -> Hill {
        self.hill
    }

    /// From `;name` or the `Program` line of a listing, or `Unknown`.
    pub fn name(&self) -> &str {
        self.written_name().trim_end()
    }

    /// From `;author` or the `Program` line of a listing, or `Anonymous`.
    pub fn author(&self) -> &str {
        self.written_author().trim_end()
    }

    /// The line, from 1, that made the instruction at this index. For a macro, it is the line that calls it.
    pub fn line_of(&self, index: usize) -> Option<usize> {
        self.span_of(index).map(|span| self.lines.line_of(span.start) + 1)
    }

    /// The value of an EQU that is a plain number or sum, and the place of its text.
    pub fn constant(&self, name: &str) -> Option<(i64, Span)> {
        crate::constants::constant(self, name)
    }
}

#[doc(hidden)]
impl Assembly {
    /// `None` if the text gives no name, or an empty one.
    pub fn given_name(&self) -> Option<&str> {
        self.name_span().map(|_| self.name()).filter(|name| !name.is_empty())
    }

    pub(crate) fn written_name(&self) -> &str {
        self.name_span().map_or(NO_NAME, |value| value.of(&self.text))
    }

    fn name_span(&self) -> Option<Span> {
        let listed = self.outline.program_line.map(|line| line.name);
        let listed = listed.filter(|name| !["", NO_NAME].contains(&name.of(&self.text)));
        self.outline.last_value(DirectiveKind::Name).or(listed)
    }

    pub(crate) fn written_author(&self) -> &str {
        let listed = self.outline.program_line.map(|line| line.author).filter(|author| !author.is_empty());
        self.outline.last_value(DirectiveKind::Author).or(listed).map_or("Anonymous", |value| value.of(&self.text))
    }

    /// The nearest label on the instruction at this index or above it, with its own index.
    pub fn label_above(&self, index: usize) -> Option<(&str, usize)> {
        self.labels().filter(|(_, at)| *at <= index).min_by_key(|(_, at)| index - at)
    }

    /// What to call the part of the warrior that has this instruction: `stone (line 12)`.
    pub fn part_name(&self, index: usize) -> String {
        let line = format!("line {}", self.line_of(index).unwrap_or_default());
        self.label_above(index).map_or(line.clone(), |(label, _)| format!("{label} ({line})"))
    }

    /// The names of the EQUs.
    pub fn equs(&self) -> impl Iterator<Item = &str> {
        let equs = self.expansion.symbols.all().filter(|(_, definition)| matches!(definition.meaning, Meaning::Equ(_)));
        equs.map(|(_, definition)| self.expansion.names.text(definition.name))
    }

    /// The text after some edits, assembled, if that gives the same warrior and the same errors.
    pub fn after(&self, edits: &[Edit]) -> Option<Assembly> {
        let edited = assemble(&apply_edits(&self.text, edits), &self.options);
        let codes = |assembly: &Assembly| assembly.errors().iter().map(|error| error.code).collect::<Vec<_>>();
        let is_same = edited.image.warrior == self.image.warrior
            && edited.hill().settings == self.hill().settings
            && (edited.name(), edited.author()) == (self.name(), self.author())
            && codes(&edited) == codes(self);
        is_same.then_some(edited)
    }

    pub fn core_size(&self) -> u32 {
        self.hill.settings.core_size.max(1)
    }
}
