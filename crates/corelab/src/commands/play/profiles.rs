//! ProGame's first screen: choosing or erasing a profile.

use std::path::PathBuf;

use corelab_grid::progame::CAMPAIGN;
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use ratatui::crossterm::event::KeyCode;

use super::profile::{Profile, ProfileError};
use super::progame::Attempts;
use super::screen::{Game, Page};

pub struct Profiles {
    folder: PathBuf,
    seed: u64,
    question: Question,
    remark: String,
}

#[derive(Clone, Copy)]
enum Question {
    WhichToPlay,
    WhichToErase,
    ReallyErase(u8),
}

impl Profiles {
    pub fn in_data_folder(seed: u64) -> Result<Self, String> {
        let folders = choose_native_strategy().map_err(|_| "there is no home folder to keep profiles in")?;
        Ok(Self {
            folder: folders.data_dir().join("corelab"),
            seed,
            question: Question::WhichToPlay,
            remark: String::new(),
        })
    }

    fn profile(&self, number: u8) -> Profile {
        Profile::in_folder(&self.folder, number)
    }

    /// A finished profile plays through again from the first level, and stays finished.
    pub fn open(&self, number: u8) -> Result<Attempts, ProfileError> {
        let profile = self.profile(number);
        let course = CAMPAIGN.get(usize::from(profile.level()? - 1)).unwrap_or(&CAMPAIGN[0]);
        Ok(Attempts::new(*course, Some(profile), self.seed))
    }
}

impl Game for Profiles {
    fn page(&self) -> Page {
        let row = |number| match self.profile(number).level() {
            Ok(Profile::FINISHED) => format!("{number}  finished"),
            Ok(level) => format!("{number}  level {level}"),
            Err(error) => format!("{number}  {error}"),
        };
        let question = match self.question {
            Question::WhichToPlay => "Which profile?".to_owned(),
            Question::WhichToErase => "Erase which profile?".to_owned(),
            Question::ReallyErase(number) => format!("Erase profile {number}? y/n"),
        };
        let lines = (1..=Profile::COUNT).map(row).chain([String::new(), question, self.remark.clone()]).collect();
        Page { title: "ProGame 0".to_owned(), lines, keys: "1-5 choose  e erase", ..Page::default() }
    }

    fn press(&mut self, key: KeyCode) -> Option<Box<dyn Game>> {
        let number = (1..=Profile::COUNT).find(|number| key == KeyCode::Char(char::from(b'0' + number)));
        self.remark.clear();
        match (std::mem::replace(&mut self.question, Question::WhichToPlay), number) {
            (Question::WhichToPlay, Some(number)) => match self.open(number) {
                Ok(game) => return Some(Box::new(game)),
                Err(_) => {
                    self.remark =
                        format!("Profile {number} cannot be read, and is left as it is. Mend its file or erase it.")
                }
            },
            (Question::WhichToPlay, None) if key == KeyCode::Char('e') => self.question = Question::WhichToErase,
            (Question::WhichToErase, Some(number)) => self.question = Question::ReallyErase(number),
            (Question::ReallyErase(number), _) if key == KeyCode::Char('y') => {
                self.remark = self
                    .profile(number)
                    .erase()
                    .map_or_else(|error| error.to_string(), |()| format!("Profile {number} starts afresh."));
            }
            _ => {}
        }
        None
    }
}
