//! Who plays in a tournament, and on which hill.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use corelab_arena::tournament::MAX_WARRIORS;
use corelab_arena::{Lineup, ReadFile};
use corelab_redcode::{Hill, Options, assemble};
use corelab_source::wording::counted;
use corelab_source::{Config, SourceFile};

use crate::failure::{Failure, Outcome};
use crate::{input, output, scoring};

pub fn enter(paths: &[PathBuf], options: &Options) -> Outcome<(Hill, Lineup)> {
    if !options.defines.is_empty() {
        return Err(Failure::usage("-D has no meaning in a tournament, where no warrior is the first"));
    }
    let named: Vec<_> = paths.iter().filter(|path| !input::is_stdin(path)).cloned().collect();
    let mut files = Lineup::files(&named, None)?;
    let piped = paths.iter().find(|path| input::is_stdin(path)).map(|path| input::read(path)).transpose()?;
    if let Some(piped) = &piped {
        files.insert(if input::is_stdin(&paths[0]) { 0 } else { files.len() }, piped.path.clone());
    }
    if !(2..=MAX_WARRIORS).contains(&files.len()) {
        let count = files.len();
        return Err(Failure::usage(format_args!("a tournament needs from 2 to {MAX_WARRIORS} files, not {count}")));
    }
    let read = |path: &Path| match &piped {
        Some(piped) if piped.path == path => Ok(piped.clone()),
        _ => SourceFile::read(path),
    };
    let hill = first_hill(&files, &read, options)?;
    let lineup = Lineup::read(&files, &read, &options.for_opponents(hill));
    scoring::report_left_out(&lineup.left_out);
    if options.hill.is_none() {
        suggest_another_hill(&lineup, hill, &read, options);
    }
    Ok((hill, lineup))
}

/// `None` if the file has errors or no instructions.
fn own_hill(file: &SourceFile, config: &Config, options: &Options) -> Option<Hill> {
    let assembly = assemble(&file.text, &options.under(config));
    assembly.warrior().filter(|warrior| !warrior.code.is_empty()).map(|_| assembly.hill())
}

fn first_hill(files: &[PathBuf], read: &ReadFile<'_>, options: &Options) -> Outcome<Hill> {
    for file in files.iter().filter_map(|path| read(path).ok()) {
        let config = Config::nearest(&file.path);
        input::require_valid_config(&config)?;
        if let Some(hill) = own_hill(&file, &config, options) {
            return Ok(hill);
        }
    }
    Ok(options.adjustments.apply(options.hill.unwrap_or(Hill::STANDARD)))
}

/// The first file may name no hill, and so put a whole folder on the wrong one.
fn suggest_another_hill(lineup: &Lineup, chosen: Hill, read: &ReadFile<'_>, options: &Options) {
    let files = lineup.left_out.iter().filter_map(|left_out| read(Path::new(&left_out.file)).ok());
    let mut counts = BTreeMap::<_, usize>::new();
    for hill in files.filter_map(|file| own_hill(&file, &Config::nearest(&file.path), options)) {
        if hill.name != chosen.name && Hill::named(hill.name).is_some() {
            *counts.entry(hill.name).or_default() += 1;
        }
    }
    if let Some((name, count)) = counts.into_iter().max_by_key(|&(_, count)| count) {
        let (chosen, files) = (chosen.name, counted(count, "file"));
        output::note(format_args!(
            "the first warrior chose hill {chosen}; `--hill {name}` would admit {files} left out"
        ));
    }
}
