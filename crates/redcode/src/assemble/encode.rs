//! One statement at a time: its modifier, modes and values.

use corelab_base::{Diagnostic, Edit, Fix, wording};
use corelab_mars::{Instruction, Mode, Modifier, Opcode, Operand, Warrior};

use super::{commas, missing_operand};
use crate::expand::{Expansion, Phase, Role, Statement};
use crate::syntax::token::{Keyword, Kind, Token};

/// The load image, which holds a DAT wherever there was an error, and how each part was written.
#[derive(Clone, Debug, Default)]
pub struct Image {
    pub warrior: Warrior,
    /// One for each instruction.
    pub encoded: Vec<Encoded>,
    /// Each ORG and END that gives a start, by its index among the statements.
    pub starts: Vec<(usize, u32)>,
    /// Which of them counts.
    pub start_statement: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Encoded {
    /// Its index among the statements.
    pub statement: usize,
    pub is_valid: bool,
    pub modifier: Option<Token>,
    /// One or two, as they were written.
    pub operands: Vec<WrittenOperand>,
}

#[derive(Clone, Debug)]
pub struct WrittenOperand {
    pub mode: Option<Token>,
    /// Its index among the evaluations.
    pub evaluation: Option<usize>,
}

pub(super) fn encode(expansion: &mut Expansion, text: &str) -> Image {
    let statements = std::mem::take(&mut expansion.statements);
    let mut encoder = Encoder { text, expansion, above: None, image: Image::default() };
    for (index, statement) in statements.iter().enumerate() {
        match statement.keyword {
            Keyword::Opcode(opcode) => encoder.add_instruction(index, opcode, statement),
            // With no instructions, pMARS has no second pass.
            _ if encoder.expansion.length == 0 => {}
            _ => encoder.obey(index, statement),
        }
        encoder.above = Some(statement);
    }
    let image = encoder.image;
    expansion.statements = statements;
    image
}

struct Encoder<'a> {
    text: &'a str,
    expansion: &'a mut Expansion,
    /// The statement before the one that is being encoded.
    above: Option<&'a Statement>,
    image: Image,
}

impl Encoder<'_> {
    fn reduce(&self, value: i64) -> u32 {
        value.rem_euclid(self.expansion.constants.settings.core_size.max(1).into()) as u32
    }

    fn report(&mut self, error: Diagnostic, token: &Token) {
        if !self.expansion.gave_up() {
            self.expansion.problems.report(self.expansion.trace.with_use(error, token));
        }
    }

    fn obey(&mut self, index: usize, statement: &Statement) {
        let tokens = self.expansion.substitute(&statement.tail, Phase::Late { base: 0 });
        let role = if statement.keyword == Keyword::Pin { Role::Pin } else { Role::Start };
        let value = match tokens.is_empty() {
            true if statement.keyword == Keyword::End => return,
            true => 0,
            false if statement.is_guess && !commas::parses(&tokens) => return,
            false => self.expansion.evaluate(&tokens, &statement.keyword_token, role).unwrap_or(0),
        };
        if role == Role::Pin {
            self.image.warrior.pin = Some(value);
            return;
        }
        let start = self.reduce(value);
        self.image.starts.push((index, start));
        if statement.keyword == Keyword::Org || self.image.warrior.start == 0 {
            (self.image.warrior.start, self.image.start_statement) = (start, Some(index));
        }
    }

    fn add_instruction(&mut self, index: usize, opcode: Opcode, statement: &Statement) {
        let mut encoded = Encoded { statement: index, ..Encoded::default() };
        let instruction = self.instruction(opcode, statement, &mut encoded);
        encoded.is_valid = instruction.is_some();
        self.image.warrior.code.push(instruction.unwrap_or(Instruction::EMPTY));
        self.image.encoded.push(encoded);
    }

    fn instruction(&mut self, opcode: Opcode, statement: &Statement, encoded: &mut Encoded) -> Option<Instruction> {
        let (mut previous, mut tail) = (statement.keyword_token, &statement.tail[..]);
        let mut modifier = Some(None);
        if let [dot, rest @ ..] = tail
            && dot.is('.')
        {
            let word = rest.first().filter(|word| word.kind.is_atom() && (!word.follows_blank || rest.len() > 1));
            modifier = self.modifier(dot, word).map(Some);
            encoded.modifier = word.copied();
            // In `mov. 0, 1` the modifier is missing, and the operands are whole.
            let word = word.filter(|word| modifier.is_some() || !word.follows_blank || word.name().is_some());
            (previous, tail) = (*word.unwrap_or(dot), &rest[usize::from(word.is_some())..]);
            if modifier.is_none() && tail.first().is_none_or(|next| next.is(',')) {
                return None;
            }
        }
        let tokens = self.expansion.substitute(tail, Phase::Late { base: statement.address });
        if statement.is_guess && !tokens.split(|token| token.is(',')).all(commas::parses) {
            return None;
        }
        let parts = self.split(opcode, statement, &previous, &tokens)?;
        let role = if parts.len() == 1 { Role::LoneOperand } else { Role::Operand };
        let mut operands = Vec::new();
        for (position, (previous, tokens)) in parts.iter().enumerate() {
            let mode = tokens.first().filter(|first| first.mode().is_some());
            let expression = &tokens[usize::from(mode.is_some())..];
            let evaluation = self.expansion.evaluations.len();
            // pMARS takes `dat #, 1`.
            let is_bare_mode = expression.is_empty() && mode.is_some() && position + 1 < parts.len();
            let value = if is_bare_mode {
                Some(0)
            } else {
                self.expansion.evaluate(expression, mode.unwrap_or(previous), role)
            };
            let evaluation = (evaluation < self.expansion.evaluations.len()).then_some(evaluation);
            encoded.operands.push(WrittenOperand { mode: mode.copied(), evaluation });
            let mode = mode.and_then(Token::mode).unwrap_or(Mode::Direct);
            operands.push(value.map(|value| Operand { mode, value: self.reduce(value) }));
        }
        let (a, b) = match operands[..] {
            [a, b] => (a?, b?),
            [b] if opcode == Opcode::Dat => (Operand { mode: Mode::Immediate, value: 0 }, b?),
            [a] if takes_one_operand(opcode) => (a?, Operand { mode: Mode::Direct, value: 0 }),
            [only] => return only.and_then(|_| self.missing_operand(opcode, statement, 1)),
            _ => return None,
        };
        Some(Instruction {
            opcode,
            modifier: modifier?.unwrap_or_else(|| default_modifier(opcode, a.mode, b.mode)),
            a,
            b,
        })
    }

    fn modifier(&mut self, dot: &Token, word: Option<&Token>) -> Option<Modifier> {
        const CHOICES: &str = "the modifiers are .A, .B, .AB, .BA, .F, .X and .I";
        let name = word.map_or("", |word| self.expansion.name_of(word));
        if let Some(modifier) = Modifier::from_name(name) {
            return Some(modifier);
        }
        let written = word.map_or("", |word| word.span.of(self.text));
        let error = |span, message: String| Diagnostic::error("unknown-modifier", span, message);
        let error = match word {
            Some(word) if Modifier::from_name(written).is_some() => {
                error(word.span, format!("`{written}` is read as your label or constant here, not as the modifier"))
                    .with_help("to get the modifier, remove the spaces around the dot")
            }
            Some(word) if !name.is_empty() => {
                let unknown = error(word.span, format!("{} is not a modifier", wording::quoted(name)));
                let digits = name.find(|next: char| next.is_ascii_digit()).unwrap_or(0);
                match Modifier::from_name(&name[..digits]).filter(|_| written == name) {
                    Some(_) => {
                        let edit = Edit::insert(word.span.start + digits, " ");
                        unknown.with_fix(Fix::safe("Put a space after the modifier", vec![edit]))
                    }
                    None => unknown.with_help(CHOICES),
                }
            }
            _ => error(dot.span, "expected a modifier after the dot".to_owned()).with_help(CHOICES),
        };
        self.report(error, dot);
        None
    }

    /// The operands, each with the token before it.
    fn split<'t>(
        &mut self,
        opcode: Opcode,
        statement: &Statement,
        previous: &Token,
        tokens: &'t [Token],
    ) -> Option<Vec<(Token, &'t [Token])>> {
        let mut commas = (0..tokens.len()).filter(|index| tokens[*index].is(','));
        let Some(comma) = commas.next() else {
            if tokens.is_empty() {
                return self.missing_operand(opcode, statement, 0);
            }
            let Some((gap, error)) = commas::missing(self.expansion, opcode, tokens) else {
                return Some(vec![(*previous, tokens)]);
            };
            self.report(error, &tokens[gap]);
            return Some(vec![(*previous, &tokens[..gap]), (tokens[gap - 1], &tokens[gap..])]);
        };
        if comma == 0 && tokens.get(1).is_some_and(|next| !next.is(',')) && commas.clone().count() == 1 {
            self.report(
                Diagnostic::error(
                    "syntax-error",
                    tokens[0].span,
                    "a comma goes between the operands, not after the opcode",
                ),
                &tokens[0],
            );
            return self.split(opcode, statement, &tokens[0], &tokens[1..]);
        }
        let end = commas.next().unwrap_or(tokens.len());
        if let Some(extra) = tokens.get(end) {
            let message = if end == comma + 1 {
                "there are two commas here; remove one"
            } else {
                "an instruction has at most two operands"
            };
            self.report(Diagnostic::error("syntax-error", extra.span, message), extra);
        }
        let mut parts = vec![(*previous, &tokens[..comma]), (tokens[comma], &tokens[comma + 1..end])];
        if end == comma + 1 && end < tokens.len() {
            parts[1].1 = &tokens[end + 1..];
        }
        Some(parts)
    }

    fn missing_operand<T>(&mut self, opcode: Opcode, statement: &Statement, written: usize) -> Option<T> {
        let token = &statement.keyword_token;
        if !statement.is_guess && !statement.tail.iter().any(|token| token.kind == Kind::Broken) {
            let error = missing_operand::error(self.expansion, self.text, opcode, (self.above, statement), written);
            self.report(error, token);
        }
        None
    }
}

pub fn takes_one_operand(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::Dat | Opcode::Jmp | Opcode::Spl | Opcode::Nop)
}

pub fn default_modifier(opcode: Opcode, a: Mode, b: Mode) -> Modifier {
    use Opcode::*;
    match opcode {
        Dat | Nop => Modifier::F,
        Jmp | Jmz | Jmn | Djn | Spl => Modifier::B,
        _ if a == Mode::Immediate => Modifier::AB,
        Slt | Ldp | Stp => Modifier::B,
        _ if b == Mode::Immediate => Modifier::B,
        Mov | Cmp | Seq | Sne => Modifier::I,
        Add | Sub | Mul | Div | Mod => Modifier::F,
    }
}
