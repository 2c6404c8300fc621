use std::path::Path;

use corelab_analysis::matchup::Rules;
use corelab_base::{CONFIG_FILE_NAME, Config, Files};
use corelab_ide::ensure_sound;
use corelab_redcode::{Adjustments, Hill, Project};

use crate::failure::{CommandResult, Failure};
use crate::host::Disk;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Hill (Redcode)")]
pub struct HillFlags {
    /// The rules to play by: 94, 94nop, 94x, 94t, lp, tiny, tinylp, nano, mp, 88, icws, or a hill from corelab.toml [default: the file's own]
    #[arg(long, value_name = "NAME")]
    hill: Option<String>,
    /// Cells in the core
    #[arg(long, value_name = "N")]
    core_size: Option<u32>,
    /// How many turns each warrior gets before the round ends in a tie
    #[arg(long, value_name = "N")]
    cycles: Option<u32>,
    /// The most processes that a warrior may have
    #[arg(long, value_name = "N")]
    processes: Option<u32>,
    /// The most instructions that a warrior may have
    #[arg(long, value_name = "N")]
    length: Option<u32>,
    /// The least distance between warriors at the start [default: the length]
    #[arg(long, value_name = "N")]
    distance: Option<u32>,
    /// Cells of P-space, the private memory that a warrior keeps between rounds
    #[arg(long, value_name = "N")]
    pspace: Option<u32>,
    /// How many cells around itself an instruction can read
    #[arg(long, value_name = "N")]
    read_limit: Option<u32>,
    /// How many cells around itself an instruction can write
    #[arg(long, value_name = "N")]
    write_limit: Option<u32>,
    /// Allow only the instructions of the 1988 standard, ICWS'88
    #[arg(long)]
    icws88: bool,
    /// Give an EQU another value. In a match, this applies to the first warrior
    #[arg(short = 'D', long = "define", value_name = "NAME=VALUE", value_parser = define)]
    defines: Vec<(String, String)>,
}

fn define(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE, as in step=3044")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

impl HillFlags {
    /// `first` is the first path on the command line.
    pub fn rules(&self, first: &Path) -> CommandResult<Rules> {
        let mut adjustments = Adjustments::default();
        adjustments.core_size = self.core_size;
        adjustments.cycles = self.cycles;
        adjustments.max_processes = self.processes;
        adjustments.max_length = self.length;
        adjustments.min_distance = self.distance;
        adjustments.pspace_size = self.pspace;
        adjustments.read_limit = self.read_limit;
        adjustments.write_limit = self.write_limit;
        adjustments.icws88 = self.icws88;

        let hill = self.hill.as_deref().map(|name| hill_named(name, first)).transpose()?;
        let rules = Rules { hill, adjustments, defines: self.defines.clone(), ..Rules::default() };
        rules.validate().map_err(Failure::usage)?;
        Ok(rules)
    }
}

/// A hill of one's own comes from the `corelab.toml` of the first path, or else of the current folder.
pub fn hill_named(name: &str, first: &Path) -> CommandResult<Hill> {
    let inside = if Disk.is_folder(first) { first.join(CONFIG_FILE_NAME) } else { first.into() };
    let [near, here] = [&inside, Path::new(CONFIG_FILE_NAME)].map(|path| Config::nearest(&Disk, path));
    Project::of(&near).hill_named(name).or_else(|unknown| {
        Project::of(&here).hill_named(name).or_else(|_| {
            // The hill may be missing only because its table has a mistake.
            [near, here].iter().try_for_each(|config| ensure_sound(config, &corelab_api::languages(), &Disk))?;
            Err(Failure::usage(unknown))
        })
    })
}
