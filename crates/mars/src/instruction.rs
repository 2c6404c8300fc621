/// In the order of pMARS's checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Opcode {
    Mov,
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Jmz,
    Jmn,
    Djn,
    Cmp,
    Slt,
    Spl,
    Dat,
    Jmp,
    Seq,
    Sne,
    Nop,
    Ldp,
    Stp,
}

impl Opcode {
    pub const ALL: [Self; 19] = {
        use Opcode::*;
        [Mov, Add, Sub, Mul, Div, Mod, Jmz, Jmn, Djn, Cmp, Slt, Spl, Dat, Jmp, Seq, Sne, Nop, Ldp, Stp]
    };

    pub const fn name(self) -> &'static str {
        const NAMES: [&str; 19] = [
            "MOV", "ADD", "SUB", "MUL", "DIV", "MOD", "JMZ", "JMN", "DJN", "CMP", "SLT", "SPL", "DAT", "JMP", "SEQ",
            "SNE", "NOP", "LDP", "STP",
        ];
        NAMES[self as usize]
    }

    /// In any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|opcode| opcode.name().eq_ignore_ascii_case(name))
    }
}

/// In the order of pMARS's checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Modifier {
    A,
    B,
    AB,
    BA,
    F,
    X,
    I,
}

impl Modifier {
    pub const ALL: [Self; 7] = [Self::A, Self::B, Self::AB, Self::BA, Self::F, Self::X, Self::I];

    pub const fn name(self) -> &'static str {
        ["A", "B", "AB", "BA", "F", "X", "I"][self as usize]
    }

    /// In any letter case, without the dot.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|modifier| modifier.name().eq_ignore_ascii_case(name))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Mode {
    Immediate,
    Direct,
    BIndirect,
    BPredecrement,
    BPostincrement,
    AIndirect,
    APredecrement,
    APostincrement,
}

impl Mode {
    pub const ALL: [Self; 8] = {
        use Mode::*;
        [Immediate, Direct, BIndirect, BPredecrement, BPostincrement, AIndirect, APredecrement, APostincrement]
    };

    pub const fn symbol(self) -> char {
        ['#', '$', '@', '<', '>', '*', '{', '}'][self as usize]
    }

    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.symbol() == symbol)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    pub mode: Mode,
    /// Below the core size.
    pub value: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    pub opcode: Opcode,
    pub modifier: Modifier,
    pub a: Operand,
    pub b: Operand,
}

impl Instruction {
    /// What core holds before anything is loaded: `DAT.F $0, $0`.
    pub const EMPTY: Self = {
        let zero = Operand { mode: Mode::Direct, value: 0 };
        Self { opcode: Opcode::Dat, modifier: Modifier::F, a: zero, b: zero }
    };

    /// As in `MOV.I $0, }-3`.
    pub fn display(self, core_size: u32) -> String {
        let operand = |operand: Operand| format!("{}{}", operand.mode.symbol(), signed(operand.value, core_size));
        format!("{}.{} {}, {}", self.opcode.name(), self.modifier.name(), operand(self.a), operand(self.b))
    }
}

/// A field as listings show it: values above half the core size are negative.
pub const fn signed(value: u32, core_size: u32) -> i64 {
    if value > core_size / 2 { value as i64 - core_size as i64 } else { value as i64 }
}
