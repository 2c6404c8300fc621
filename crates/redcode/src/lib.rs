//! A Redcode assembler that gives the load files of pMARS 0.9.5. It does no IO.
//!
//! ```
//! use corelab_redcode::{Options, assemble};
//!
//! let assembly = assemble("gap equ 4\ntop add #gap, top\njmp top", &Options::default());
//! let warrior = assembly.warrior().expect("it has no errors");
//! assert_eq!(warrior.code[0].display(assembly.hill().settings.core_size), "ADD.AB #4, $0");
//! assert_eq!(assembly.line_of(1), Some(3));
//! ```

#[doc(hidden)]
pub mod account;
mod assemble;
mod debug;
mod describe;
mod expand;
#[doc(hidden)]
pub mod expect;
mod format;
mod hill;
mod ide;
mod limits;
mod lints;
mod listing;
#[doc(hidden)]
pub mod matchup;
mod options;
#[doc(hidden)]
pub mod profile;
mod project;
mod query;
mod referee;
#[doc(hidden)]
pub mod reports;
mod slips;
mod solo;
mod syntax;
mod vocabulary;

pub use assemble::{Assembly, assemble};
pub use corelab_source::{Diagnostic, Span};
pub use hill::{Adjustments, Hill};
pub use options::Options;

// For corelab's own crates, and no part of the library's promised interface.
#[doc(hidden)]
pub use {
    debug::debug, debug::why, expand::PMARS_VERSION, hill::points_by_formula, ide::Redcode, listing::Listing,
    project::Project, referee::Gain, referee::Referee, referee::Variant, solo::Solo,
};
