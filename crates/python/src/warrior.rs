use std::path::Path;

use corelab_analysis::matchup::{Loaded, Rounds, Rules};
use corelab_api::battle::Entry;
use corelab_base::SourceFile;
use corelab_mars::{Instruction, Warrior, signed};
use corelab_redcode::{Listing, Options};
use pyo3::prelude::*;

use crate::errors::{assembly_error, value_error};
use crate::hill::Hill;
use crate::workers::on_own_stack;

/// A text that has assembled. Each match assembles it again, as the binary would, since a warrior can read the hill,
/// ROUNDS and WARRIORS.
#[pyclass(frozen, module = "corelab._core")]
pub struct Assembled {
    #[pyo3(get)]
    text: String,
    /// Empty if the text came from no file.
    #[pyo3(get)]
    file: String,
    /// `None` if the text picks its hill, whose rules for instructions then give no errors.
    named_hill: Option<Hill>,
    #[pyo3(get)]
    defines: Vec<(String, String)>,
    #[pyo3(get)]
    warriors: u32,
    #[pyo3(get)]
    rounds: u32,
    #[pyo3(get)]
    pub hill: Hill,
    #[pyo3(get)]
    name: String,
    #[pyo3(get)]
    author: String,
    #[pyo3(get)]
    listing: String,
    /// Set if another match on the same hill may give other code.
    #[pyo3(get)]
    match_dependent_key: Option<String>,
    image: Warrior,
}

#[pymethods]
impl Assembled {
    #[new]
    fn new(
        py: Python<'_>,
        text: String,
        file: String,
        hill: Option<Hill>,
        defines: Vec<(String, String)>,
        warriors: u32,
        rounds: u32,
    ) -> PyResult<Self> {
        let mut options = Options::default();
        options.hill = hill.map(|hill| hill.0);
        (options.defines, options.warriors, options.rounds) = (defines, warriors, rounds);
        on_own_stack(py, || Self::of(text, file, options))
    }

    #[getter]
    fn code(&self) -> Vec<(&'static str, &'static str, char, i64, char, i64)> {
        let signed = |value| signed(value, self.hill.0.settings.core_size);
        let fields = |Instruction { opcode, modifier, a, b }: &Instruction| {
            (opcode.name(), modifier.name(), a.mode.symbol(), signed(a.value), b.mode.symbol(), signed(b.value))
        };
        self.image.code.iter().map(fields).collect()
    }

    #[getter]
    fn start(&self) -> u32 {
        self.image.start
    }

    #[getter]
    fn pin(&self) -> Option<i64> {
        self.image.pin
    }
}

impl Assembled {
    pub fn of(text: String, file: String, options: Options) -> PyResult<Self> {
        let source = SourceFile::new(if file.is_empty() { "<source>" } else { &file }, text);
        let Loaded { file: source, assembly, warrior } = Loaded::new(source, &options).map_err(assembly_error)?;
        Ok(Self {
            text: source.text,
            file,
            named_hill: options.hill.map(Hill),
            defines: options.defines,
            warriors: options.warriors,
            rounds: options.rounds,
            hill: Hill(assembly.hill()),
            name: assembly.name().to_owned(),
            author: assembly.author().to_owned(),
            listing: assembly.listing(Listing::LoadFile).unwrap_or_default(),
            match_dependent_key: assembly.match_dependent_key(),
            image: warrior,
        })
    }

    /// Those of a match that it is the first warrior of.
    pub fn rules(&self, Asked { hill, rounds, seed }: Asked) -> Rules {
        let hill = hill.or(self.named_hill).map(|hill| hill.0);
        Rules { hill, defines: self.defines.clone(), seed, rounds, ..Rules::default() }
    }

    /// It keeps the constants that it was assembled with.
    pub fn entry(&self, place: &str) -> Entry {
        Entry { file: self.source(place), defines: self.defines.clone() }
    }

    /// `place` is what an error calls it, such as `population[3]`.
    pub fn source(&self, place: &str) -> SourceFile {
        let label = if self.file.is_empty() { place.to_owned() } else { format!("{place}, {}", self.file) };
        SourceFile::new(label, &self.text)
    }
}

/// What a call says of its matches.
#[derive(Clone, Copy)]
pub struct Asked {
    pub hill: Option<Hill>,
    pub rounds: Rounds,
    pub seed: Option<u32>,
}

/// The text of a file as people save it.
#[pyfunction]
pub fn decode(content: &[u8], file: &str) -> PyResult<String> {
    SourceFile::read_from(content, Path::new(file)).map(|file| file.text).map_err(value_error)
}
