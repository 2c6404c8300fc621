//! The opponents that come with corelab, so that a score needs no set-up.

use std::path::PathBuf;

use corelab_analysis::matchup::Loaded;
use corelab_base::{Edit, Files, SourceFile, apply_edits};
use corelab_mars::{Settings, run_alone};
use corelab_redcode::{Hill, Options, assemble};
use rayon::prelude::*;

use crate::{Entrant, Error};

/// Each name with the text of `opponents/FOLDER/NAME.red`.
macro_rules! sources {
    ($folder:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("../opponents/", $folder, "/", $name, ".red")))),*]
    };
}

type Sources = &'static [(&'static str, &'static str)];

const STANDARD: Sources = sources!("94": "flint" "gravel" "cinder" "lantern" "heron" "mower" "sickle" "bindweed" "nettle" "mildew" "tide" "frost" "ivy" "halo" "leech" "hawkweed" "kudzu" "knotweed");
const ICWS88: Sources =
    sources!("88": "basalt" "owl" "stoat" "clover" "bramble" "tick" "briar" "kestrel" "shrike" "sorrel" "hail" "vetch");
const NANO: Sources = sources!("nano": "gnat" "midge" "mite" "flea" "aphid" "thrip" "weevil" "moth" "mantis" "earwig" "cricket" "louse" "hornet" "locust");
const LESSON: Sources = sources!("lesson": "duck" "imp" "pebble" "leaf" "hawk");

/// The author of what `evolve` breeds.
pub const EVOLVER: &str = "corelab evolve";

/// Lines of `HILL WARRIOR NAME=VALUE...`.
const RETUNED: &str = include_str!("../opponents/retuned.txt");

/// The opponents for `options.hill` that fit there and do not die alone, with the constants that suit it best.
pub fn for_hill(options: &Options) -> Vec<Entrant> {
    let (sources, tuned_for) = nearest_set(hill_of(options));
    let entrant = |&(name, text): &(&str, &str)| {
        let line = RETUNED.lines().find(|line| line.split_whitespace().take(2).eq([tuned_for, name]));
        let text = with_values(text, line.unwrap_or_default().split_whitespace().skip(2), options)?;
        entrant(SourceFile::new(format!("bundled/{tuned_for}/{name}.red"), &text), options)
    };
    sources.par_iter().filter_map(entrant).collect()
}

/// Those of [`for_hill`] that a person could have written, which are also quicker to play.
pub fn written_for(options: &Options) -> Vec<Entrant> {
    let is_written = |entrant: &Entrant| entrant.bundled_text.as_ref().is_some_and(|text| !text.contains(EVOLVER));
    for_hill(options).into_iter().filter(is_written).collect()
}

/// One of our own, if it fits the hill and does not die alone.
pub fn entrant(file: SourceFile, options: &Options) -> Option<Entrant> {
    let (text, settings) = (file.text.as_str().into(), hill_of(options).settings);
    let mut entrant = Entrant::from(Loaded::new(file, options).ok()?);
    let brief = Settings { cycles: (settings.cycles / 10).clamp(1, 8000), ..settings };
    entrant.bundled_text = Some(text);
    run_alone(brief, &entrant.warrior).ok()?.death.is_none().then_some(entrant)
}

/// Its text for the hill that it was written for.
pub fn source(name: &str) -> Option<&'static str> {
    [STANDARD, ICWS88, NANO].into_iter().flatten().find(|(other, _)| *other == name).map(|(_, text)| *text)
}

/// The hill whose constants our own opponents take for these options.
pub fn tuned_for(options: &Options) -> &'static str {
    nearest_set(hill_of(options)).1
}

/// `text` with other values for some of its EQUs, each given as `NAME=VALUE`.
pub fn with_values<'a>(text: &str, values: impl Iterator<Item = &'a str>, options: &Options) -> Option<String> {
    let assembly = assemble(text, options);
    let edit = |pair: &str| {
        pair.split_once('=').and_then(|(name, value)| Some(Edit::replace(assembly.constant(name)?.1, value)))
    };
    Some(apply_edits(text, &values.map(edit).collect::<Option<Vec<_>>>()?))
}

fn hill_of(options: &Options) -> Hill {
    options.adjustments.apply(options.hill.unwrap_or(Hill::STANDARD))
}

/// The warriors for rules like these, and the hill whose constants they should take.
fn nearest_set(hill: Hill) -> (Sources, &'static str) {
    let settings = hill.settings;
    if Hill::LESSONS.iter().any(|lesson| lesson.name == hill.name) {
        return (LESSON, hill.name);
    }
    if hill.icws88 {
        return (ICWS88, if settings.core_size == 8192 { "icws" } else { "88" });
    }
    if settings.max_length < 12 || settings.core_size < 250 {
        return (NANO, "nano");
    }
    let has_few_processes = settings.max_processes < 64;
    let tuned_for = match settings.core_size {
        ..2500 if has_few_processes => "tinylp",
        ..2500 => "tiny",
        _ if has_few_processes => "lp",
        8192 => "94t",
        20_000.. => "94x",
        _ => "94",
    };
    (STANDARD, tuned_for)
}

/// A path from which a debugger can load the entrant. A bundled one is written to the host's cache folder.
pub fn as_file(entrant: &Entrant, files: &dyn Files) -> Result<PathBuf, Error> {
    let Some(text) = &entrant.bundled_text else { return Ok(entrant.path.clone()) };
    let path =
        files.cache_folder().ok_or_else(|| Error::Usage("cannot find your home folder".into()))?.join(&entrant.path);
    if !files.read(&path).is_ok_and(|file| file.text == **text) {
        files.write(&path, text.as_bytes())?;
    }
    Ok(path)
}
