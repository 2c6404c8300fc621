//! The lessons, in order.

use std::sync::LazyLock;

use corelab_base::Span;
use corelab_base::wording::{nearest, quoted};
use corelab_redcode::syntax::outline::{DirectiveKind, Outline};

use crate::Lesson;

/// Each lesson's part and name, with the text of `lessons/NAME.md`.
macro_rules! sources {
    ($($part:literal: $($name:literal)*;)*) => {
        &[$($(($part, $name, include_str!(concat!("../lessons/", $name, ".md"))),)*)*]
    };
}

const SOURCES: &[(&str, &str, &str)] = sources! {
    "First steps": "stay-alive" "addresses" "copying" "labels" "round-the-core" "first-imp";
    "Instructions": "fields" "modifiers" "arithmetic" "pointers" "loops" "moving-pointers" "decisions" "bug-wrong-field" "processes";
    "Fighting": "first-fight" "stone" "bug-own-bomb" "clear" "imp-gate" "paper" "stun" "scanner" "bug-missed-target";
    "Tricks": "imp-ring" "boot" "quickscan" "p-space";
    "The real game": "full-size" "beat-a-stone" "beat-a-paper" "ladder";
};

pub fn lessons() -> &'static [Lesson] {
    static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        (1..).zip(SOURCES).map(|(number, (part, name, text))| Lesson::read(number, part, name, text)).collect()
    });
    &LESSONS
}

impl Lesson {
    /// By its name, in any letter case, or by its number.
    pub fn named(name: &str) -> Result<&'static Self, String> {
        let is_it = |lesson: &&Self| lesson.name.eq_ignore_ascii_case(name) || name.parse() == Ok(lesson.number);
        lessons().iter().find(is_it).ok_or_else(|| {
            let help = match nearest(name, lessons().iter().map(|lesson| lesson.name)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "`corelab learn` lists them".to_owned(),
            };
            format!("there is no lesson {}; {help}", quoted(name))
        })
    }

    /// The `;lesson` line of a text, and what it names. A comment such as `;lesson learnt: be small` is prose.
    pub fn line_in(text: &str) -> Option<(Span, Result<&'static Self, String>)> {
        // Every warrior is asked at every keystroke, and few are lessons.
        text.as_bytes().windows(7).find(|word| word.eq_ignore_ascii_case(b";lesson"))?;
        let outline = Outline::new(text);
        outline.directives(DirectiveKind::Lesson).find_map(|(_, directive)| {
            let name = directive.value.of(text).split(';').next()?.trim_end();
            let is_a_name = !name.is_empty() && !name.contains([' ', '\t', ':']);
            let end = Span::at(directive.value.start + name.len());
            is_a_name.then(|| (directive.keyword.join(end), Self::named(name)))
        })
    }

    pub fn of(text: &str) -> Option<&'static Self> {
        Self::line_in(text)?.1.ok()
    }

    pub fn without_its_line(text: &str) -> String {
        let Some((line, _)) = Self::line_in(text) else { return text.to_owned() };
        let end = text[line.end..].find('\n').map_or(text.len(), |length| line.end + length + 1);
        [&text[..line.start], &text[end..]].concat()
    }

    pub fn next(&self) -> Option<&'static Self> {
        lessons().get(self.number)
    }

    /// This one and all before it.
    pub fn so_far(&self) -> &'static [Self] {
        &lessons()[..self.number]
    }

    pub fn has_taught(&self, word: &str) -> bool {
        self.so_far().iter().any(|lesson| lesson.teaches.contains(&word))
    }

    pub fn has_debugger(&self) -> bool {
        self.so_far().iter().any(|lesson| lesson.needs_debugger)
    }
}
