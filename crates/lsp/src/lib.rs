//! The language server: protocol conversion and the loop. It knows no language, and is internal to corelab.

mod actions;
mod capabilities;
mod documents;
mod gate;
mod guard;
mod positions;
mod publish;
mod scoring;
mod server;
mod settings;
mod wire;
mod workspace;

use std::io::{self, BufRead};
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use corelab_ide::{Languages, Scorer};
use tokio::io::AsyncWrite;
pub use tokio::io::stdout;
use tower_lsp_server::LspService;

use crate::server::Server;

/// Serves one client until it exits or vanishes, and says whether it asked for `shutdown` first.
pub fn serve(
    languages: Languages,
    scorers: Vec<Arc<dyn Scorer>>,
    input: impl BufRead + Send + 'static,
    output: impl AsyncWrite,
) -> io::Result<bool> {
    serve_any(languages, scorers, Box::new(input), pin!(output))
}

/// Not generic, so that the protocol's many types are compiled here once, and not in each caller.
fn serve_any(
    languages: Languages,
    scorers: Vec<Arc<dyn Scorer>>,
    input: Box<dyn BufRead + Send>,
    output: Pin<&mut dyn AsyncWrite>,
) -> io::Result<bool> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let was_shut_down = Arc::new(AtomicBool::new(false));
    let (messages, hang_up) = gate::open(input)?;
    let (service, socket) = LspService::build(|client| Server::new(client, languages, scorers, hang_up))
        .custom_method(gate::OVERSIZED, Server::oversized)
        .custom_method("window/workDoneProgress/cancel", Server::cancel_scoring)
        .finish();
    let service = guard::Guard { service, was_shut_down: was_shut_down.clone() };
    runtime.block_on(tower_lsp_server::Server::new(messages, output, socket).serve(service));
    // A score or a search that is still running has nobody left to tell.
    runtime.shutdown_background();
    Ok(was_shut_down.load(Ordering::Relaxed))
}
