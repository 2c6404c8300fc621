//! pMARS's command line, which no argument library follows: switches toggle, and files hold more words.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use corelab_base::{Files, wording};
use corelab_mars::Settings;

use super::stdin::Stdin;
use crate::failure::{CommandResult, Failure};

pub const USAGE: &str = "\
Usage: corelab pmars [OPTION...] FILE...      A FILE of - is the next warrior on standard input.

  -r N     rounds [1]                         -b  no listings
  -s N     core size [8000]                   -k  results in KotH format
  -c N     cycles until a tie [80000]         -o  results by score
  -p N     most processes [8000]              -8  ICWS'88 rules
  -l N     most instructions [100]            -f  placements from a checksum of the code
  -d N     least distance [as -l]             -P  every placement and move order
  -S N     cells of P-space                   -A  print the load files and stop
  -R N     read limit                         -V  ignored
  -W N     write limit                        -v N     ignored
  -F N     seed: the second warrior's place   -Q N     exit with the answer to query N
  -= TEXT  score formula [(W*W-1)/S]          -@ FILE  more options and files";

/// Option files may name each other, but not for ever.
const MAX_OPTION_FILES: usize = 100;

#[derive(Default)]
pub struct Flags {
    pub files: Vec<PathBuf>,
    rounds: Option<u32>,
    settings: Settings,
    distance: Option<u32>,
    position: Option<u64>,
    pub formula: Option<String>,
    pub query: Option<u32>,
    pub brief: bool,
    pub koth: bool,
    pub sorted: bool,
    pub icws88: bool,
    pub fixed_series: bool,
    pub permute: bool,
    pub load_file: bool,
    debugger: bool,
}

impl Flags {
    pub fn parse(words: Vec<OsString>, stdin: &mut Stdin) -> CommandResult<Self> {
        let (mut flags, mut words, mut option_files) = (Self::default(), VecDeque::from(words), 0);
        while let Some(word) = words.pop_front() {
            let text = word.to_string_lossy();
            if let Some(count) = text.strip_suffix('-').and_then(|count| count.parse::<u8>().ok()) {
                flags.files.extend((0..count).map(|_| PathBuf::from("-")));
                continue;
            }
            let Some(letters) = text.strip_prefix('-').filter(|letters| !letters.is_empty()) else {
                if text == "$" {
                    break;
                }
                flags.files.push(word.into());
                continue;
            };
            for (index, letter) in letters.char_indices() {
                if let Some(switch) = flags.switch(letter) {
                    *switch = !*switch;
                } else if letter == 'V' {
                } else if !"rscpldSRWFQv=@".contains(letter) {
                    return Err(Failure::usage(format_args!("there is no option -{letter}\n\n{USAGE}")));
                } else if let Some(value) = words.pop_front().filter(|_| index + 1 == letters.len()) {
                    if letter != '@' {
                        flags.set(letter, &value.to_string_lossy())?;
                        continue;
                    }
                    option_files += 1;
                    if option_files > MAX_OPTION_FILES {
                        return Err(Failure::usage("the -@ files name each other in a circle"));
                    }
                    let text = if value == "-" { stdin.options() } else { read_option_file(Path::new(&value)) }?;
                    option_words(&text).into_iter().rev().for_each(|word| words.push_front(word.into()));
                } else {
                    return Err(Failure::usage(format_args!("-{letter} needs a value, as a word of its own")));
                }
            }
        }
        flags.validate().map_err(Failure::usage)?;
        Ok(flags)
    }

    fn switch(&mut self, letter: char) -> Option<&mut bool> {
        Some(match letter {
            'b' => &mut self.brief,
            'k' => &mut self.koth,
            'o' => &mut self.sorted,
            '8' => &mut self.icws88,
            'f' => &mut self.fixed_series,
            'P' => &mut self.permute,
            'A' => &mut self.load_file,
            'e' => &mut self.debugger,
            _ => return None,
        })
    }

    fn set(&mut self, letter: char, value: &str) -> CommandResult {
        if letter == '=' {
            self.formula = Some(value.to_owned());
            return Ok(());
        }
        if let Some(position) = value.trim().parse().ok().filter(|_| letter == 'F') {
            self.position = Some(position);
            return Ok(());
        }
        let Some(number) = value.trim().parse::<u32>().ok().filter(|number| *number <= i32::MAX as u32) else {
            let advice = match letter {
                'F' => "; corelab has no seeds of text, so give a number or use -f",
                _ => "",
            };
            let value = wording::quoted(value);
            return Err(Failure::usage(format_args!(
                "-{letter} takes a number from 0 to {}, not {value}{advice}",
                i32::MAX
            )));
        };
        match letter {
            'r' => self.rounds = Some(number),
            's' => self.settings.core_size = number,
            'c' => self.settings.cycles = number,
            'p' => self.settings.max_processes = number,
            'l' => self.settings.max_length = number,
            'd' => self.distance = Some(number),
            'S' => self.settings.pspace_size = Some(number),
            'R' => self.settings.read_limit = Some(number),
            'W' => self.settings.write_limit = Some(number),
            'Q' => self.query = Some(number),
            _ => {}
        }
        Ok(())
    }

    fn validate(&self) -> Result<(), String> {
        let settings = self.settings();
        if self.debugger {
            return Err("-e opens pMARS's debugger, which corelab does not have; use `corelab debug FILE...`, which \
                reads commands from a terminal or a pipe, and knows `step`, `go` and `list 0,3`. \
                `corelab watch FILE...` shows the core"
                .to_owned());
        }
        if self.files.is_empty() {
            return if self.query.is_some() { Ok(()) } else { Err(format!("no warrior file was named\n\n{USAGE}")) };
        }
        settings.validate(self.files.len()).map_err(|error| error.to_string())?;
        match self.position {
            Some(_) if self.fixed_series => Err("-f and -F exclude each other".to_owned()),
            Some(position) if position < settings.min_distance.into() => {
                Err(format!("-F must be at least the distance between warriors ({})", settings.min_distance))
            }
            _ if self.permute && self.files.len() != 2 => Err("-P needs exactly two warriors".to_owned()),
            _ => Ok(()),
        }
    }

    pub fn settings(&self) -> Settings {
        Settings { min_distance: self.distance.unwrap_or(self.settings.max_length), ..self.settings }
    }

    /// Scripts pass the time in milliseconds. What counts is its excess over the distance, in the generator's 31 bits.
    pub fn position(&self) -> Option<u32> {
        let distance = self.settings().min_distance;
        self.position.map(|position| distance + ((position - u64::from(distance)) % i32::MAX as u64) as u32)
    }

    pub fn rounds(&self) -> u32 {
        match self.rounds {
            _ if self.files.is_empty() => 0,
            Some(rounds) => rounds,
            None if self.permute => self.settings().placements() as u32,
            None => 1,
        }
    }
}

fn read_option_file(path: &Path) -> CommandResult<String> {
    Ok(crate::host::Disk.read(path).map_err(Failure::usage)?.text)
}

/// The words of an option file, without its comments and up to any `$`. Double quotes keep blanks.
fn option_words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for line in text.split(['\r', '\n', '\x1a']) {
        for (index, part) in line.split(';').next().unwrap_or_default().split('"').enumerate() {
            if index % 2 == 1 {
                words.push(part.to_owned());
            } else {
                words.extend(part.split_whitespace().map(str::to_owned));
            }
        }
    }
    words.into_iter().take_while(|word| word != "$").collect()
}
