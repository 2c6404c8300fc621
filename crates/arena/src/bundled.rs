//! The opponents that come with corelab, so that a score needs no set-up.

use std::path::PathBuf;

use corelab_analysis::matchup::Loaded;
use corelab_base::{Files, SourceFile};
use corelab_mars::run_alone;
use corelab_redcode::{Hill, Options, assemble};
use rayon::prelude::*;

use crate::{Entrant, Error, tune};

/// Each name with the text of `opponents/FOLDER/NAME.red`.
macro_rules! sources {
    ($folder:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("../opponents/", $folder, "/", $name, ".red")))),*]
    };
}

type Sources = &'static [(&'static str, &'static str)];

const STANDARD: Sources = sources!("94": "flint" "gravel" "cinder" "lantern" "heron" "mower" "sickle" "bindweed" "nettle" "mildew" "tide" "frost" "ivy" "halo" "leech" "hawkweed");
const ICWS88: Sources =
    sources!("88": "basalt" "owl" "stoat" "clover" "bramble" "tick" "briar" "kestrel" "shrike" "sorrel" "hail" "vetch");
const NANO: Sources =
    sources!("nano": "gnat" "midge" "mite" "flea" "aphid" "thrip" "weevil" "moth" "mantis" "earwig" "cricket" "louse");

/// Lines of `HILL WARRIOR NAME=VALUE...`.
const RETUNED: &str = include_str!("../opponents/retuned.txt");

/// The opponents for `options.hill` that fit there and do not die alone, with the constants that suit it best.
pub fn for_hill(options: &Options) -> Vec<Entrant> {
    let hill = options.adjustments.apply(options.hill.unwrap_or(Hill::STANDARD));
    let (sources, tuned_for) = nearest_set(hill);
    let entrant = |&(name, text): &(&str, &str)| {
        let values = retuned(tuned_for, name);
        let text = tune::with_values(text, &assemble(text, options), values).ok()?;
        let file = SourceFile::new(format!("bundled/{tuned_for}/{name}.red"), &text);
        let mut entrant = Entrant::from(Loaded::new(file, options).ok()?);
        let mut brief = hill.settings;
        brief.cycles = (brief.cycles / 10).clamp(1, 8000);
        let lives = run_alone(brief, &entrant.warrior).ok()?.death.is_none();
        entrant.bundled_text = Some(text.into());
        lives.then_some(entrant)
    };
    sources.par_iter().filter_map(entrant).collect()
}

/// The warriors for rules like these, and the hill whose constants they should take.
fn nearest_set(hill: Hill) -> (Sources, &'static str) {
    let settings = hill.settings;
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

fn retuned(hill: &str, warrior: &str) -> impl Iterator<Item = (&'static str, i64)> {
    let line = RETUNED.lines().find(|line| line.split_whitespace().take(2).eq([hill, warrior])).unwrap_or_default();
    line.split_whitespace().skip(2).map(|pair| {
        let parsed = pair.split_once('=').and_then(|(name, value)| Some((name, value.parse().ok()?)));
        parsed.expect("retuned.txt holds NAME=VALUE pairs")
    })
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
