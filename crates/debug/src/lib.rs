//! A time-travel debugger for any corelab machine. A language implements [`Machine`] and offers a
//! function from a [`Launch`] to one. This crate knows no language and no protocol. It is internal
//! to corelab.

mod expression;
mod launch;
mod machine;
mod program;
mod view;

pub use launch::{Launch, Launcher, ensure_no_errors};
pub use machine::*;
pub use program::{Expansion, Program, Site, Thread};
pub use view::*;
