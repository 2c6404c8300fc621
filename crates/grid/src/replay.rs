//! The debugger's machine for any puzzle that is a list of moves.

use std::ops::Range;
use std::sync::Arc;

use corelab_base::{Files, LineIndex, SourceFile, Span};
use corelab_debug::{
    BoardView, Effects, Execution, Explanation, Explanations, Incident, IncidentKind, Machine, Presentation, Program,
    RegisterMachine, Scope, Site, Thread, ThreadState, Variable, View,
};
use corelab_directives::breaks;

/// A puzzle in the middle of being played.
pub trait Game: Clone + 'static {
    /// Plays the move with this index.
    fn play(&mut self, index: usize);

    /// Whether it has been won. `is_last` says that no move is left.
    fn is_won(&self, is_last: bool) -> bool;

    /// How it stands once it is over.
    fn verdict(&self) -> String;

    /// What the move with this index is about to do.
    fn forecast(&self, index: usize) -> String;

    fn registers(&self) -> Vec<(&'static str, i64)>;

    /// The number of its first row, and its rows as text.
    fn rows(&self) -> (usize, Vec<String>);

    fn view(&self) -> BoardView;
}

#[derive(Clone)]
pub struct Replay<G> {
    program: Arc<Program>,
    game: G,
    played: usize,
}

impl<G: Game> Replay<G> {
    /// `moves` holds each move's place in the file, in order.
    pub fn start(
        file: &SourceFile,
        title: &str,
        moves: &[Span],
        game: G,
        files: &dyn Files,
    ) -> Result<Box<dyn Machine>, String> {
        if moves.is_empty() {
            return Err("this file has no moves to step through; `corelab solve` finds some".to_owned());
        }
        let lines = LineIndex::new(&file.text);
        // Columns are counted on from the move before, since one line may hold them all.
        let sites = moves.iter().scan((0, 1), |(counted_to, column), span| {
            let line = lines.line_of(span.start);
            if *counted_to < lines.span(line).start {
                (*counted_to, *column) = (lines.span(line).start, 1);
            }
            *column += file.text[*counted_to..span.start].chars().count();
            *counted_to = span.start;
            Some(Site { line: line + 1, column: *column, text: span.of(&file.text).to_uppercase(), ..Site::default() })
        });
        let name = file.path.file_name().unwrap_or_default().display().to_string();
        let title = format!("{name}, {title}");
        let program = Program {
            title,
            threads: vec![Thread::new(name, file, files)],
            sites: sites.collect(),
            ..Program::default()
        };
        Ok(Box::new(Self { program: Arc::new(breaks::marked(program, &file.text)), game, played: 0 }))
    }

    fn is_out_of_moves(&self) -> bool {
        self.played == self.program.sites.len()
    }

    fn is_won(&self) -> bool {
        self.played > 0 && self.game.is_won(self.is_out_of_moves())
    }

    fn is_lost(&self) -> bool {
        self.is_out_of_moves() && !self.is_won()
    }

    fn status(&self) -> String {
        self.outcome().unwrap_or_else(|| self.game.forecast(self.played))
    }
}

impl<G: Game> Execution for Replay<G> {
    fn program(&self) -> &Program {
        &self.program
    }

    fn turn(&self) -> Option<usize> {
        (!self.is_out_of_moves() && !self.is_won()).then_some(0)
    }

    fn thread(&self, _thread: usize) -> ThreadState {
        let address = self.played - usize::from(self.turn().is_none());
        let processes = usize::from(!self.is_lost());
        ThreadState { address, site: Some(address), cycle: self.played as u64, process: 0, processes }
    }

    fn step(&mut self, effects: &mut Effects) {
        let before = self.game.registers();
        self.game.play(self.played);
        self.played += 1;
        let after = self.game.registers();
        effects.writes.extend((0..after.len()).filter(|index| before[*index] != after[*index]));
        if self.is_lost() {
            effects.incidents.push(Incident { kind: IncidentKind::Failure, thread: 0, address: self.played - 1 });
        }
    }
}

impl<G: Game> Explanations for Replay<G> {
    fn explain(&self, _incident: Incident) -> Explanation {
        Explanation { text: self.status(), cause: None }
    }

    fn outcome(&self) -> Option<String> {
        self.turn().is_none().then(|| self.game.verdict())
    }

    fn forecast(&self, _thread: usize) -> String {
        self.status()
    }

    fn fate(&self) -> [&'static str; 2] {
        if self.is_won() { ["is won", "was won"] } else { ["is lost", "was lost"] }
    }

    fn why(&self, _thread: usize) -> Option<Explanation> {
        Some(Explanation { text: self.status(), cause: None })
    }
}

impl<G: Game> RegisterMachine for Replay<G> {
    fn registers(&self) -> Vec<(&'static str, i64)> {
        self.game.registers()
    }
}

impl<G: Game> Presentation for Replay<G> {
    fn view(&self) -> View {
        View::Board(self.game.view())
    }

    fn scopes(&self, _thread: usize) -> Vec<Scope> {
        ["Board", "State"].map(|name| Scope { name, paged_length: None }).into()
    }

    fn variables(&self, _thread: usize, scope: usize, _page: Range<usize>) -> Vec<Variable> {
        if scope == 0 {
            let (first, rows) = self.game.rows();
            return rows
                .into_iter()
                .zip(first..)
                .map(|(row, number)| Variable::new(format!("row {number:02}"), row))
                .collect();
        }
        let status = Variable::new(if self.turn().is_some() { "next" } else { "outcome" }, self.status());
        self.register_variables().into_iter().chain([status]).collect()
    }

    fn inline_values(&self, thread: usize) -> Vec<(usize, String)> {
        self.registers_inline(thread)
    }
}
