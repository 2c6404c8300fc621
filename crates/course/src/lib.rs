//! The course: its lessons, the judge of a learner's warrior, and what is kept of their progress. This crate is internal
//! to corelab.

mod judge;
mod language;
mod lesson;
mod notation;
mod progress;
mod syllabus;

pub use judge::{Attempt, Outcome, State};
pub use language::Course;
pub use lesson::{Block, Goal, Lesson, blocks};
pub use progress::Progress;
pub use syllabus::lessons;
