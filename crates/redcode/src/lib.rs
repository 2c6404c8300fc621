//! A Redcode assembler that gives the load files of pMARS 0.9.5. It has no global state and does no IO.
//!
//! ```
//! use corelab_redcode::{Options, assemble};
//!
//! let assembly = assemble("gap equ 4\ntop add #gap, top\njmp top", &Options::default());
//! let warrior = assembly.warrior().expect("it has no errors");
//! assert_eq!(warrior.code[0].display(assembly.hill().settings.core_size), "ADD.AB #4, $0");
//! assert_eq!(assembly.line_of(1), Some(3));
//! ```

mod assemble;
mod debug;
mod describe;
mod expand;
mod format;
mod hill;
mod ide;
mod limits;
mod lints;
mod listing;
mod options;
mod query;
mod solo;
mod syntax;
mod vocabulary;

pub use assemble::{Assembly, assemble};
pub use corelab_source::{Diagnostic, Span};
pub use hill::{Adjustments, Hill};
pub use options::Options;

// For the corelab binary, and no part of the library's promised interface.
#[doc(hidden)]
pub use {debug::launch, expand::PMARS_VERSION, ide::Redcode, listing::Listing, query::evaluate_formula, solo::Solo};
