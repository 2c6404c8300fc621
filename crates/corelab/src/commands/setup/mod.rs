//! `corelab setup`: configures an editor.

mod assets;
mod compiler;
mod helix;
mod merge;

use crate::failure::CommandResult;

#[derive(clap::Args)]
pub struct Args {
    /// The editor to configure
    editor: Editor,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Editor {
    /// Adds the languages to languages.toml, and installs their grammars and queries
    Helix,
}

pub fn run(args: Args) -> CommandResult {
    match args.editor {
        Editor::Helix => helix::install(args.dry_run),
    }
}
