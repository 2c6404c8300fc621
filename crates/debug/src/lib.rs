//! A time-travel debugger for any corelab machine. A language implements the traits of
//! [`Machine`]. This crate knows no language and no protocol. It is internal
//! to corelab.

mod assignment;
mod breakpoint;
mod breakpoints;
mod causes;
mod cells;
pub mod console;
mod debugger;
mod expression;
mod frames;
mod launch;
mod line_map;
mod machine;
mod pace;
mod program;
mod provenance;
mod registers;
mod reload;
mod rounds;
mod stop;
mod timeline;
mod view;

pub use assignment::Assignment;
pub use breakpoint::{Access, Breakpoint, BreakpointRequest, Target};
pub use breakpoints::{Breakpoints, FILTERS, Filter, Group, Notice};
pub use causes::Why;
pub use cells::Cells;
pub use debugger::{Debugger, Goal};
pub use frames::{Frame, frames};
pub use launch::{Launch, Launched, Launcher, RoundChoice, TaskChoice};
pub use line_map::LineMap;
pub use machine::*;
pub use pace::Pace;
pub use program::{Expansion, Program, Site, Thread, When};
pub use provenance::{describe_cell, listing};
pub use registers::RegisterMachine;
pub use stop::{Reason, Stop};
pub use timeline::{History, MAX_STEPS, Moment};
pub use view::*;
