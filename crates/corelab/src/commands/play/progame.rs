use corelab_grid::progame::{CAMPAIGN, Course, Square, spaced};
use ratatui::crossterm::event::KeyCode;

use super::profile::Profile;
use super::screen::{Game, Page};

/// One course after another, with as many tries as it takes.
pub struct Attempts {
    course: Course,
    /// `None` for the user's own file, which leads nowhere and is not saved.
    profile: Option<Profile>,
    random: fastrand::Rng,
    typed: Vec<u8>,
    /// Where the last try ended and what came of it, until the next key.
    result: Option<(Square, Vec<String>)>,
    shows_rules: bool,
}

impl Attempts {
    pub fn new(course: Course, profile: Option<Profile>, seed: u64) -> Self {
        Self {
            course,
            profile,
            random: fastrand::Rng::with_seed(seed),
            typed: Vec::new(),
            result: None,
            shows_rules: false,
        }
    }

    fn next_course(&self) -> Option<Course> {
        self.profile.as_ref().and(CAMPAIGN.get(usize::from(self.course.level)).copied())
    }

    fn try_inputs(&mut self) {
        let rolled = self.course.roll(&self.typed, &mut self.random);
        let end = rolled.iter().fold(self.course.start, |square, digit| square.after(*digit));
        let mut lines = vec![format!("They became {}, and the marker ended at {end}.", spaced(&rolled))];
        if end == self.course.target {
            let onward = if self.next_course().is_some() { " Enter goes to the next level." } else { "" };
            lines.push(format!("Level {} won!{onward}", self.course.level));
            lines.extend(self.profile.as_ref().map(|profile| match profile.reach(self.course.level + 1) {
                Ok(()) if self.next_course().is_none() => "Saved. That was the last level.".to_owned(),
                Ok(()) => "Saved.".to_owned(),
                Err(error) => format!("Not saved: {error}"),
            }));
        } else {
            lines.push("Missed. Type again.".to_owned());
        }
        self.result = Some((end, lines));
    }
}

impl Game for Attempts {
    fn page(&self) -> Page {
        let Course { level, start, target } = self.course;
        let rules = self.course.rules();
        let blanks = " _".repeat(rules.len() - self.typed.len());
        let mut lines = vec![
            format!("Move the marker (●) from {start} to the target (○) at {target}. The board wraps round."),
            "0 is up, 1 down, 2 left, 3 right and the rest stay, but some are replaced.".to_owned(),
            format!("Inputs: {}", (spaced(&self.typed) + &blanks).trim_start()),
        ];
        lines.extend(self.result.iter().flat_map(|(_, lines)| lines.clone()));
        if self.shows_rules {
            lines.extend(rules.iter().enumerate().map(|(index, rule)| format!("Input {}: {rule}.", index + 1)));
        }
        Page {
            title: format!("ProGame 0, level {level}"),
            board: Some(self.course.view(self.result.as_ref().map_or(start, |(end, _)| *end))),
            lines,
            keys: "0-9 type  Backspace delete  Enter try  h rules",
        }
    }

    fn press(&mut self, key: KeyCode) -> Option<Box<dyn Game>> {
        if matches!(key, KeyCode::Char('h' | '?')) {
            self.shows_rules = !self.shows_rules;
            return None;
        }
        if let Some((end, _)) = self.result.take() {
            self.typed.clear();
            if end == self.course.target
                && let Some(next) = self.next_course()
            {
                (self.course, self.shows_rules) = (next, false);
            }
        }
        let is_full = self.typed.len() == self.course.rules().len();
        match key {
            KeyCode::Char(digit @ '0'..='9') if !is_full => self.typed.push(digit as u8 - b'0'),
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Enter if is_full => self.try_inputs(),
            _ => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn enter(game: &mut Attempts, inputs: &[u8]) -> String {
        let keys = inputs.iter().map(|digit| KeyCode::Char(char::from(b'0' + digit)));
        keys.chain([KeyCode::Enter]).for_each(|key| drop(game.press(key)));
        game.page().lines.join("\n")
    }

    #[test]
    fn each_win_is_saved_and_a_miss_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let profile = Profile::in_folder(folder.path(), 2);
        let mut game = Attempts::new(CAMPAIGN[0], Some(profile.clone()), 1);
        assert!(enter(&mut game, &[0, 0, 0, 0]).contains("Missed"));
        for course in CAMPAIGN {
            assert_eq!(profile.level().unwrap(), course.level);
            assert!(enter(&mut game, &course.solve().0).contains("Saved."));
        }
        assert_eq!(profile.level().unwrap(), Profile::FINISHED);
    }

    #[test]
    fn damage_during_the_game_is_reported_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        let mut game = Attempts::new(CAMPAIGN[0], Some(Profile::in_folder(folder.path(), 1)), 1);
        let path = folder.path().join("progame-1.json");
        std::fs::write(&path, "{oops").unwrap();
        assert!(enter(&mut game, &CAMPAIGN[0].solve().0).contains("progame-1.json is damaged"));
        assert_eq!(std::fs::read_to_string(path).unwrap(), "{oops");
    }
}
