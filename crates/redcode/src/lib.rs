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

// The hidden items are for corelab's own crates, and no part of the library's promised interface.
#[doc(hidden)]
pub mod assemble;
#[doc(hidden)]
pub mod constants;
#[doc(hidden)]
pub mod expand;
#[doc(hidden)]
pub mod hill;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod listing;
#[doc(hidden)]
pub mod operands;
mod options;
mod project;
#[doc(hidden)]
pub mod syntax;

#[doc(inline)]
pub use assemble::{Assembly, assemble};
pub use corelab_base::{Diagnostic, Span};
#[doc(inline)]
pub use hill::{Adjustments, Hill};
pub use options::Options;
#[doc(hidden)]
pub use {expand::PMARS_VERSION, hill::points_by_formula, listing::Listing, project::Project};
