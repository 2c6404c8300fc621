use crate::{Field, Instruction, Mode, Modifier, Opcode};

/// An instruction without its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Word {
    pub opcode: Opcode,
    pub modifier: Modifier,
    pub a_mode: Mode,
    pub b_mode: Mode,
}

const MODES: usize = Mode::ALL.len();
const MODIFIERS: usize = Modifier::ALL.len();

impl Word {
    pub const COUNT: usize = Opcode::ALL.len() * MODIFIERS * MODES * MODES;

    #[inline]
    pub const fn of(Instruction { opcode, modifier, a, b }: Instruction) -> Self {
        Self { opcode, modifier, a_mode: a.mode, b_mode: b.mode }
    }

    /// Below [`Self::COUNT`].
    pub const fn index(self) -> usize {
        let operation = self.opcode as usize * MODIFIERS + self.modifier as usize;
        (operation * MODES + self.a_mode as usize) * MODES + self.b_mode as usize
    }

    #[inline]
    pub const fn from_index(index: usize) -> Self {
        let operation = index / (MODES * MODES);
        Self {
            opcode: Opcode::ALL[operation / MODIFIERS],
            modifier: Modifier::ALL[operation % MODIFIERS],
            a_mode: Mode::ALL[index / MODES % MODES],
            b_mode: Mode::ALL[index % MODES],
        }
    }

    /// The one word that stands for all that change core and queue as this one does.
    pub const fn canonical(self) -> Self {
        use Modifier::*;
        use Opcode::*;
        let Self { opcode, modifier, a_mode, b_mode } = self;
        let modifier = match (opcode, modifier) {
            (Spl | Dat | Jmp | Nop, _) | (Jmz | Jmn | Djn, AB) | (Ldp | Stp, F | X | I) => B,
            (Jmz | Jmn | Djn, BA) => A,
            (Jmz | Jmn | Djn, X | I) | (Add | Sub | Mul | Div | Mod | Slt, I) => F,
            _ => modifier,
        };
        let ignores_a = matches!(opcode, Dat | Nop) && !changes_pointer(a_mode);
        let ignores_b = matches!(opcode, Dat | Nop | Spl | Jmp) && !changes_pointer(b_mode);
        Self {
            opcode: if matches!(opcode, Cmp) { Seq } else { opcode },
            modifier,
            a_mode: if ignores_a { Mode::Immediate } else { a_mode },
            b_mode: if ignores_b { Mode::Immediate } else { b_mode },
        }
    }
}

#[inline]
pub(crate) const fn changes_pointer(mode: Mode) -> bool {
    !matches!(mode, Mode::Immediate | Mode::Direct | Mode::AIndirect | Mode::BIndirect)
}

/// The field that an indirect mode goes through.
#[inline]
pub(crate) const fn pointer_field(mode: Mode) -> Field {
    if matches!(mode, Mode::AIndirect | Mode::APredecrement | Mode::APostincrement) { Field::A } else { Field::B }
}

/// An instruction's canonical word, as `hot-words.txt` writes it.
pub fn hot_word_of(instruction: Instruction) -> String {
    let Word { opcode, modifier, a_mode, b_mode } = Word::of(instruction).canonical();
    format!("{}.{} {}{}", opcode.name(), modifier.name(), a_mode.symbol(), b_mode.symbol())
}
