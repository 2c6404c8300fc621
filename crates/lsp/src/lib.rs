//! The language server as messages in and messages out, with no thread, runtime or language of its own. It is
//! internal to corelab.

mod abilities;
mod actions;
mod baselines;
mod capabilities;
mod changes;
mod clients;
mod commands;
mod connection;
mod documents;
mod errands;
mod incoming;
mod index;
mod leniency;
mod outbox;
mod positions;
mod publish;
mod queries;
mod scores;
mod scoring;
mod session;
mod settings;
mod shell;
mod studies;
mod tasks;
mod wire;

pub use connection::Connection;
pub use errands::{Errand, Lane, fill_order};
pub use incoming::{Incoming, read};
pub use session::{Job, News};
