use corelab_base::wording::markdown_block;
use corelab_base::{Diagnostic, Document, Edit, Fix, Span};
use corelab_directives::allow;
use corelab_ide::{Analysis, Completion, CompletionKind, Hover, InlayHint, Language, Lens, RunReport, Topic, Waiver};

use super::parse::{Keyword, Line};
use super::rules::{effect, rules_of};
use super::{Odds, Puzzle, parse, spaced, topics};
use crate::editing;
use crate::words::words;

pub struct ProGame;

impl ProGame {
    pub const ID: &str = "progame";
}

impl Language for ProGame {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn extensions(&self) -> &'static [&'static str] {
        &[Self::ID]
    }

    fn analyze(&self, document: Document) -> Box<dyn Analysis> {
        Box::new(File { puzzle: parse(&document.text), document })
    }

    fn topics(&self) -> Vec<Topic> {
        topics::all().into_iter().chain([allow::topic()]).collect()
    }
}

struct File {
    document: Document,
    puzzle: Puzzle,
}

impl File {
    fn lines(&self) -> impl Iterator<Item = (Keyword, Line)> {
        Keyword::ALL.into_iter().filter_map(|keyword| Some((keyword, self.puzzle.line(keyword)?)))
    }

    fn hover_on_input(&self, line: Line, offset: usize) -> Option<Hover> {
        let text = &*self.document.text;
        let (index, span) = line.inputs(text).enumerate().filter(|(_, span)| span.touches(offset)).last()?;
        let rule = rules_of(self.puzzle.level?)?.get(index)?;
        let digit = span.of(text).parse().ok().filter(|digit| *digit <= 9)?;
        let results = rule.results(digit);
        let fate = match results.len() {
            1 => format!("{digit} is kept, so the marker {}", effect(digit)),
            _ => format!("{digit} is replaced, so the marker {}", results.map(effect).collect::<Vec<_>>().join(" or ")),
        };
        let mut markdown = format!("Input {}: {rule}.\n\nThis {fate}.", index + 1);
        if let (Some(course), Some(inputs)) = (self.puzzle.course, &self.puzzle.inputs) {
            let drawing = Odds::of(course, &inputs[..=index]).drawing(course.target);
            markdown +=
                &format!(" Its chances of being on each square are then:\n\n{}", markdown_block("text", &drawing));
        }
        Some(Hover { span, markdown })
    }
}

impl Analysis for File {
    fn document(&self) -> &Document {
        &self.document
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        [self.puzzle.diagnostics.clone(), allow::mistakes(&self.document.text, || ProGame.topics())].concat()
    }

    fn waivers(&self) -> Vec<Waiver> {
        allow::waivers(&self.document.text)
    }

    fn waive(&self, diagnostic: &Diagnostic) -> Option<Fix> {
        Some(allow::action(&self.document.text, diagnostic))
    }

    fn target(&self) -> Option<String> {
        self.puzzle.level.map(|level| format!("level {level}"))
    }

    fn hover(&self, offset: usize) -> Option<Hover> {
        let (keyword, line) = self.lines().find(|(_, line)| line.span().touches(offset))?;
        let topic = topics::keyword(keyword).markdown();
        match (keyword, self.puzzle.level) {
            (Keyword::Inputs, _) if !line.keyword.touches(offset) => self.hover_on_input(line, offset),
            (Keyword::Inputs, _) => Some(Hover { span: line.keyword, markdown: topic }),
            (Keyword::Level, Some(level)) => {
                Some(Hover { span: line.span(), markdown: format!("{topic}\n\n{}", topics::level(level)) })
            }
            _ => Some(Hover { span: line.span(), markdown: topic }),
        }
    }

    fn completions(&self, offset: usize) -> Vec<Completion> {
        let Some(span) = editing::keyword_being_typed(&self.document.text, offset) else { return Vec::new() };
        let unused = Keyword::ALL.into_iter().filter(|keyword| self.puzzle.line(*keyword).is_none());
        unused.map(|keyword| editing::completion(topics::keyword(keyword), CompletionKind::Keyword, span)).collect()
    }

    fn inlay_hints(&self) -> Vec<InlayHint> {
        editing::outcome_hint(self, self.puzzle.line(Keyword::Inputs).map(Line::span))
    }

    fn actions(&self, _span: Span) -> Vec<Fix> {
        let Some(course) = self.puzzle.course else { return Vec::new() };
        let (best, chance) = course.solve();
        if !chance.is_possible() || self.puzzle.inputs.as_ref().is_some_and(|own| !chance.beats(course.chance(own))) {
            return Vec::new();
        }
        let (verb, edit) = match self.puzzle.line(Keyword::Inputs) {
            Some(line) => ("Change to", Edit::replace(line.rest, format!(" {}", spaced(&best)))),
            None => ("Insert", editing::append(&self.document.text, &[format!("inputs {}", spaced(&best))])),
        };
        vec![Fix::suggestion(format!("{verb} the likeliest solution (probability {chance})"), vec![edit])]
    }

    fn lenses(&self) -> Vec<Lens> {
        editing::run_and_debug(self.puzzle.line(Keyword::Inputs).map(|line| line.keyword))
    }

    fn run(&self, _task: Option<usize>) -> Result<RunReport, String> {
        let (course, inputs) = self.puzzle.runnable().map_err(|errors| errors[0].message.clone())?;
        let chance = course.chance(inputs);
        Ok(RunReport { succeeded: chance.is_possible(), summary: format!("wins with probability {chance}") })
    }

    fn format(&self) -> Result<Vec<Edit>, String> {
        let text = &*self.document.text;
        Ok(editing::format_lines(text, |code| {
            let (keyword, line) = self.lines().find(|(_, line)| line.span() == code)?;
            if self.puzzle.diagnostics.iter().any(|error| !error.span.is_empty() && code.contains(error.span)) {
                return None;
            }
            let values = match keyword {
                Keyword::Inputs => spaced(self.puzzle.inputs.as_ref()?),
                _ => words(text, line.rest).map(|word| word.of(text)).collect::<Vec<_>>().join(","),
            };
            Some(format!("{} {values}", keyword.name()).trim_end().to_owned())
        }))
    }
}
