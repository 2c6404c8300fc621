use std::io::{self, BufReader};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use corelab_dap::{Adapter, Incoming};

use crate::failure::CommandResult;
use crate::{host, output};

/// How many messages are read ahead, which is how far a `cancel` can overtake.
const READ_AHEAD: usize = 64;

#[derive(clap::Args)]
pub struct Args {
    /// Accepted for editors that always pass it
    #[arg(long)]
    stdio: bool,
}

/// Serves one client, until it disconnects or its input ends. Every request that it sent is answered first.
pub fn run(_: Args) -> CommandResult {
    host::start_log();
    let (mut adapter, messages) =
        (Adapter::new(host::this_machine(), corelab_api::launch::launch), read_in_background());
    while !adapter.is_closed() {
        if adapter.backlog() == 0 {
            let received = match adapter.time_until_work() {
                Some(wait) => messages.recv_timeout(wait),
                None => messages.recv().map_err(RecvTimeoutError::from),
            };
            match received {
                Ok(message) => adapter.receive(message),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        messages.try_iter().take(READ_AHEAD - adapter.backlog()).for_each(|message| adapter.receive(message));
        output::framed(&adapter.work())?;
    }
    Ok(())
}

/// The thread is never joined, since a read from standard input cannot be interrupted.
fn read_in_background() -> Receiver<Incoming> {
    let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
    std::thread::spawn(move || {
        let mut input = BufReader::new(io::stdin());
        while corelab_dap::read(&mut input).is_ok_and(|message| sender.send(message).is_ok()) {}
    });
    receiver
}
