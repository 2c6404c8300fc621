use std::sync::OnceLock;

use corelab_base::wording::{counted, markdown_block};
use corelab_base::{Diagnostic, Document, Edit, Fix, Span, line_ending};
use corelab_directives::allow;
use corelab_ide::{Analysis, Completion, CompletionKind, Hover, InlayHint, Language, Lens, RunReport, Topic, Waiver};

use super::board::Place;
use super::glyphs::{GLYPHS, Glyph};
use super::{Answer, Dance, Direction, Puzzle, parse, solve, topics};
use crate::editing;
use crate::words::{characters, words};

/// The editor waits for its actions, so their search is a small one.
const SEARCH_BYTES: usize = 4 << 20;
const MOVES_PER_LINE: usize = 20;

pub struct Disco;

impl Disco {
    pub const ID: &str = "disco";
}

impl Language for Disco {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn extensions(&self) -> &'static [&'static str] {
        &[Self::ID]
    }

    fn analyze(&self, document: Document) -> Box<dyn Analysis> {
        let puzzle = parse(&document.text);
        let is_sound = !puzzle.diagnostics.iter().any(Diagnostic::is_error);
        let dance = puzzle.board.as_ref().filter(|_| is_sound).map(|board| Dance::of(board, &puzzle.moves));
        Box::new(File { document, puzzle, dance, answer: OnceLock::new() })
    }

    fn topics(&self) -> Vec<Topic> {
        topics::all().into_iter().chain([allow::topic()]).collect()
    }
}

struct File {
    document: Document,
    puzzle: Puzzle,
    /// `None` if the file has an error.
    dance: Option<Dance>,
    answer: OnceLock<Answer>,
}

impl File {
    fn hover_on_glyph(&self, offset: usize) -> Option<Hover> {
        let (row, line) = self.puzzle.rows.iter().enumerate().find(|(_, line)| line.touches(offset))?;
        let squares = characters(&self.document.text, *line).enumerate();
        let (column, (character, span)) = squares.take_while(|(_, (_, span))| span.start <= offset).last()?;
        let markdown = format!(
            "{}\n\nThis is square `{}`.",
            topics::glyph(Glyph::of(character)?).markdown(),
            Place([row, column])
        );
        Some(Hover { span, markdown })
    }

    fn hover_on_move(&self, offset: usize) -> Option<Hover> {
        let Puzzle { board, moves, move_spans, .. } = &self.puzzle;
        let index = move_spans.partition_point(|span| span.start <= offset).checked_sub(1)?;
        let span = Some(move_spans[index]).filter(|span| span.touches(offset))?;
        let Some(board) = board else {
            return Some(Hover { span, markdown: topics::direction(moves[index]).markdown() });
        };
        let mut dance = Dance::of(board, &moves[..index]);
        let effect = if dance.is_won {
            format!("never played, since the puzzle is {}", dance.summary(board))
        } else {
            let effect = board.describe(&dance.dancers, moves[index]);
            dance.play(board, moves[index]);
            if dance.is_won { effect + ", and that wins" } else { effect }
        };
        let drawing = markdown_block("text", &board.drawing(&dance.dancers).join("\n"));
        Some(Hover {
            span,
            markdown: format!("Move {}, `{}`: {effect}.\n\n{drawing}", index + 1, moves[index].letter()),
        })
    }

    /// The edits that make `solution` the file's only moves. Comments stay.
    fn write_moves(&self, solution: &[Direction]) -> Vec<Edit> {
        let text = &*self.document.text;
        let spaced =
            |moves: &[Direction]| moves.iter().map(|step| step.letter().to_string()).collect::<Vec<_>>().join(" ");
        let lines: Vec<String> = solution.chunks(MOVES_PER_LINE).map(spaced).collect();
        let Some(keyword) = self.puzzle.moves_keyword else {
            return vec![editing::append(text, &[&["moves".to_owned()], &lines[..]].concat())];
        };
        let written =
            corelab_base::content_lines(text).filter(|(_, code, _)| code.end > keyword.end && !code.is_empty());
        let mut edits: Vec<Edit> = Vec::new();
        for (_, code, _) in written {
            let old = Span::new(code.start.max(keyword.end), code.end);
            let gap = if old.start == keyword.end { " " } else { "" };
            let new = if edits.is_empty() { gap.to_owned() + &lines.join(line_ending(text)) } else { String::new() };
            edits.push(Edit::replace(old, new));
        }
        if edits.is_empty() { vec![editing::append(text, &lines)] } else { edits }
    }
}

impl Analysis for File {
    fn document(&self) -> &Document {
        &self.document
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        let unplayed = self.dance.as_ref().map_or(&[][..], |dance| &self.puzzle.move_spans[dance.moves..]);
        let surplus = unplayed.iter().copied().reduce(Span::join).map(|span| {
            let message = format!("the puzzle is won with {} to spare", counted(unplayed.len(), "move"));
            Diagnostic::hint("after-the-win", span, message).as_dead_code()
        });
        [
            self.puzzle.diagnostics.iter().cloned().chain(surplus).collect(),
            allow::mistakes(&self.document.text, || Disco.topics()),
        ]
        .concat()
    }

    fn waivers(&self) -> Vec<Waiver> {
        allow::waivers(&self.document.text)
    }

    fn waive(&self, diagnostic: &Diagnostic) -> Option<Fix> {
        Some(allow::action(&self.document.text, diagnostic))
    }

    fn hover(&self, offset: usize) -> Option<Hover> {
        let keyword = |span: Option<Span>, topic: fn() -> Topic| {
            span.filter(|span| span.touches(offset)).map(|span| Hover { span, markdown: topic().markdown() })
        };
        keyword(self.puzzle.board_keyword, topics::board)
            .or_else(|| keyword(self.puzzle.moves_keyword, topics::moves))
            .or_else(|| self.hover_on_glyph(offset))
            .or_else(|| self.hover_on_move(offset))
    }

    fn completions(&self, offset: usize) -> Vec<Completion> {
        let Puzzle { board_keyword, moves_keyword, .. } = self.puzzle;
        let (text, here) = (&*self.document.text, Span::at(offset));
        let is_in_comment = text[..offset].rfind([';', '\r', '\n']).is_some_and(|at| text[at..].starts_with(';'));
        if is_in_comment {
            return Vec::new();
        }
        if moves_keyword.is_some_and(|keyword| keyword.end < offset) {
            return Direction::ALL
                .map(|step| editing::completion(topics::direction(step), CompletionKind::Value, here))
                .into();
        }
        let is_on_board = board_keyword.is_some_and(|keyword| keyword.end < offset);
        let keyword = editing::keyword_being_typed(text, offset).map(|span| {
            editing::completion(
                if is_on_board { topics::moves() } else { topics::board() },
                CompletionKind::Keyword,
                span,
            )
        });
        // Most keyboards have no way to type the warps.
        let glyphs = GLYPHS
            .iter()
            .filter(|_| is_on_board)
            .map(|glyph| editing::completion(topics::glyph(glyph), CompletionKind::Value, here));
        keyword.into_iter().chain(glyphs).collect()
    }

    fn inlay_hints(&self) -> Vec<InlayHint> {
        editing::outcome_hint(self, self.puzzle.moves_keyword)
    }

    fn actions(&self, _span: Span) -> Vec<Fix> {
        let Some(board) = &self.puzzle.board else { return Vec::new() };
        let answer =
            self.answer.get_or_init(|| solve(board, board.start(), board.states_in(SEARCH_BYTES), &mut |_| true).0);
        let Answer::Shortest(solution) = answer else { return Vec::new() };
        if self.dance.as_ref().is_some_and(|dance| dance.is_won && self.puzzle.moves.len() == solution.len()) {
            return Vec::new();
        }
        let verb = if self.puzzle.moves.is_empty() { "Insert" } else { "Replace the moves with" };
        vec![Fix::suggestion(
            format!("{verb} a shortest solution ({})", counted(solution.len(), "move")),
            self.write_moves(solution),
        )]
    }

    fn lenses(&self) -> Vec<Lens> {
        editing::run_and_debug(self.puzzle.moves_keyword)
    }

    fn run(&self, _task: Option<usize>) -> Result<RunReport, String> {
        let (board, dance) = self.puzzle.board.as_ref().zip(self.dance.as_ref()).ok_or("this file has errors")?;
        Ok(RunReport { succeeded: dance.is_won, summary: dance.summary(board) })
    }

    /// Letters stay grouped as they were, since the groups are the author's phrasing.
    fn format(&self) -> Result<Vec<Edit>, String> {
        let (text, case) = (&*self.document.text, self.document.config.format.case);
        let first_moves = self.puzzle.moves_keyword.map_or(usize::MAX, |keyword| keyword.start);
        let word = |word: Span| match word.of(text) {
            keyword if [self.puzzle.board_keyword, self.puzzle.moves_keyword].contains(&Some(word)) => {
                keyword.to_lowercase()
            }
            letters if word.start > first_moves => case.apply(letters),
            row => row.to_owned(),
        };
        Ok(editing::format_lines(text, |code| match code.end > first_moves {
            true => Some(words(text, code).map(word).collect::<Vec<_>>().join(" ")).filter(|line| !line.is_empty()),
            false => Some(word(code)),
        }))
    }
}
