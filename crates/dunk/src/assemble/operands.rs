//! What each kind of operand may be, and what to do instead.

use corelab_base::wording::quoted;
use corelab_base::{Diagnostic, Edit, Fix, line_ending};

use super::Labels;
use super::labels::label_name_problem;
use crate::machine::{BASKET, Instruction, MAX_LINES, Opcode, Register, Role, Value};
use crate::syntax::Token;

pub struct Operands<'a> {
    pub text: &'a str,
    pub labels: &'a Labels,
    /// Looking for a near name is slow, and is of no use for the errors of a flood that are not shown.
    pub suggests_names: bool,
}

impl Operands<'_> {
    /// `tokens` has one operand for each of the opcode's roles.
    pub fn instruction(&self, opcode: Opcode, tokens: &[Token]) -> Result<Instruction, Box<Diagnostic>> {
        Ok(match opcode {
            Opcode::Move => Instruction::Move(self.destination(tokens[0])?, self.value(tokens[1])?),
            Opcode::Pass => Instruction::Pass,
            Opcode::Increment => Instruction::Increment,
            Opcode::Decrement => Instruction::Decrement,
            Opcode::Go => Instruction::Go(self.line(tokens[0])?),
            Opcode::Branch(condition) => Instruction::Branch(condition, self.line(tokens[0])?, self.value(tokens[1])?),
        })
    }

    fn destination(&self, token: Token) -> Result<Register, Box<Diagnostic>> {
        let error = match Register::named(token.text(self.text)) {
            Some(register) if Register::WRITABLE.contains(&register) => return Ok(register),
            Some(Register::BB) => ball(token, "the ball moves with its holder, or by a pass: `PS`"),
            Some(opponent) => {
                let message = format!("{opponent} cannot be written: it is an opponent's position");
                let help = format!("opponents can only be read, as in `MV D0,{opponent}`; you move G1 and G2");
                Diagnostic::error("read-only", token.span, message).with_help(help)
            }
            None if token.number(self.text).is_some() => {
                Diagnostic::error("bad-operand", token.span, "a number cannot be written to")
                    .with_help(format!("the destination comes first, and is {}", Role::Destination.meaning()))
            }
            None => self.misfit(token, Role::Destination),
        };
        Err(Box::new(error))
    }

    fn value(&self, token: Token) -> Result<Value, Box<Diagnostic>> {
        let error = match (Register::named(token.text(self.text)), token.number(self.text)) {
            (Some(Register::BB), _) => ball(
                token,
                "only GB can see the ball: `GB LINE,G1` jumps if G1 holds it, and a loop of `GB found,D0` and `IC` leaves its position in D0",
            ),
            (Some(register), _) => return Ok(Value::Register(register)),
            (_, Some(number)) if number <= BASKET.into() => return Ok(Value::Number(number as u8)),
            (_, Some(_)) => Diagnostic::error("out-of-range", token.span, format!("{} is above 7", self.quoted(token)))
                .with_help("the court has the positions 0 to 7, and no register holds more"),
            (None, None) if self.labels.get(token.text(self.text)).is_some() => {
                Diagnostic::error("bad-operand", token.span, format!("{} is a label, not a value", self.quoted(token)))
                    .with_help("a label stands for a line, which is the first operand of a jump")
            }
            (None, None) => self.misfit(token, Role::Value),
        };
        Err(Box::new(error))
    }

    fn line(&self, token: Token) -> Result<u8, Box<Diagnostic>> {
        let word = token.text(self.text);
        let position = token.number(self.text).or_else(|| self.labels.get(word).map(|label| label.position));
        let error = match position {
            Some(position) if position < MAX_LINES => return Ok(position as u8),
            Some(_) => Diagnostic::error("out-of-range", token.span, format!("{} lies past line 99", quoted(word)))
                .with_help("to end the program, jump to any line after its last instruction, up to 99"),
            None if Register::named(word).is_some() => {
                Diagnostic::error("bad-operand", token.span, format!("{} is a register, not a line", quoted(word)))
                    .with_help(format!("a jump always goes to the same place: {}", Role::Line.meaning()))
            }
            None => self.unknown_label(token),
        };
        Err(Box::new(error))
    }

    fn unknown_label(&self, token: Token) -> Diagnostic {
        let error = Diagnostic::error("unknown-label", token.span, format!("there is no label {}", self.quoted(token)));
        let mut error =
            match self.suggests_names.then(|| self.labels.nearest(self.text, token.text(self.text))).flatten() {
                Some(near) => error.with_help(format!("did you mean {}?", quoted(near))).with_fix(Fix::suggestion(
                    format!("Change to {}", quoted(near)),
                    vec![Edit::replace(token.span, near)],
                )),
                None => {
                    error.with_help("write its name and a colon before the line to jump to, or after the last line")
                }
            };
        error.fixes.extend(self.label_at_end(token.text(self.text)));
        error
    }

    fn label_at_end(&self, name: &str) -> Option<Fix> {
        label_name_problem(name).is_none().then(|| {
            let end = self.text.trim_end().len();
            let edit = Edit::insert(end, format!("{}{name}:", line_ending(self.text)));
            Fix::suggestion(format!("Define {} after the last line", quoted(name)), vec![edit])
        })
    }

    fn misfit(&self, token: Token, role: Role) -> Diagnostic {
        Diagnostic::error("bad-operand", token.span, format!("there is no register {}", self.quoted(token)))
            .with_help(format!("{} is {}", role.name(), role.meaning()))
    }

    fn quoted(&self, token: Token) -> String {
        quoted(token.text(self.text))
    }
}

fn ball(token: Token, help: &str) -> Diagnostic {
    Diagnostic::error("ball-operand", token.span, "BB, the ball's position, cannot be an operand").with_help(help)
}
