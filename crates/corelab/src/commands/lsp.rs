use std::io::BufReader;

use crate::failure::{Failure, Outcome};
use crate::languages;

#[derive(clap::Args)]
pub struct Args {
    /// Accepted for the clients that pass it; there is no other transport
    #[arg(long)]
    stdio: bool,
}

pub fn run(_: Args) -> Outcome {
    let (input, output) = (BufReader::new(std::io::stdin()), corelab_lsp::stdout());
    let was_shut_down = corelab_lsp::serve(languages::standard(), languages::scorers(), input, output);
    if was_shut_down.map_err(Failure::usage)? { Ok(()) } else { Err(Failure::Exit(1)) }
}
