use super::{BASKET, Ending, Foul, Register, Registers, Run};

const COLUMN_WIDTH: usize = 4;

impl Registers {
    /// Two lines: the positions, and who stands on them. A star marks the ball.
    pub fn drawing(self) -> String {
        format!("{}\n{}", Self::ruler(), self.lineup())
    }

    pub(crate) fn ruler() -> String {
        row(|position| position.to_string())
    }

    pub(crate) fn lineup(self) -> String {
        row(|position| self.occupant(position))
    }

    pub(crate) fn occupant(self, position: u8) -> String {
        match self.player_at(position) {
            Some(player) if self[Register::BB] == position => format!("{player}*"),
            Some(player) => player.to_string(),
            None => ".".to_owned(),
        }
    }
}

fn row(cell: impl Fn(u8) -> String) -> String {
    let cells: String = (0..=BASKET).map(|position| format!("{:COLUMN_WIDTH$}", cell(position))).collect();
    cells.trim_end().to_owned()
}

impl Run {
    /// The court at the end. Below it, an arrow shows the move or pass that failed and an `x` where.
    pub fn drawing(&self) -> String {
        let court = self.registers;
        let Ending::Foul(foul) = self.ending else { return court.drawing() };
        let (from, to, stopped_by) = match foul {
            Foul::Tackle { by, runner, to } => (court[runner], to, by),
            Foul::Interception { by } => (court[Register::BB], court[court.receiver()], by),
            Foul::Collision { with, runner } => (court[runner], court[with], with),
        };
        let [from, to, stop] = [from, to, court[stopped_by]].map(|position| usize::from(position) * COLUMN_WIDTH);
        let mark = |column: usize| match column {
            _ if column == stop => 'x',
            _ if column < from.min(to) => ' ',
            _ if column != to && column.abs_diff(stop) + to.abs_diff(stop) != 1 => '-',
            _ if from < to => '>',
            _ => '<',
        };
        format!("{}\n{}", court.drawing(), (0..=from.max(to)).map(mark).collect::<String>())
    }
}
