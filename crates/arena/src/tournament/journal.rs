//! A tournament's results on disk: a line of JSON that says what is played, then `[first, second, wins, losses]`
//! for each finished pair. Lines are only appended, so a kill can damage no more than the last.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use corelab_mars::Warrior;
use corelab_source::FileError;
use serde::{Deserialize, Serialize};

use super::Standings;
use crate::{Entrant, Error, LeftOut, Lineup, Record, Terms};

const FORMAT: &str = "corelab-tournament";
const VERSION: u32 = 1;
const LONGEST_LINE: u64 = 16 << 20;

/// All that decides a tournament's results, and what to call its warriors.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u32,
    pub hill: String,
    /// Core size, cycles, processes, length, distance, P-space size, read limit and write limit.
    settings: [u32; 8],
    pub rounds: u32,
    pub seed: u32,
    pub warriors: Vec<Participant>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Participant {
    pub file: String,
    pub name: String,
    fingerprint: String,
}

impl Header {
    pub(super) fn new(lineup: &Lineup, hill: &str, terms: &Terms) -> Self {
        let Terms { settings: rules, rounds, seed } = *terms;
        let [read, write] = [rules.read_limit, rules.write_limit].map(|limit| limit.unwrap_or(rules.core_size));
        let (length, distance, pspace) = (rules.max_length, rules.min_distance, rules.pspace_cells());
        let settings = [rules.core_size, rules.cycles, rules.max_processes, length, distance, pspace, read, write];
        let participant = |entrant: &Entrant| Participant {
            file: entrant.path.to_string_lossy().into_owned(),
            name: entrant.name.clone(),
            fingerprint: fingerprint(&entrant.warrior),
        };
        let (warriors, left_out) = (lineup.entrants.iter().map(participant).collect(), lineup.left_out.clone());
        let (format, hill) = (FORMAT.to_owned(), hill.to_owned());
        Self { format, version: VERSION, hill, settings, rounds, seed, warriors, left_out }
    }

    /// How `other` differs in anything that affects results. Paths do not, as they vary between machines.
    fn difference(&self, other: &Self) -> Option<String> {
        let (count, other_count) = (self.warriors.len(), other.warriors.len());
        let mut pairs = self.warriors.iter().zip(&other.warriors);
        let changed = pairs.find(|(own, other)| own.fingerprint != other.fingerprint);
        match () {
            () if self.settings != other.settings => Some("its hill has other settings".to_owned()),
            () if self.rounds != other.rounds => Some(format!("it has {} rounds, not {}", other.rounds, self.rounds)),
            () if self.seed != other.seed => Some(format!("its seed is {}, not {}", other.seed, self.seed)),
            () if count != other_count => Some(format!("it has {other_count} warriors, not {count}")),
            () => changed.map(|(own, _)| format!("it has other code in the place of {}", own.file)),
        }
    }
}

/// FNV-1a of the load image. Unlike the standard library's hash, it is the same in every build.
fn fingerprint(warrior: &Warrior) -> String {
    let code: String = warrior.code.iter().map(|instruction| instruction.display(u32::MAX) + "\n").collect();
    let pin = warrior.pin.map(|pin| pin.to_string()).unwrap_or_default();
    let image = format!("{code}{}\n{pin}", warrior.start);
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", image.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

pub(super) struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    /// Creates the file, or adds its results to `standings`. Any other kind of file is left as it is.
    pub fn open(path: &Path, standings: &mut Standings) -> Result<Self, Error> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(Error::Usage(format!("{} is not a regular file", path.display())));
        }
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut file = opened.map_err(|cause| cannot_write(path, cause))?;
        // Some network file systems have no locks, which is no reason to stop.
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::Usage(format!("another run is writing to {}", path.display())));
        }
        let header = serde_json::to_string(standings.header()).expect("a header is plain data") + "\n";
        let mut start = Vec::new();
        let read = (&file).take(header.len() as u64).read_to_end(&mut start).and_then(|_| file.rewind());
        read.map_err(|cause| cannot_read(path, cause))?;
        let is_unstarted = start.len() < header.len() && header.as_bytes().starts_with(&start);
        let (end, missing) =
            if is_unstarted { (0, &*header) } else { (Reader::new(path, &file).results(standings)?, "") };
        let mended = file.set_len(end).and_then(|()| file.seek(SeekFrom::Start(end)));
        mended.and_then(|_| file.write_all(missing.as_bytes())).map_err(|cause| cannot_write(path, cause))?;
        Ok(Self { path: path.into(), file })
    }

    pub fn append(&mut self, first: usize, second: usize, record: Record) -> Result<(), Error> {
        let line = format!("[{first},{second},{},{}]\n", record.wins, record.losses);
        self.file.write_all(line.as_bytes()).map_err(|cause| cannot_write(&self.path, cause))
    }

    pub fn sync(&self) -> Result<(), Error> {
        self.file.sync_all().map_err(|cause| cannot_write(&self.path, cause))
    }
}

fn cannot_read(path: &Path, cause: io::Error) -> Error {
    FileError::Read { path: path.into(), cause }.into()
}

fn cannot_write(path: &Path, cause: io::Error) -> Error {
    FileError::Write { path: path.into(), cause }.into()
}

pub(super) fn read_header(path: &Path) -> Result<Header, Error> {
    Reader::new(path, &File::open(path).map_err(|cause| cannot_read(path, cause))?).header()
}

pub(super) fn read_results(path: &Path, standings: &mut Standings) -> Result<(), Error> {
    Reader::new(path, &File::open(path).map_err(|cause| cannot_read(path, cause))?).results(standings).map(drop)
}

struct Reader<'a> {
    path: &'a Path,
    input: BufReader<&'a File>,
    line: Vec<u8>,
    /// How many whole lines have been read, and their bytes.
    lines: usize,
    bytes: u64,
}

impl<'a> Reader<'a> {
    fn new(path: &'a Path, file: &'a File) -> Self {
        Self { path, input: BufReader::new(file), line: Vec::new(), lines: 0, bytes: 0 }
    }

    /// Returns whether there was another whole line.
    fn advance(&mut self) -> Result<bool, Error> {
        self.line.clear();
        let read = (&mut self.input).take(LONGEST_LINE).read_until(b'\n', &mut self.line);
        read.map_err(|cause| cannot_read(self.path, cause))?;
        let is_whole = self.line.ends_with(b"\n");
        if is_whole {
            (self.lines, self.bytes) = (self.lines + 1, self.bytes + self.line.len() as u64);
        }
        Ok(is_whole)
    }

    fn header(&mut self) -> Result<Header, Error> {
        #[derive(Deserialize)]
        struct Kind {
            format: String,
            version: u32,
        }
        let is_whole = self.advance()?;
        let path = self.path.display();
        match serde_json::from_slice::<Kind>(&self.line).ok().filter(|kind| is_whole && kind.format == FORMAT) {
            None => Err(Error::Usage(format!("{path} is not the output file of a tournament"))),
            Some(Kind { version: VERSION, .. }) => serde_json::from_slice(&self.line).map_err(|_| self.damaged()),
            Some(Kind { version, .. }) => {
                Err(Error::Usage(format!("{path} has format version {version}, and this corelab reads {VERSION}")))
            }
        }
    }

    /// Reads the whole file, and returns where its last whole line ends.
    fn results(mut self, standings: &mut Standings) -> Result<u64, Error> {
        if let Some(difference) = standings.header().difference(&self.header()?) {
            return Err(Error::Usage(format!("{} is from another tournament: {difference}", self.path.display())));
        }
        let (count, rounds) = (standings.header().warriors.len(), u64::from(standings.header().rounds));
        while self.advance()? {
            let (first, second, wins, losses): (usize, usize, u64, u64) =
                serde_json::from_slice(&self.line).map_err(|_| self.damaged())?;
            let ties = rounds.checked_sub(wins.saturating_add(losses)).filter(|_| first < second && second < count);
            let record = Record { wins, losses, ties: ties.ok_or_else(|| self.damaged())? };
            if standings.get(first, second).is_some_and(|known| known != record) {
                let place = format!("{}:{}", self.path.display(), self.lines);
                return Err(Error::Input(format!("{place}: this pair already has a different result")));
            }
            standings.set(first, second, record);
        }
        Ok(self.bytes)
    }

    fn damaged(&self) -> Error {
        let advice = if self.lines > 1 { "; delete the line and its pair will be played again" } else { "" };
        Error::Input(format!("{}:{}: this line is damaged{advice}", self.path.display(), self.lines))
    }
}
