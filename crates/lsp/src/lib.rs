//! The language server as messages in and messages out, with no thread or runtime of its own. It is
//! internal to corelab.

mod abilities;
mod actions;
mod advice;
mod capabilities;
mod changes;
mod clients;
mod commands;
mod connection;
mod documents;
mod events;
pub mod extensions;
mod found;
mod history;
mod history_file;
mod incoming;
mod index;
mod leniency;
mod outbox;
mod past;
mod positions;
mod publish;
mod queries;
mod reports;
mod scores;
mod scoring;
mod searching;
mod session;
mod settings;
mod shell;
mod snapshot;
mod studies;
mod taking;
mod tasks;
mod terms;
mod versions;
mod wire;
mod wording;

pub use connection::{Connection, Outgoing};
pub use incoming::{Incoming, read};
pub use tasks::{Priority, Task, TaskEvent, TaskId};
