use std::collections::HashMap;
use std::sync::Arc;

/// An interned identifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(u32);

impl Name {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn predefined(self) -> Option<Predefined> {
        Predefined::ALL.get(self.index()).map(|(predefined, _)| *predefined)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predefined {
    CoreSize,
    MaxProcesses,
    MaxCycles,
    MaxLength,
    MinDistance,
    PspaceSize,
    ReadLimit,
    WriteLimit,
    Warriors,
    Rounds,
    Version,
    CurrentLine,
}

impl Predefined {
    pub const ALL: [(Self, &str); 12] = [
        (Self::CoreSize, "CORESIZE"),
        (Self::MaxProcesses, "MAXPROCESSES"),
        (Self::MaxCycles, "MAXCYCLES"),
        (Self::MaxLength, "MAXLENGTH"),
        (Self::MinDistance, "MINDISTANCE"),
        (Self::PspaceSize, "PSPACESIZE"),
        (Self::ReadLimit, "READLIMIT"),
        (Self::WriteLimit, "WRITELIMIT"),
        (Self::Warriors, "WARRIORS"),
        (Self::Rounds, "ROUNDS"),
        (Self::Version, "VERSION"),
        (Self::CurrentLine, "CURLINE"),
    ];
}

/// The identifiers of one text. The predefined names come first.
#[derive(Clone, Debug)]
pub struct Names {
    texts: Vec<Arc<str>>,
    known: HashMap<Arc<str>, Name>,
}

impl Default for Names {
    fn default() -> Self {
        let mut names = Self { texts: Vec::with_capacity(56), known: HashMap::with_capacity(56) };
        for (_, text) in Predefined::ALL {
            names.intern(text);
        }
        names
    }
}

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        self.find(text).unwrap_or_else(|| {
            let (name, text) = (Name(self.texts.len() as u32), Arc::<str>::from(text));
            self.texts.push(text.clone());
            self.known.insert(text, name);
            name
        })
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        self.known.get(text).copied()
    }

    pub fn text(&self, name: Name) -> &str {
        &self.texts[name.index()]
    }
}
