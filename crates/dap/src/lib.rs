//! The Debug Adapter Protocol for corelab's machines. This crate knows no language. It is internal to
//! corelab.

mod client;
mod requests;
mod session;
mod spelling;
mod view;
mod wire;

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use corelab_debug::Launcher;

use crate::session::Session;
use crate::wire::{Incoming, Request};

/// How many messages are read ahead, which is how far a `cancel` can overtake.
const READ_AHEAD: usize = 64;

/// Serves one client, until it disconnects or its input ends. Every request that it sent is answered first.
pub fn serve(input: impl Read + Send + 'static, mut output: impl Write, launcher: Launcher) -> io::Result<()> {
    let messages = read_in_background(input);
    let mut session = Session::new(launcher);
    let mut queue = VecDeque::new();
    while !session.is_closed {
        if queue.is_empty() {
            let received = match session.patience() {
                Some(patience) => messages.recv_timeout(patience),
                None => messages.recv().map_err(RecvTimeoutError::from),
            };
            match received {
                Ok(message) => queue.push_back(message),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        queue.extend(messages.try_iter().take(READ_AHEAD - queue.len()));
        match queue.pop_front() {
            Some(Incoming::Request(request)) if is_cancelled(&request, &queue) => session.answer_cancelled(&request),
            Some(Incoming::Request(request)) => session.answer(&request),
            Some(Incoming::Unreadable(problem)) => session.say("stderr", &format!("Ignored a message: {problem}.")),
            None => {}
        }
        session.work();
        match session.outbox.flush(&mut output, session.client) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            result => result?,
        }
    }
    Ok(())
}

/// The thread is never joined, since a read from standard input cannot be interrupted.
fn read_in_background(input: impl Read + Send + 'static) -> Receiver<Incoming> {
    let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        while let Ok(message) = wire::read(&mut input) {
            if message.is_some_and(|message| sender.send(message).is_err()) {
                break;
            }
        }
    });
    receiver
}

fn is_cancelled(request: &Request, later: &VecDeque<Incoming>) -> bool {
    later.iter().any(|message| {
        matches!(message, Incoming::Request(later) if later.command == "cancel" && later.arguments["requestId"] == request.seq)
    })
}
