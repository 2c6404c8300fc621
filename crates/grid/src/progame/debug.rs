use corelab_base::{Faulty, Files, SourceFile, Span};
use corelab_debug::{BoardView, Machine};

use super::parse::Keyword;
use super::rules::effect;
use super::{Course, Square, parse, spaced};
use crate::replay::{Game, Replay};

/// `seed` decides how the inputs are replaced.
pub fn debug(file: &SourceFile, seed: u64, files: &dyn Files) -> Result<Box<dyn Machine>, String> {
    Faulty::screen(file)?;
    let puzzle = parse(&file.text);
    Faulty::check(&file.path, &file.text, &puzzle.diagnostics)?;
    let (course, inputs) = puzzle.runnable().map_err(|errors| errors[0].message.clone())?;
    let rolled = course.roll(inputs, &mut fastrand::Rng::with_seed(seed));
    let spans: Vec<Span> = puzzle.line(Keyword::Inputs).into_iter().flat_map(|line| line.inputs(&file.text)).collect();
    let attempt = Attempt { course, inputs: inputs.to_vec(), rolled, marker: course.start };
    Replay::start(file, &format!("ProGame 0 level {}, seed {seed}", course.level), &spans, attempt, files)
}

#[derive(Clone)]
struct Attempt {
    course: Course,
    inputs: Vec<u8>,
    /// The inputs after replacement.
    rolled: Vec<u8>,
    marker: Square,
}

impl Game for Attempt {
    fn play(&mut self, index: usize) {
        self.marker = self.marker.after(self.rolled[index]);
    }

    fn is_won(&self, is_last: bool) -> bool {
        is_last && self.marker == self.course.target
    }

    fn verdict(&self) -> String {
        let (rolled, marker, target) = (spaced(&self.rolled), self.marker, self.course.target);
        match self.is_won(true) {
            true => format!("won: the inputs became {rolled}, and the marker ends on the target at {target}"),
            false => format!("lost: the inputs became {rolled}, and the marker ends at {marker}, not at {target}"),
        }
    }

    fn forecast(&self, index: usize) -> String {
        let (typed, rolled) = (self.inputs[index], self.rolled[index]);
        let is_kept = self.course.rules()[index].results(typed).len() == 1;
        let fate = if is_kept { "is kept".to_owned() } else { format!("is replaced by {rolled}") };
        format!("{typed} {fate}, so the marker {}", effect(rolled))
    }

    fn registers(&self) -> Vec<(&'static str, i64)> {
        vec![("row", self.marker.row.into()), ("column", self.marker.column.into())]
    }

    fn rows(&self) -> (usize, Vec<String>) {
        (usize::from(*Square::RANGE.start()), self.course.drawing(self.marker))
    }

    fn view(&self) -> BoardView {
        self.course.view(self.marker)
    }
}

impl Course {
    pub fn view(self, marker: Square) -> BoardView {
        let (origin, side) = (usize::from(*Square::RANGE.start()), Square::RANGE.len());
        let place = |square: Square| vec![[square.row, square.column].map(|number| usize::from(number) - origin)];
        BoardView {
            rows: side,
            columns: side,
            origin,
            targets: place(self.target),
            pieces: place(marker),
            ..BoardView::default()
        }
    }
}
