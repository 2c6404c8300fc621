//! The searches that an editor can start. They are those of `corelab improve` and `corelab worth`.

use std::path::PathBuf;
use std::time::Duration;

pub use corelab_arena::bench::Concern;
use corelab_arena::{Benchmark, Opponents};
use corelab_base::{Document, Edit, apply_edits};
use corelab_redcode::{Options, assemble};
use corelab_search::improve::{Aim, improve};
pub use corelab_search::improve::{Change, Improvement, Standing, Taking};
pub use corelab_search::parts::Part;
pub use corelab_search::worth::Worth;
pub use corelab_search::{Hunk, parts};
use corelab_search::{Job, Objective, worth::worth};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::score::stage_against;
use crate::{Context, Error, Operation};

/// For the constants of one part. Its author is waiting to go on.
const TIME_FOR_A_PART: Duration = Duration::from_secs(3);

#[derive(Clone, Default, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Improve {
    /// Files and folders, to count as if the warrior's corelab.toml named them.
    pub opponents: Option<Vec<PathBuf>>,
    /// That of the finding that it should try hardest to mend.
    pub concern: Option<Concern>,
    /// The id of the one part to add, and the line, from 0, on which it was offered.
    pub part: Option<(String, usize)>,
    /// How long it may take. The default is that of the command.
    pub seconds: Option<u32>,
}

impl Operation for Improve {
    type Reply = Improvement;

    fn run(self, context: &Context<'_>) -> Result<Improvement, Error> {
        let named = |(id, line): &(String, usize)| {
            Ok::<_, Error>(Aim::Part(Part::named(id).ok_or_else(|| format!("there is no part {id}"))?, Some(*line)))
        };
        let against = if let Some(Concern::Against(kind)) = self.concern { Aim::Against(kind) } else { Aim::Anything };
        let aim = self.part.as_ref().map_or(Ok(against), named)?;
        let time =
            self.seconds.map(|seconds| Duration::from_secs(seconds.into())).or(self.part.map(|_| TIME_FOR_A_PART));
        with_job(context, self.opponents, time, |job| improve(job, aim))
    }
}

#[derive(Default, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct MeasureLines {
    pub opponents: Option<Vec<PathBuf>>,
    pub seconds: Option<u32>,
}

impl Operation for MeasureLines {
    type Reply = Worth;

    fn run(self, context: &Context<'_>) -> Result<Worth, Error> {
        with_job(context, self.opponents, self.seconds.map(|seconds| Duration::from_secs(seconds.into())), worth)
    }
}

/// The parts to offer on a line of a warrior, from 0.
pub fn parts_for(document: &Document, line: usize) -> Vec<&'static Part> {
    parts::offered_on(&assemble(&document.text, &Options::default().under(&document.config)), line)
}

/// The first that the edits would give a warrior that has none.
pub fn new_error(document: &Document, edits: &[Edit]) -> Option<String> {
    let options = Options::default().under(&document.config);
    let first_error = |text: &str| assemble(text, &options).errors().first().map(|error| error.message.clone());
    first_error(&apply_edits(&document.text, edits)).filter(|_| first_error(&document.text).is_none())
}

fn with_job<T>(
    context: &Context<'_>,
    opponents: Option<Vec<PathBuf>>,
    time: Option<Duration>,
    work: impl FnOnce(&Job<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    let (clock, files) = (&*context.host.clock, context.host.files.clone());
    let deadline = time.map(|time| clock.now() + time);
    let benchmark =
        &Benchmark::set(stage_against(context.warrior()?, opponents)?, Opponents::Configured, context.files())?;
    if benchmark.lineup.entrants.is_empty() {
        return Err(Error::Input("none of the opponents can play on this hill".to_owned()));
    }
    let (control, on_news) = (context.control, context.on_news);
    work(&Job {
        benchmark,
        files,
        objective: Objective::Points,
        clock,
        deadline,
        control,
        is_dropped_if_cancelled: true,
        on_news,
    })
}
