//! The Debug Adapter Protocol for corelab's machines. This crate knows no language. It is internal to
//! corelab.

mod client;
mod drafts;
pub mod extensions;
mod requests;
mod run;
mod session;
mod spelling;
mod travel;
mod view;
mod wire;

use std::collections::VecDeque;
use std::time::Duration;

use corelab_base::Host;
use corelab_debug::Launcher;
use dapts::OutputEventCategory;
use serde_json::Value;

use crate::session::Session;
use crate::wire::Request;
pub use crate::wire::{Incoming, read};

/// One conversation: messages in, messages out. A host calls [`work`](Self::work) whenever
/// [`time_until_work`](Self::time_until_work) has run out.
pub struct Adapter {
    session: Session,
    /// Those that wait here can still be overtaken by a `cancel`.
    queue: VecDeque<Incoming>,
}

impl Adapter {
    pub fn new(host: Host, launcher: Launcher) -> Self {
        Self { session: Session::new(host, launcher), queue: VecDeque::new() }
    }

    pub fn receive(&mut self, message: Incoming) {
        self.queue.push_back(message);
    }

    /// How many messages have not been answered yet.
    pub fn backlog(&self) -> usize {
        self.queue.len()
    }

    /// Answers one message, runs the machine for a moment, and returns what to send.
    pub fn work(&mut self) -> Vec<Value> {
        match self.queue.pop_front() {
            Some(Incoming::Request(request)) if self.is_cancelled(&request) => {
                self.session.outbox.respond(&request, Err("cancelled".to_owned()))
            }
            Some(Incoming::Request(request)) => requests::answer(&mut self.session, &request),
            Some(Incoming::Unreadable(problem)) => {
                tracing::warn!(problem, "ignored a message");
                self.session.say(OutputEventCategory::Stderr, &format!("Ignored a message: {problem}."));
            }
            Some(Incoming::Reply) | None => {}
        }
        self.session.work();
        self.session.outbox.take(self.session.client)
    }

    /// How long the next work can wait; `None` when there is none until a message comes.
    pub fn time_until_work(&self) -> Option<Duration> {
        if self.queue.is_empty() { self.session.time_until_work() } else { Some(Duration::ZERO) }
    }

    /// Whether the client has disconnected.
    pub fn is_closed(&self) -> bool {
        self.session.is_closed
    }

    fn is_cancelled(&self, request: &Request) -> bool {
        self.queue.iter().any(|message| {
            matches!(message, Incoming::Request(later) if later.command == "cancel" && later.arguments["requestId"] == request.seq)
        })
    }
}
