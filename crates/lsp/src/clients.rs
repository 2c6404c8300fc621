//! All that the server knows of particular editors.

use std::path::Path;

use corelab_api::score::Score;
use corelab_base::wording::clipped;
use corelab_debug::{Launch, RoundChoice, TaskChoice};

use crate::wording;

/// Neovim waits for Enter after a message that does not fit beside its ruler, on a screen of 80 columns.
const NEOVIM_WIDTH: usize = 48;
const HELIX_WIDTH: usize = 80;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Editor {
    Helix,
    Neovim,
    #[default]
    Other,
}

impl Editor {
    pub fn named(name: &str) -> Self {
        match name.to_lowercase().as_str() {
            "helix" => Self::Helix,
            "neovim" => Self::Neovim,
            _ => Self::Other,
        }
    }

    /// What a client with no status bar is told after a save. `here` is the folder that it runs in.
    pub fn score_message(self, score: &Score, program: &Path, here: &Path) -> String {
        let (opening, left_out) = (format!("Score {}", wording::figure(score)), wording::left_out(score));
        let rank = wording::rank_clause(score);
        match self {
            Self::Other => wording::in_full(score),
            Self::Neovim if left_out.is_empty() => self.fit(&format!("{opening} for {}{rank}", score.name)),
            Self::Neovim => self.fit(&format!("{opening}{rank}.{left_out}")),
            // It has one line, so the name and then the rank give way to the command.
            Self::Helix => {
                let offer = score
                    .lost_round
                    .as_ref()
                    .map(|_| format!(" See a loss: {}", helix_line(&last_loss(program), here)));
                let (name, offer) = (format!(" for {}", clipped(&score.name, 16)), offer.unwrap_or_default());
                let fits = |more: &String| opening.len() + more.len() + offer.len() < HELIX_WIDTH;
                let more = [name + &rank, rank].into_iter().find(fits).unwrap_or_default();
                format!("{opening}{more}.{offer}{left_out}")
            }
        }
    }

    /// These count a buffer's edits from 0, and drop the saves that they make while their server starts.
    pub fn may_have_dropped_a_save(self, version_when_opened: i32) -> bool {
        self != Self::Other && version_when_opened > 0
    }

    pub fn clears_messages_when_progress_ends(self) -> bool {
        self == Self::Helix
    }

    pub fn fit(self, message: &str) -> String {
        if self == Self::Neovim { clipped(message, NEOVIM_WIDTH - 1) } else { message.to_owned() }
    }

    /// How to start the debugger with this launch, in a client that the server cannot do it for.
    pub fn debug_advice(self, launch: &Launch, here: &Path) -> String {
        match self {
            Self::Neovim => "To debug, use nvim-dap's :DapContinue".to_owned(),
            Self::Helix | Self::Other => format!("To debug, type {}", helix_line(launch, here)),
        }
    }
}

/// A launch for a score's lost round that is short enough to type.
pub fn last_loss(program: &Path) -> Launch {
    Launch { round: Some(RoundChoice::Lost), ..Launch::default().of(program) }
}

/// The command for the template of `editors/helix/languages.toml` that gives this launch.
fn helix_line(launch: &Launch, here: &Path) -> String {
    let word = |path: &str| {
        let text = Path::new(path).strip_prefix(here).map_or(path.to_owned(), |near| near.display().to_string());
        let is_plain = text.chars().all(|next| next.is_alphanumeric() || "/._-".contains(next));
        if is_plain { text } else { format!("'{}'", text.replace('\'', "''")) }
    };
    let (template, more) = match launch {
        Launch { round: Some(RoundChoice::Lost), .. } => ("lost", String::new()),
        Launch { stop_at: Some(cycle), .. } => ("cycle", format!(" {cycle}")),
        Launch { scan: Some(cell), .. } => ("scan", format!(" {cell}")),
        Launch { test: Some(line), .. } => ("test", format!(" {line}")),
        Launch { task: Some(TaskChoice::Number(task)), .. } => ("task", format!(" {task}")),
        _ => ("launch", String::new()),
    };
    format!(":debug-start {template} {}{more}", word(launch.program.as_deref().unwrap_or_default()))
}
