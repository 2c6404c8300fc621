use std::path::PathBuf;

use corelab_dunk::Dunk;
use corelab_redcode::{Listing, Options, Redcode};
use corelab_source::SourceFile;
use serde_json::json;

use crate::failure::{self, Failure, Outcome};
use crate::hill_flags::HillFlags;
use crate::input::{self, Input, LanguageFlag};
use crate::{dunk_files, languages, output, warriors};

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

pub fn run(args: Args) -> Outcome {
    let (languages, options) = (languages::standard(), args.hill.options()?);
    args.language.chosen(&languages)?;
    let extensions = [Redcode::EXTENSIONS, Dunk::EXTENSIONS].concat();
    failure::for_each(input::files(&args.paths, &extensions)?, |path| {
        let input = args.language.open(&path, &languages)?;
        match input.language.id() {
            Redcode::ID => redcode(input.file, &options, args.json),
            Dunk::ID => dunk(&input, args.json),
            other => {
                Err(Failure::usage(format_args!("{}: there is nothing to assemble in a {other} file", path.display())))
            }
        }
    })
}

fn dunk(input: &Input, as_json: bool) -> Outcome {
    let (assembly, program) = dunk_files::load(input)?;
    if !as_json {
        return output::bytes(dunk_files::listing(&program).as_bytes());
    }
    let code = dunk_files::plain_lines(&program);
    output::json(&json!({"file": input.file.path.to_string_lossy(), "name": assembly.name, "start": 0, "code": code}))
}

fn redcode(file: SourceFile, options: &Options, as_json: bool) -> Outcome {
    let warriors::Loaded { file, assembly, warrior } = warriors::assemble_file(file, options)?;
    if !as_json {
        return output::line(assembly.listing(Listing::LoadFile).unwrap_or_default().trim_end());
    }
    let hill = assembly.hill();
    let code: Vec<String> =
        warrior.code.iter().map(|instruction| instruction.display(hill.settings.core_size)).collect();
    output::json(&json!({
        "file": file.path.to_string_lossy(),
        "name": assembly.name(),
        "author": assembly.author(),
        "hill": hill.name,
        "start": warrior.start,
        "pin": warrior.pin,
        "code": code,
    }))
}
