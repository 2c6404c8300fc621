//! All that is built on the Redcode assembler for one warrior or one round: lints, editor features, the debugger's
//! machine, profiles and claims. This crate is internal to corelab.

pub mod account;
mod debug;
mod describe;
pub mod expect;
mod format;
mod ide;
mod lints;
pub mod matchup;
pub mod profile;
mod query;
mod referee;
pub mod reports;
pub mod slips;
mod solo;
pub mod steps;
mod vocabulary;

pub use debug::{Picture, Why, debug, picture, why};
pub use format::formatted;
pub use ide::{Redcode, judge_scores};
pub use lints::mail;
pub use referee::{Gain, Referee, Variant};
pub use solo::Solo;
pub use vocabulary::{glossary, hill_purpose, hill_topic, prose};
