use ratatui::crossterm::event::KeyCode;

use super::disco::Floor;
use super::profiles::Profiles;
use super::screen::{Game, Page};

pub struct Menu {
    pub seed: u64,
}

impl Game for Menu {
    fn page(&self) -> Page {
        let mut lines = vec!["1  Alien Disco, by Toph Wells".to_owned(), "2  ProGame 0, by SMWAgent09AF".to_owned()];
        lines.extend(Profiles::in_data_folder(self.seed).err());
        Page { title: "corelab play".to_owned(), lines, keys: "1 or 2 choose", ..Page::default() }
    }

    fn press(&mut self, key: KeyCode) -> Option<Box<dyn Game>> {
        match key.as_char()? {
            '1' => Some(Box::new(Floor::bundled(1).ok()?)),
            '2' => Some(Box::new(Profiles::in_data_folder(self.seed).ok()?)),
            _ => None,
        }
    }
}
