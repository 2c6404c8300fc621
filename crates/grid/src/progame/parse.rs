//! A `.progame` file: the lines `level`, `start`, `target` and `inputs`, in any order.

use corelab_base::content_lines;
use corelab_base::wording::{counted, nearest, quoted};
use corelab_base::{Diagnostic, Span};

use super::rules::rules_of;
use super::{Course, Square};
use crate::words::{MAX_ERRORS, characters, too_many_errors, unknown, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Level,
    Start,
    Target,
    Inputs,
}

impl Keyword {
    pub const ALL: [Self; 4] = [Self::Level, Self::Start, Self::Target, Self::Inputs];

    pub const fn name(self) -> &'static str {
        ["level", "start", "target", "inputs"][self as usize]
    }

    pub const fn example(self) -> &'static str {
        ["level 1", "start 3,3", "target 4,8", "inputs 1 1 0 2"][self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub keyword: Span,
    /// All that follows the keyword, up to any comment.
    pub rest: Span,
}

impl Line {
    pub fn span(self) -> Span {
        self.keyword.join(self.rest)
    }

    /// The places of the digits, which either stand apart or are all one word.
    pub fn inputs(self, text: &str) -> impl Iterator<Item = Span> {
        let is_one_word = words(text, self.rest).nth(1).is_none();
        let apart = words(text, self.rest).filter(move |_| !is_one_word);
        let together = words(text, self.rest).take(is_one_word.into()).flat_map(|word| characters(text, word));
        apart.chain(together.map(|(_, span)| span))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Puzzle {
    /// `None` if its level or one of its squares is missing or wrong.
    pub course: Option<Course>,
    /// `None` if they are missing or wrong.
    pub inputs: Option<Vec<u8>>,
    pub diagnostics: Vec<Diagnostic>,
    pub(super) level: Option<u8>,
    lines: [Option<Line>; 4],
}

type Reading<T> = Result<T, Box<Diagnostic>>;

pub fn parse(text: &str) -> Puzzle {
    let mut puzzle = Puzzle::default();
    for (_, code, _) in content_lines(text).filter(|(_, code, _)| !code.is_empty()) {
        if puzzle.diagnostics.len() == MAX_ERRORS {
            puzzle.diagnostics.push(too_many_errors(code));
            break;
        }
        let error = puzzle.note_line(text, code).err();
        puzzle.diagnostics.extend(error.map(|error| *error));
    }
    // A line that was not understood may be the one that seems to be missing.
    if puzzle.diagnostics.is_empty() {
        let required = [Keyword::Level, Keyword::Start, Keyword::Target].into_iter();
        puzzle.diagnostics = required.filter(|keyword| puzzle.line(*keyword).is_none()).map(missing).collect();
    }
    let level = puzzle.read(Keyword::Level, |line| read_level(text, line));
    let start = puzzle.read(Keyword::Start, |line| read_square(text, line));
    let target = puzzle.read(Keyword::Target, |line| read_square(text, line));
    puzzle.inputs = puzzle.read(Keyword::Inputs, |line| read_inputs(text, line, level));
    puzzle.course = level.zip(start.zip(target)).map(|(level, (start, target))| Course { level, start, target });
    Puzzle { level, ..puzzle }
}

impl Puzzle {
    pub(super) fn line(&self, keyword: Keyword) -> Option<Line> {
        self.lines[keyword as usize]
    }

    /// The course and the inputs, or all that keeps the file from being run.
    pub fn runnable(&self) -> Result<(Course, &[u8]), Vec<Diagnostic>> {
        match (self.course, &self.inputs) {
            _ if !self.diagnostics.is_empty() => Err(self.diagnostics.clone()),
            (Some(course), Some(inputs)) => Ok((course, inputs)),
            _ => Err(vec![missing(Keyword::Inputs)]),
        }
    }

    fn note_line(&mut self, text: &str, code: Span) -> Reading<()> {
        let word = words(text, code).next().unwrap_or(code);
        let Some(keyword) = Keyword::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(word.of(text)))
        else {
            let near = nearest(word.of(text), Keyword::ALL.map(Keyword::name));
            let help = near.map_or("a line starts with level, start, target or inputs".to_owned(), |near| {
                format!("did you mean `{near}`?")
            });
            return Err(unknown("unknown-keyword", text, word, "a keyword", &help).into());
        };
        if let Some(first) = self.line(keyword) {
            let twice =
                Diagnostic::error("repeated-line", word, format!("a file has only one `{}` line", keyword.name()));
            return Err(twice.with_related(first.keyword, "the first one").into());
        }
        self.lines[keyword as usize] = Some(Line { keyword: word, rest: Span::new(word.end, code.end) });
        Ok(())
    }

    fn read<T>(&mut self, keyword: Keyword, read: impl Fn(Line) -> Reading<T>) -> Option<T> {
        read(self.line(keyword)?).map_err(|error| self.diagnostics.push(*error)).ok()
    }
}

fn missing(keyword: Keyword) -> Diagnostic {
    Diagnostic::error("missing-line", Span::at(0), format!("this file has no `{}` line", keyword.name()))
        .with_help(format!("add one such as `{}`", keyword.example()))
}

fn read_level(text: &str, line: Line) -> Reading<u8> {
    let value = corelab_base::trimmed(text, line.rest);
    let level = value.of(text).parse().ok().filter(|level| rules_of(*level).is_some());
    let span = if value.is_empty() { line.keyword } else { value };
    level.ok_or_else(|| Diagnostic::error("unknown-level", span, "the level must be 1, 2, 3 or 4").into())
}

fn read_square(text: &str, line: Line) -> Reading<Square> {
    let malformed = |span| Diagnostic::error("bad-square", span, "a square is written ROW,COLUMN, such as `4,8`");
    let [row, column] = words(text, line.rest).take(3).collect::<Vec<_>>()[..] else {
        return Err(malformed(line.span()).into());
    };
    let number = |span: Span, what| match span.of(text) {
        word if !word.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) => {
            Err(Box::new(malformed(span)))
        }
        word => word.parse().ok().filter(|number| Square::RANGE.contains(number)).ok_or_else(|| {
            let message = format!("{what} {} is off the board", quoted(word));
            Diagnostic::error("off-board", span, message).with_help("rows and columns run from 3 to 8").into()
        }),
    };
    Ok(Square { row: number(row, "row")?, column: number(column, "column")? })
}

fn read_inputs(text: &str, line: Line, level: Option<u8>) -> Reading<Vec<u8>> {
    let digit = |span: Span| match span.of(text).as_bytes() {
        [digit @ b'0'..=b'9'] => Ok(digit - b'0'),
        _ => Err(Box::new(unknown("bad-input", text, span, "an input", "an input is one digit, from 0 to 9"))),
    };
    let inputs = line.inputs(text).map(digit).collect::<Reading<Vec<u8>>>()?;
    match level.zip(level.and_then(rules_of)) {
        Some((level, rules)) if rules.len() != inputs.len() => {
            let message = format!("level {level} takes {}, not {}", counted(rules.len(), "input"), inputs.len());
            Err(Diagnostic::error("input-count", line.span(), message).into())
        }
        _ => Ok(inputs),
    }
}
