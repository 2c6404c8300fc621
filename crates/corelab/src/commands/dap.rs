use std::io;

use corelab_redcode::Options;

use crate::failure::{Failure, Outcome};
use crate::languages;

#[derive(clap::Args)]
pub struct Args {
    /// Accepted for editors that always pass it
    #[arg(long)]
    stdio: bool,
}

pub fn run(_: Args) -> Outcome {
    corelab_dap::serve(io::stdin(), io::stdout().lock(), &|launch| languages::launch(launch, &Options::default()))
        .map_err(|error| Failure::usage(format_args!("cannot write to the client: {error}")))
}
