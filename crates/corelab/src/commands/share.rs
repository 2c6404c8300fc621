use corelab_share::default_site;

use crate::failure::{CommandResult, Failure};
use crate::output;
use crate::run_flags::RunFlags;

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.help("A warrior and its opponents, or a link to make again for another site")))]
#[command(mut_arg("seed", |seed| seed.help("Decides where the warriors start, as for `battle`")))]
#[command(mut_arg("task", |task| task.hide(true)))]
pub struct Args {
    #[arg(long, value_name = "URL", help = format!("The playground's address [default: $CORELAB_SITE, or {}]", default_site()))]
    site: Option<String>,
    #[command(flatten)]
    run: RunFlags,
}

pub fn run(args: Args) -> CommandResult {
    let site = args.site.or_else(|| std::env::var("CORELAB_SITE").ok());
    let (target, host) = args.run.target("share")?;
    let link = target.link(site.as_deref(), &*host.files).map_err(Failure::input)?;
    output::line(link.address)?;
    link.advice.into_iter().for_each(output::note);
    Ok(())
}
