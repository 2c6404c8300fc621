pub mod asm;
pub mod check;
pub mod completions;
pub mod explain;
pub mod fmt;
pub mod man;
pub mod pmars;
pub mod run;
