//! Dunk assembly, the language of Steven Miller's game Core Dunk: its front end, machine, levels,
//! solver, editor support and debugger. This crate is internal to corelab.

mod assemble;
mod briefing;
mod bundled;
mod debug;
mod directives;
pub mod hint;
mod ide;
pub mod levels;
pub mod machine;
pub mod reports;
pub mod solve;
mod syntax;

pub use assemble::{Assembly, assemble};
pub use debug::{debug, first_failing_task};
pub use directives::Task;
pub use ide::Dunk;
