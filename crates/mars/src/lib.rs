//! A Core War simulator that gives the results of pMARS.
//!
//! A [`Match`] plays rounds as fast as it can. A [`Round`] goes one instruction at a time and tells an
//! [`Observer`] all that happens. [`run_alone`] says how a warrior fares with no opponent.
//!
//! ```
//! use corelab_mars::{Instruction, Match, Modifier, Opcode, Seed, Settings, Warrior};
//!
//! let idle = Instruction { opcode: Opcode::Jmp, modifier: Modifier::B, ..Instruction::EMPTY };
//! let warrior = |instruction| Warrior { code: vec![instruction], ..Warrior::default() };
//! let warriors = vec![warrior(idle), warrior(Instruction::EMPTY)];
//! let results = Match::new(Settings::STANDARD, warriors, Seed::Position(4000))?.play(10);
//! assert_eq!(results.tallies()[0].wins(), 10);
//! # Ok::<(), corelab_mars::MatchError>(())
//! ```
//!
//! The default features change only the speed: `jit` compiles long matches to machine code on x86-64, and `parallel`
//! lets [`Match::play_parallel`] use rayon's threads.

mod activity;
mod fast;
mod instruction;
#[doc(hidden)]
pub mod lineage;
mod lookahead;
mod matches;
mod observer;
mod placement;
mod pspace;
mod results;
mod round;
mod rounds;
mod scramble;
mod semantics;
mod settings;
mod solo;
mod spread;
mod warrior;
mod word;

pub use activity::{Activity, ActivityCounter};
#[doc(hidden)]
pub use fast::forbid_native_code;
pub use instruction::{Instruction, Mode, Modifier, Opcode, Operand, signed};
#[doc(hidden)]
pub use lookahead::Lookahead;
pub use matches::{Match, MatchError};
pub use observer::{DeathCause, Field, Observer, Write};
pub use placement::Seed;
pub use results::{Outcome, Results, Tally};
pub use round::Round;
pub use rounds::Rounds;
pub use settings::{Settings, SettingsError};
#[doc(hidden)]
pub use solo::finish_alone;
pub use solo::{Death, SoloRun, Writer, run_alone};
pub use warrior::Warrior;
#[doc(hidden)]
pub use word::hot_word_of;
