//! The court that a `;task` line describes.

use corelab_base::wording::quoted;
use corelab_base::{Diagnostic, Span};

use crate::machine::{BASKET, Register, Registers};
use crate::syntax::{Directive, TaskFields};

const EXAMPLE: &str = "a task places the four players and the ball: `;task G1=0 G2=2 R1=1 R2=4 BB=0`";

pub fn read(text: &str, directive: Directive) -> Result<Registers, Box<Diagnostic>> {
    let placed = read_positions(text, directive)?;
    let start = Registers::start(placed.map(|(position, _)| position));
    let impossible = |span, message: String, help: String| {
        Box::new(Diagnostic::error("impossible-task", span, message).with_help(help))
    };
    for (player, (position, span)) in Register::PLAYERS.into_iter().zip(placed) {
        if let Some(other) = start.player_at(position).filter(|other| *other != player) {
            let message = format!("{other} and {player} both stand at {position}");
            return Err(impossible(span, message, "two players cannot share a position".to_owned()));
        }
    }
    let [.., (ball, span)] = placed;
    if !start.player_at(ball).is_some_and(Register::is_green) {
        let help = format!("write BB={} for G1 or BB={} for G2", start[Register::G1], start[Register::G2]);
        return Err(impossible(span, format!("no green player stands at {ball} to hold the ball"), help));
    }
    Ok(start)
}

/// The value and place of each of [`Register::COURT`].
fn read_positions(text: &str, directive: Directive) -> Result<[(u8, Span); 5], Box<Diagnostic>> {
    let bad = |span, message: String| Box::new(Diagnostic::error("bad-task", span, message).with_help(EXAMPLE));
    let TaskFields { fields, unexpected } = TaskFields::read(text, directive.value);
    let mut placed = [None; 5];
    for (name, value) in fields {
        let register = Register::named(name.text(text));
        let Some(index) = Register::COURT.iter().position(|known| Some(*known) == register) else {
            let why = if register.is_some() { "always starts at 0" } else { "is neither a player nor the ball" };
            return Err(bad(name.span, format!("{} {why}", quoted(name.text(text)))));
        };
        let Some(position) = value.number(text).filter(|number| *number <= BASKET.into()) else {
            return Err(bad(value.span, format!("{} is not a position from 0 to 7", quoted(value.text(text)))));
        };
        if placed[index].replace((position as u8, name.span.join(value.span))).is_some() {
            return Err(bad(name.span, format!("{} is placed twice", Register::COURT[index])));
        }
    }
    if let Some(token) = unexpected {
        return Err(bad(token.span, format!("expected NAME=POSITION at {}", quoted(token.text(text)))));
    }
    let missing = Register::COURT.into_iter().zip(placed).filter(|(_, place)| place.is_none());
    let missing: Vec<&str> = missing.map(|(register, _)| register.name()).collect();
    if !missing.is_empty() {
        return Err(bad(directive.span(), format!("this task does not place {}", missing.join(", "))));
    }
    Ok(placed.map(Option::unwrap_or_default))
}
