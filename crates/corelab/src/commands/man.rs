use clap::CommandFactory;
use clap_mangen::Man;

use crate::cli::Cli;
use crate::failure::{CommandResult, Failure};
use crate::output;

const EXIT_STATUS: &str = ".SH \"EXIT STATUS\"
0: fine. 1: the input has errors, a task or puzzle failed, or fmt \\-\\-check found a change.
2: wrong usage or an unreadable file. corelab pmars has the exit codes of pMARS.
";

pub fn run() -> CommandResult {
    output::bytes(&page().map_err(Failure::usage)?)
}

/// One page with a section for each command, where clap_mangen would make a page of each.
fn page() -> std::io::Result<Vec<u8>> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let whole = Man::new(command.clone());
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    for subcommand in command.get_subcommands() {
        let (part, mut sections) = (Man::new(subcommand.clone()), Vec::new());
        part.render_synopsis_section(&mut sections)?;
        part.render_description_section(&mut sections)?;
        part.render_options_section(&mut sections)?;
        page.extend(format!(".SH \"CORELAB {}\"\n", subcommand.get_name().to_uppercase()).bytes());
        for line in String::from_utf8_lossy(&sections).lines() {
            page.extend(if line.starts_with(".SH ") { ".PP" } else { line }.bytes().chain([b'\n']));
        }
    }
    page.extend(EXIT_STATUS.bytes());
    Ok(page)
}
