use std::path::PathBuf;

use corelab_analysis::Redcode;
use corelab_analysis::matchup::Loaded;
use corelab_api::{Kind, Program};
use corelab_dunk::Dunk;
use corelab_redcode::Listing;

use crate::failure::{self, CommandResult, Failure};
use crate::hill_flags::HillFlags;
use crate::host::Disk;
use crate::input::{self, LanguageFlag};
use crate::{dunk_files, output};

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON line a file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    hill: HillFlags,
}

pub fn run(args: Args) -> CommandResult {
    let rules = args.hill.rules(&args.paths[0])?;
    args.language.chosen()?;
    let extensions = [Redcode::EXTENSIONS, Dunk::EXTENSIONS].concat();
    failure::for_each(input::files(&args.paths, &extensions), |path| {
        let input = args.language.open(&path, &rules.options())?;
        match input.kind {
            Kind::Redcode => redcode(&corelab_api::stage(input.file, &rules, 0, &Disk)?.first, args.json),
            Kind::Dunk => dunk(&input, args.json),
            Kind::Disco | Kind::ProGame => Err(Failure::usage(format_args!(
                "{}: there is nothing to assemble in a {} file",
                path.display(),
                input.kind.id()
            ))),
        }
    })
}

fn dunk(input: &Program, as_json: bool) -> CommandResult {
    let (assembly, program) = dunk_files::load(input)?;
    match as_json {
        true => output::json(&corelab_dunk::reports::Assembled::new(&input.file.path, &assembly, &program)),
        false => output::bytes(dunk_files::listing(&program).as_bytes()),
    }
}

fn redcode(loaded: &Loaded, as_json: bool) -> CommandResult {
    match as_json {
        true => output::json(&corelab_analysis::reports::Assembled::new(loaded)),
        false => output::line(loaded.assembly.listing(Listing::LoadFile).unwrap_or_default().trim_end()),
    }
}
