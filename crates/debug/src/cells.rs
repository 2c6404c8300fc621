use std::fmt;

use crate::Machine;

/// What a watchpoint covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cells {
    /// A cell or a register, by its location.
    One(usize),
    /// They may wrap round the end of memory.
    Range { first: usize, count: usize },
    /// A label's cell as loaded, and every copy of it.
    Label(String),
}

impl Cells {
    pub fn named(machine: &dyn Machine, thread: usize, text: &str) -> Result<Self, String> {
        if let Some(range) = machine.locate_range(thread, text) {
            return range.map(|(first, count)| Self::Range { first, count });
        }
        let (location, label) = (machine.locate(thread, text)?, text.trim());
        let site = machine.program().labelled_site(thread, label);
        Ok(if site.is_some() && site == machine.loaded_site(location) {
            Self::Label(label.to_owned())
        } else {
            Self::One(location)
        })
    }

    pub fn describe(&self, machine: &dyn Machine) -> String {
        match self {
            Self::One(location) => machine.location_name(*location),
            Self::Range { first, count } => {
                let last = (first + count - 1) % machine.memory_size().unwrap_or(usize::MAX);
                format!("{} to {}", machine.location_name(*first), machine.location_name(last))
            }
            Self::Label(label) => format!("{label} and its copies"),
        }
    }

    /// What [`named`](Self::named) reads back.
    pub fn expression(&self, machine: &dyn Machine) -> String {
        match self {
            Self::One(location) => machine.location_name(*location),
            Self::Range { first, count } => format!("{first}..{}", first + count - 1),
            Self::Label(label) => label.clone(),
        }
    }

    /// Reads what [`Display`](fmt::Display) writes.
    pub fn from_id(id: &str) -> Self {
        let range = || {
            id.split_once('+')
                .and_then(|(first, count)| Some(Self::Range { first: first.parse().ok()?, count: count.parse().ok()? }))
        };
        id.parse().ok().map(Self::One).or_else(range).unwrap_or_else(|| Self::Label(id.to_owned()))
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::One(location) => location.fmt(formatter),
            Self::Range { first, count } => write!(formatter, "{first}+{count}"),
            Self::Label(label) => label.fmt(formatter),
        }
    }
}

/// [`Cells`] in one machine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Coverage {
    first: usize,
    count: usize,
    /// Of the memory that they wrap round.
    size: usize,
    site: Option<usize>,
}

impl Coverage {
    pub fn of(cells: &Cells, machine: &dyn Machine, thread: usize) -> Result<Self, String> {
        let size = machine.memory_size().unwrap_or(0);
        let found = match cells {
            Cells::One(location) => (!machine.location_name(*location).is_empty()).then_some(Self {
                first: *location,
                count: 1,
                size: usize::MAX / 2,
                site: None,
            }),
            &Cells::Range { first, count } => {
                (first < size && (1..=size).contains(&count)).then_some(Self { first, count, size, site: None })
            }
            Cells::Label(label) => {
                let first = machine.locate(thread, label)?;
                machine.loaded_site(first).map(|site| Self { first, count: 1, size, site: Some(site) })
            }
        };
        found.ok_or_else(|| "there is no such cell or register".to_owned())
    }

    fn spans(&self, location: usize) -> bool {
        location < self.size && (location + self.size - self.first) % self.size < self.count
    }

    /// The first that it covers among a step's locations, some of which held sites.
    pub fn among(&self, locations: &[usize], with_sites: &[(usize, usize)]) -> Option<usize> {
        let copy = || with_sites.iter().find(|(_, site)| Some(*site) == self.site).map(|(location, _)| *location);
        locations.iter().copied().find(|location| self.spans(*location)).or_else(copy)
    }

    /// The locations of it as loaded, without any copies.
    pub fn locations(self) -> impl Iterator<Item = usize> {
        (self.first..self.first + self.count).map(move |location| location % self.size)
    }
}
