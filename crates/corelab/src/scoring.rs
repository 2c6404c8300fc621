//! What `bench`, `tune` and `tournament` share: their opponents, and how a score is shown.

use std::path::PathBuf;

use corelab_arena::{Entrant, Error, Estimate, LeftOut, Lineup};
use corelab_redcode::Options;
use corelab_source::Config;
use corelab_source::wording::{clipped, printable};
use serde_json::{Value, json};

use crate::failure::{Failure, Outcome};
use crate::warriors::Loaded;
use crate::{input, output};

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(message) => Self::Input(message),
            Error::File(error) => error.into(),
            Error::Usage(_) | Error::Match(_) => Self::usage(error),
        }
    }
}

#[derive(clap::Args)]
pub struct OpponentFlags {
    /// Opponents, as files or folders [default: those of corelab.toml, or else the bundled ones]
    #[arg(long, value_name = "PATH", num_args = 1..)]
    against: Vec<PathBuf>,
    /// Play the bundled opponents even if corelab.toml names others
    #[arg(long, conflicts_with = "against")]
    bundled: bool,
}

impl OpponentFlags {
    /// The opponents of `subject`, on its hill. Those that cannot play there are reported.
    pub fn load(&self, subject: &Loaded, options: &Options, config: &Config) -> Outcome<Lineup> {
        let configured = || config.opponents.iter().map(|path| path.value.clone()).collect();
        let paths = if self.bundled || !self.against.is_empty() { self.against.clone() } else { configured() };
        let own_path = Some(subject.file.path.as_path()).filter(|path| !input::is_stdin(path));
        let hill = subject.assembly.hill();
        let lineup = Lineup::opponents(&paths, own_path, &options.for_opponents(hill))?;
        report_left_out(&lineup.left_out);
        match (lineup.entrants.is_empty(), paths.is_empty()) {
            (false, _) => Ok(lineup),
            (true, true) => Err(Failure::usage("no bundled opponent suits these settings; name some with --against")),
            (true, false) => Err(Failure::input(format_args!("there is no opponent that can play on {}", hill.name))),
        }
    }
}

pub fn report_left_out(files: &[LeftOut]) {
    for LeftOut { file, reason } in files {
        output::note(printable(&format!("warning: left out {file}: {reason}")));
    }
}

/// The warrior as a table or a message names it.
pub fn name_of(warrior: &Loaded) -> String {
    Entrant::new(&warrior.file.path, &warrior.assembly).map(|entrant| short(&entrant.name)).unwrap_or_default()
}

pub fn short(name: &str) -> String {
    clipped(name, 30)
}

/// For JSON and CSV, which would otherwise carry fifteen digits of noise.
pub fn rounded(score: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (score * 100.0).round() / 100.0 + 0.0
}

pub fn interval_json(estimate: Estimate) -> Value {
    json!([rounded(estimate.low), rounded(estimate.high)])
}

pub fn score_text(Estimate { value, low, high }: Estimate) -> String {
    format!("{value:.1} (95% interval {low:.1} to {high:.1})")
}

pub fn difference_text(Estimate { value, low, high }: Estimate) -> String {
    format!("{value:+.1} (95% interval {low:+.1} to {high:+.1})")
}
