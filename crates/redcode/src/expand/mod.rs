//! EQU and FOR expansion: from the outline to statements, as pMARS's first pass does it.

mod equs;
mod evaluate;
pub mod facts;
mod idle;
mod lines;
mod loops;
pub mod problems;
mod recovery;
mod reserved_labels;
mod substitute;
pub mod symbols;
mod syntax_errors;
pub mod trace;

use corelab_base::{Diagnostic, Span, wording};
use corelab_mars::Settings;

pub use self::evaluate::{Evaluation, Role};
use self::facts::Facts;
use self::problems::Problems;
pub use self::recovery::nearest_keyword;
pub use self::substitute::Phase;
use self::symbols::Symbols;
use self::trace::{IterationId, Trace};
use crate::Options;
use crate::limits::{MAX_EXPANDED_TOKENS, MAX_READ_TOKENS};
use crate::syntax::expression::Registers;
use crate::syntax::names::{Names, Predefined};
use crate::syntax::outline::Outline;
use crate::syntax::token::{Keyword, Token};

/// The release of pMARS that we follow, as VERSION gives it.
pub const PMARS_VERSION: u32 = 95;

/// In the first file of a match, pMARS starts these registers at the number of warriors.
const PRESET_REGISTERS: [u8; 2] = *b"sw";

/// An instruction, ORG, END or PIN, with the names that were known at its line substituted.
#[derive(Clone, Debug)]
pub struct Statement {
    pub keyword: Keyword,
    pub keyword_token: Token,
    pub tail: Vec<Token>,
    /// The index of this instruction, or of the next.
    pub address: usize,
    /// In the outline; for a macro, the line that called it.
    pub line: usize,
    pub iteration: Option<IterationId>,
    /// A `;break` stands before it.
    pub has_break: bool,
    /// Its keyword is our guess at a misspelt word, so it may be no statement at all.
    pub is_guess: bool,
}

/// An `;assert` that is false.
#[derive(Clone, Debug)]
pub struct FailedAssert {
    pub span: Span,
    /// With values in place of its names.
    pub reading: String,
}

/// The values of the predefined names.
#[derive(Clone, Copy, Debug)]
pub struct Constants {
    pub settings: Settings,
    pub warriors: u32,
    pub rounds: u32,
}

impl Constants {
    /// `None` for CURLINE.
    pub fn value(&self, name: Predefined) -> Option<u32> {
        let settings = &self.settings;
        Some(match name {
            Predefined::CoreSize => settings.core_size,
            Predefined::MaxProcesses => settings.max_processes,
            Predefined::MaxCycles => settings.cycles,
            Predefined::MaxLength => settings.max_length,
            Predefined::MinDistance => settings.min_distance,
            Predefined::PspaceSize => settings.pspace_cells(),
            Predefined::ReadLimit => settings.read_limit.unwrap_or(settings.core_size),
            Predefined::WriteLimit => settings.write_limit.unwrap_or(settings.core_size),
            Predefined::Warriors => self.warriors,
            Predefined::Rounds => self.rounds,
            Predefined::Version => PMARS_VERSION,
            Predefined::CurrentLine => return None,
        })
    }
}

/// What the first pass found, and the state that the second goes on with.
#[derive(Clone, Debug)]
pub struct Expansion {
    pub constants: Constants,
    pub names: Names,
    pub symbols: Symbols,
    pub trace: Trace,
    pub statements: Vec<Statement>,
    /// How many of the statements are instructions.
    pub length: usize,
    pub evaluations: Vec<Evaluation>,
    pub failed_asserts: Vec<FailedAssert>,
    pub facts: Facts,
    pub problems: Problems,
    /// A predefined name was read, so another hill may expand differently.
    pub depends_on_hill: bool,
    /// ROUNDS, WARRIORS or a preset register was read, here or for a hill that was passed over. So another match on
    /// the same hill may expand differently.
    pub depends_on_match: bool,
    registers: Registers,
    /// How often a counter or CURLINE has been substituted.
    positional_uses: usize,
    /// `None` once a limit has been met.
    tokens_left: Option<usize>,
    tokens_read: usize,
}

pub fn expand(text: &str, outline: &Outline, settings: Settings, options: &Options) -> Expansion {
    let constants = Constants { settings, warriors: options.warriors, rounds: options.rounds };
    let mut expansion = Expansion::new(constants, outline.names.clone());
    expansion.facts.was_read = vec![false; outline.lines.len()];
    if options.is_first {
        for letter in PRESET_REGISTERS {
            expansion.registers[usize::from(letter - b'a')] = options.warriors.into();
        }
    }
    lines::read_all(text, outline, options, &mut expansion);
    expansion
}

impl Expansion {
    fn new(constants: Constants, names: Names) -> Self {
        Self {
            constants,
            names,
            symbols: Symbols::default(),
            trace: Trace::default(),
            statements: Vec::new(),
            length: 0,
            evaluations: Vec::new(),
            failed_asserts: Vec::new(),
            facts: Facts::default(),
            problems: Problems::default(),
            depends_on_hill: false,
            depends_on_match: false,
            registers: Registers::default(),
            positional_uses: 0,
            tokens_left: Some(MAX_EXPANDED_TOKENS),
            tokens_read: 0,
        }
    }

    /// The names as they stand at the end of the text, for expanding something more.
    pub fn scratch(&self) -> Self {
        Self { symbols: self.symbols.clone(), ..Self::new(self.constants, self.names.clone()) }
    }

    /// Expansion stopped at a limit, so whatever seems to be missing may only be unread.
    pub fn gave_up(&self) -> bool {
        self.tokens_left.is_none()
    }

    /// Roughly how many tokens it took.
    pub fn work(&self) -> usize {
        self.tokens_read
    }

    fn give_up(&mut self, span: Span, message: String) {
        if self.tokens_left.take().is_some() {
            self.problems.report(Diagnostic::error("limit", span, message));
        }
    }

    /// Counts work against the limit, and says whether to go on.
    fn spend(&mut self, tokens: usize, place: Span) -> bool {
        self.tokens_read += tokens;
        if self.tokens_read > MAX_READ_TOKENS {
            self.give_up(
                place,
                format!(
                    "the loops repeat too often: they read more than {} words and symbols",
                    wording::grouped(MAX_READ_TOKENS)
                ),
            );
        }
        match self.tokens_left.and_then(|left| left.checked_sub(tokens)) {
            Some(left) => self.tokens_left = Some(left),
            None => self.give_up(
                place,
                format!(
                    "the text expands to more than {} words and symbols here",
                    wording::grouped(MAX_EXPANDED_TOKENS)
                ),
            ),
        }
        !self.gave_up()
    }

    pub fn name_of(&self, token: &Token) -> &str {
        token.name().map_or("", |name| self.names.text(name))
    }
}
