//! A tournament's results as a file: a line of JSON that says what is played, then a [`Line`] for each finished pair.
//! Lines are only appended, so a kill can damage no more than the last.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use corelab_base::{Encoding, FileError};
use corelab_mars::Warrior;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{PairResult, Parts, Standings};
use crate::pair::reads_pspace;
use crate::{Entrant, Error, LeftOut, Lineup, Placements, Points, Record, Terms};

const FORMAT: &str = "corelab-tournament";
const VERSION: u32 = 4;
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
    /// For a pair that reads P-space.
    #[serde(default)]
    pub matches: u32,
    /// A file has this or a sample.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sample: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub every_placement: bool,
    /// Luck has no part in any result.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_exact: bool,
    /// Its warriors may use instructions that the hill forbids.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub allows_any_instruction: bool,
    /// Some of its lines may have none, although there is a seed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    may_lack_parts: bool,
    #[serde(default, skip_serializing_if = "Points::are_usual")]
    pub points: Points,
    pub warriors: Vec<Participant>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Participant {
    pub file: String,
    pub name: String,
    pub(crate) fingerprint: String,
}

impl Header {
    pub(super) fn new(lineup: &Lineup, hill: &str, terms: &Terms) -> Self {
        let Terms { settings: rules, rounds, matches, placements, permutes: every_placement, points, .. } = *terms;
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
        let is_exact = every_placement && !lineup.entrants.iter().any(|entrant| reads_pspace(&entrant.warrior));
        Self {
            format,
            version: VERSION,
            hill,
            settings,
            rounds,
            matches,
            seed: placements.seed(),
            sample: placements.sample(),
            every_placement,
            is_exact,
            allows_any_instruction: false,
            may_lack_parts: false,
            points,
            warriors,
            left_out,
        }
    }

    /// The one place that knows the earlier versions. Their further lines are good as they are.
    fn migrated(self) -> Self {
        match self.version {
            1 => Self { version: 2, allows_any_instruction: true, may_lack_parts: true, ..self }.migrated(),
            2 => Self { version: 3, matches: 1, ..self }.migrated(),
            3 => Self { version: 4, ..self },
            _ => self,
        }
    }

    pub fn placements(&self) -> Placements {
        self.seed.map_or(Placements::Sample(self.sample.unwrap_or_default()), Placements::Seed)
    }

    /// Of a duel.
    pub(super) fn different_rounds(&self) -> u64 {
        let [core_size, _, _, _, distance, ..] = self.settings.map(u64::from);
        2 * (core_size + 1).saturating_sub(2 * distance)
    }

    fn is_sound(&self) -> bool {
        let rounds = u64::from(self.rounds) * u64::from(self.matches);
        self.seed.is_some() != self.sample.is_some() && u32::try_from(rounds).is_ok_and(|rounds| rounds > 0)
    }

    /// The same for all tournaments in which two warriors have the same wins and losses.
    pub(crate) fn rules(&self) -> String {
        serde_json::json!([self.settings, self.rounds, self.seed, self.sample, self.every_placement]).to_string()
    }

    /// How `other` differs in anything that affects results. Paths do not, as they vary between machines.
    fn difference(&self, other: &Self) -> Option<String> {
        let (count, other_count) = (self.warriors.len(), other.warriors.len());
        let mut pairs = self.warriors.iter().zip(&other.warriors);
        let changed = pairs.find(|(own, other)| own.fingerprint != other.fingerprint);
        match () {
            () if (self.settings, self.points) != (other.settings, other.points) => {
                Some("its hill has other settings".to_owned())
            }
            () if self.every_placement != other.every_placement => Some(format!(
                "it is played {} --every-placement",
                if other.every_placement { "with" } else { "without" }
            )),
            () if self.rounds != other.rounds => Some(format!("it has {} rounds, not {}", other.rounds, self.rounds)),
            () if self.placements() != other.placements() => {
                Some(format!("it is played with --{}, not with --{}", other.placements(), self.placements()))
            }
            () if count != other_count => Some(format!("it has {other_count} warriors, not {count}")),
            () => changed.map(|(own, _)| {
                let file = corelab_base::shown_path(own.file.as_ref(), "".as_ref());
                format!("it was played with different code for {}", file.display())
            }),
        }
    }
}

/// Of the load image.
fn fingerprint(warrior: &Warrior) -> String {
    let code: String = warrior.code.iter().map(|instruction| instruction.display(u32::MAX) + "\n").collect();
    let pin = warrior.pin.map(|pin| pin.to_string()).unwrap_or_default();
    corelab_base::fingerprint(format!("{code}{}\n{pin}", warrior.start).as_bytes())
}

pub fn header_line(header: &Header) -> String {
    serde_json::to_string(header).expect("a header is plain data") + "\n"
}

/// The two warriors, which are the same in a self-fight, and the first one's wins and losses. With a seed, the parts follow. Last come the
/// wins and losses of each match, if the pair reads P-space.
#[derive(Serialize, Deserialize)]
struct Line(usize, usize, u64, u64, #[serde(default)] Option<Parts>, #[serde(default)] Vec<[u64; 2]>);

impl Line {
    /// `None` if it cannot be from that tournament.
    fn result(self, header: &Header) -> Option<(usize, usize, PairResult)> {
        let (Self(first, second, wins, losses, parts, matches), rounds) = (self, u64::from(header.rounds));
        let matches: Vec<_> =
            matches.into_iter().map(|[wins, losses]| Record::within(rounds, wins, losses)).collect::<Option<_>>()?;
        let counted = &matches[..matches.len().min(if header.seed.is_some() { 1 } else { usize::MAX })];
        let record = Record::within(rounds * counted.len().max(1) as u64, wins, losses)?;
        let needs_parts = header.seed.is_some() && !header.may_lack_parts;
        let agrees = parts.map_or(!needs_parts, |parts| parts.record(header.rounds) == Some(record))
            && (matches.is_empty()
                || matches.len() == header.matches as usize && record == counted.iter().copied().sum());
        (agrees && first <= second && second < header.warriors.len()).then_some((
            first,
            second,
            PairResult { record, parts, matches },
        ))
    }
}

pub fn result_line(first: usize, second: usize, PairResult { record, parts, matches }: &PairResult) -> String {
    // What it lacks is left off the end.
    let length = if matches.is_empty() { 4 + usize::from(parts.is_some()) } else { 6 };
    let matches = matches.iter().map(|each| [each.wins, each.losses]).collect();
    let mut line = serde_json::json!(Line(first, second, record.wins, record.losses, *parts, matches));
    line.as_array_mut().into_iter().for_each(|items| items.truncate(length));
    format!("{line}\n")
}

/// Reads a journal that messages will call `path`.
pub struct Reader<'a, R> {
    path: &'a Path,
    input: BufReader<R>,
    line: Vec<u8>,
    /// How many whole lines have been read, and their bytes.
    lines: usize,
    bytes: u64,
}

impl<'a, R: Read> Reader<'a, R> {
    pub fn new(path: &'a Path, input: R) -> Self {
        Self { path, input: BufReader::new(input), line: Vec::new(), lines: 0, bytes: 0 }
    }

    /// Returns whether there was another whole line that is not blank. An editor may have added such, or a byte order mark.
    fn advance(&mut self) -> Result<bool, Error> {
        while self.read_line()? {
            self.line = Encoding::decode(&self.line).0.into_bytes();
            if !self.line.trim_ascii().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_line(&mut self) -> Result<bool, Error> {
        self.line.clear();
        let read = (&mut self.input).take(LONGEST_LINE).read_until(b'\n', &mut self.line);
        read.map_err(|cause| FileError::Read { path: self.path.into(), cause })?;
        // No part of a line is JSON by itself, so a last line that is lacks only its line break. One that is too long
        // is not the last, and must not be taken for it.
        let is_whole = self.line.ends_with(b"\n")
            || self.line.len() as u64 == LONGEST_LINE
            || serde_json::from_str::<IgnoredAny>(&Encoding::decode(&self.line).0).is_ok();
        if is_whole {
            (self.lines, self.bytes) = (self.lines + 1, self.bytes + self.line.len() as u64);
        }
        Ok(is_whole)
    }

    /// The whole file in today's version, unless it has that already.
    pub fn migrated(mut self) -> Result<Option<Vec<u8>>, Error> {
        let stored = self.stored_header()?;
        if stored.version == VERSION {
            return Ok(None);
        }
        let mut bytes = header_line(&stored.migrated()).into_bytes();
        self.input.read_to_end(&mut bytes).map_err(|cause| FileError::Read { path: self.path.into(), cause })?;
        Ok(Some(bytes))
    }

    pub fn header(&mut self) -> Result<Header, Error> {
        Some(self.stored_header()?.migrated()).filter(Header::is_sound).ok_or_else(|| self.damaged())
    }

    fn stored_header(&mut self) -> Result<Header, Error> {
        #[derive(Deserialize)]
        struct Kind {
            format: String,
            version: u32,
        }
        let is_whole = self.advance()?;
        let path = self.path.display();
        match serde_json::from_slice::<Kind>(&self.line).ok().filter(|kind| is_whole && kind.format == FORMAT) {
            None => Err(Error::Usage(format!("{path} is not the output file of a tournament"))),
            Some(Kind { version: 1..=VERSION, .. }) => serde_json::from_slice(&self.line).map_err(|_| self.damaged()),
            Some(Kind { version, .. }) => Err(Error::Usage(format!(
                "{path} has format version {version}, and this corelab reads up to {VERSION}"
            ))),
        }
    }

    /// Adds the whole file to `standings`, and returns where its last whole line ends.
    pub fn results(mut self, standings: &mut Standings) -> Result<u64, Error> {
        let header = self.header()?;
        if let Some(difference) = standings.header().difference(&header) {
            return Err(Error::Usage(format!("{} is from another tournament: {difference}", self.path.display())));
        }
        while self.advance()? {
            let line = serde_json::from_slice::<Line>(&self.line).ok();
            let (first, second, result) = line.and_then(|line| line.result(&header)).ok_or_else(|| self.damaged())?;
            match standings.record(first, second) {
                None => standings.add(first, second, &result),
                Some(known) if known == result.record => {}
                Some(_) => {
                    let place = format!("{}:{}", self.path.display(), self.lines);
                    return Err(Error::Input(format!("{place}: this pair already has a different result")));
                }
            }
        }
        Ok(self.bytes)
    }

    fn damaged(&self) -> Error {
        let advice = if self.lines > 1 { "; delete the line and its pair will be played again" } else { "" };
        Error::Input(format!("{}:{}: this line is damaged{advice}", self.path.display(), self.lines))
    }
}
