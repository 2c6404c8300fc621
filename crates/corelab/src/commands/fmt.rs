use std::path::{Path, PathBuf};

use corelab_base::apply_edits;
use corelab_redcode::Options;

use crate::failure::{self, CommandResult, Failure};
use crate::input::{self, LanguageFlag};
use crate::{host, output};

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders; - formats standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing; list the files that would change, and exit 1 if there are any
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    language: LanguageFlag,
}

pub fn run(args: Args) -> CommandResult {
    args.language.chosen()?;
    failure::for_each(input::files(&args.paths, &corelab_api::languages().extensions()), |path| format(&path, &args))
}

fn format(path: &Path, args: &Args) -> CommandResult {
    let input = args.language.open(path, &Options::default())?;
    if args.language.leaves_alone(&input) {
        return Ok(());
    }
    input.require_sound_config()?;
    let refused = |reason| Failure::input(format_args!("cannot format {}: {reason}", output::shown(path)));
    let formatted = apply_edits(&input.file.text, &input.analyze().format().map_err(refused)?);
    let changes = formatted != input.file.text;
    if args.check {
        if changes {
            output::line(format_args!("{} is not formatted", output::shown(path)))?;
            return Err(Failure::REPORTED);
        }
    } else if input::is_stdin(path) {
        output::bytes(&input.file.encode(&formatted)?)?;
    } else if changes {
        host::rewrite(&input.file, &formatted)?;
    }
    Ok(())
}
