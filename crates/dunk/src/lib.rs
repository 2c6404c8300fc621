//! Dunk assembly, the language of Steven Miller's game Core Dunk: its front end, machine, levels,
//! solver, editor support and debugger. This crate is internal to corelab.

mod assemble;
mod debug;
mod ide;
pub mod levels;
pub mod machine;
pub mod solve;
mod syntax;

pub use assemble::{Assembly, Task, assemble};
pub use debug::launch;
pub use ide::Dunk;
