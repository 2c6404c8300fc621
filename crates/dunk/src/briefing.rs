//! What a player is told of a level: its goal and its courts.

use corelab_base::wording::{clipped, counted, printable, wrapped};

use crate::levels::Level;
use crate::machine::{BASKET, MAX_LINES, Registers};

/// How many of a level's courts are drawn.
pub(crate) const TASKS_SHOWN: usize = 12;
/// A comment this wide can be read beside the view of the court.
const COMMENT_WIDTH: usize = 72;

/// How a briefing is told from other comments.
pub(crate) const OPENING: &str = "Level:";

impl Level {
    /// Such as `Shadow (3 tasks, par 6, at most 7 lines)`.
    pub fn title(&self) -> String {
        format!("{} ({})", self.name, self.facts())
    }

    pub(crate) fn facts(&self) -> String {
        let mut facts = vec![counted(self.tasks.len(), "task")];
        facts.extend(self.par.map(|par| format!("par {par}")));
        facts.extend((self.max_lines < MAX_LINES).then(|| format!("at most {}", counted(self.max_lines, "line"))));
        facts.join(", ")
    }

    /// A row for each task, under the positions. The tasks are numbered from `first`.
    pub(crate) fn courts(&self, first: usize) -> String {
        let shown = &self.tasks[..self.tasks.len().min(TASKS_SHOWN)];
        let width = format!("task {}  ", first + shown.len() - 1).len();
        let mut rows = vec![format!("{:width$}{}", "", Registers::ruler())];
        let row = |(number, task): (usize, &Registers)| format!("{:width$}{}", format!("task {number}"), task.lineup());
        rows.extend((first..).zip(shown).map(row));
        let hidden = self.tasks.len() - shown.len();
        rows.extend((hidden > 0).then(|| format!("and {}", counted(hidden, "more task"))));
        rows.join("\n")
    }

    /// The goal and the courts, as lines of comments.
    pub(crate) fn briefing(&self, first: usize) -> Vec<String> {
        let goal = format!(
            "Move G1 and G2 with MV and pass with PS, so that the ball (*) ends at {BASKET} in every task. \
             R1 and R2 take it from a runner who passes one of them, and from a pass over both."
        );
        let about = format!("{OPENING} {}. {}", clipped(&self.title(), 200), clipped(&self.description, 1000));
        let mut lines =
            [wrapped(&about, COMMENT_WIDTH), vec![String::new()], wrapped(&goal, COMMENT_WIDTH), vec![String::new()]]
                .concat();
        lines.extend(self.courts(first).lines().map(str::to_owned));
        // After `;;` no word can be taken for a directive, whatever a level's description says.
        lines.iter().map(|line| format!(";; {}", printable(line)).trim_end().to_owned()).collect()
    }

    /// A file in which to play it.
    pub fn starter(&self) -> String {
        format!(";level {}\n{}\n\n", self.id, self.briefing(1).join("\n"))
    }
}
