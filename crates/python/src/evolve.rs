use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use corelab_analysis::matchup::{Rules, Stage};
use corelab_arena::{Benchmark, Entrant, Lineup, Terms, bundled};
use corelab_base::{Clock, Config, SourceFile};
use corelab_disk::{Disk, SystemClock};
use corelab_search::Job;
use corelab_search::evolve::{Evolved, Milestone, Origin, Request, stand_in};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::errors::{assembly_error, value_error};
use crate::hill::Hill;
use crate::warrior::Assembled;
use crate::workers::{interruptibly, on_threads, threads_for, threads_in_memory};

#[derive(IntoPyObject)]
pub struct Found {
    file: PathBuf,
    source: String,
    hill: &'static str,
    score: f64,
    interval: (f64, f64),
    judges_were_unseen: bool,
    history: Vec<(f64, f64)>,
    left_out: Vec<(String, String)>,
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are those of the Python function")]
pub fn evolve(
    py: Python<'_>,
    output: PathBuf,
    opponents: Option<Vec<Py<Assembled>>>,
    hill: Option<Hill>,
    seconds: f64,
    start: Vec<Py<Assembled>>,
    from_nothing: bool,
    objective: &str,
    sample: Option<u32>,
    threads: Option<usize>,
    on_score: Option<Py<PyAny>>,
) -> PyResult<Found> {
    let deadline = SystemClock.now() + Duration::from_secs_f64(seconds);
    let objective = objective.parse().map_err(|choices| value_error(format!("for the objective, {choices}")))?;
    interruptibly(py, |control| {
        let (given, rivals) =
            (sources("start", &start), sources("opponents", opponents.as_deref().unwrap_or_default()));
        let rules = Rules { hill: hill.map(|hill| hill.0), sample, ..Rules::default() };
        let first = stand_in(&output, &given, rivals.into_iter(), &Disk);
        let benchmark =
            benchmark(Stage::set(&rules, &Config::default(), first, 1).map_err(assembly_error)?, opponents.as_deref())?;
        let origin = Origin::of(given, from_nothing);
        let raised = OnceLock::new();
        let on_milestone = &|Milestone { seconds, score }| {
            let called =
                on_score.as_ref().and_then(|call| Python::try_attach(|py| call.call1(py, (seconds, score)).map(drop)));
            if let Some(Err(error)) = called {
                raised.get_or_init(|| error);
                control.cancelled.store(true, Ordering::Relaxed);
            }
        };
        let job = Job {
            benchmark: &benchmark,
            files: Arc::new(Disk),
            objective,
            clock: &SystemClock,
            deadline: Some(deadline),
            control: *control,
            is_dropped_if_cancelled: false,
            on_news: &|_| (),
        };
        let _lock = corelab_disk::reserve(&output).map_err(|error| PyOSError::new_err(error.to_string()))?;
        let threads = threads_for(u64::MAX, threads).min(threads_in_memory(&benchmark.terms.settings, 2)?);
        let request = Request { folder: &output, origin, on_milestone };
        let evolved = on_threads(threads, || corelab_search::evolve::evolve(&job, request).map_err(value_error));
        raised.into_inner().map_or(evolved, Err).map(found)
    })
}

fn sources(list: &str, warriors: &[Py<Assembled>]) -> Vec<SourceFile> {
    warriors.iter().enumerate().map(|(index, each)| each.get().source(&format!("{list}[{index}]"))).collect()
}

fn benchmark(stage: Stage, given: Option<&[Py<Assembled>]>) -> PyResult<Benchmark> {
    let options = stage.options_for_a_score();
    let entrant = |(index, each): (usize, &Py<Assembled>)| {
        Ok(Entrant::from(
            each.get().entry(&format!("opponents[{index}]")).load(options.clone()).map_err(assembly_error)?,
        ))
    };
    let entrants = match given {
        Some(given) => given.iter().enumerate().map(entrant).collect::<PyResult<_>>()?,
        None => bundled::for_hill(&options),
    };
    if entrants.is_empty() {
        return Err(value_error("there are no opponents for this hill; give some"));
    }
    let terms = Terms::of(&stage, entrants.len()).map_err(value_error)?;
    Ok(Benchmark { stage, terms, lineup: Lineup { entrants, left_out: Vec::new() }, is_bundled: given.is_none() })
}

fn found(evolved: Evolved) -> Found {
    let Evolved { file, source, hill, score, interval: [low, high], judges_were_unseen, history, left_out, .. } =
        evolved;
    Found {
        file,
        source,
        hill,
        score: score.written(),
        interval: (low.written(), high.written()),
        judges_were_unseen,
        history: history.iter().map(|it| (it.seconds, it.score)).collect(),
        left_out: left_out.into_iter().map(|it| (it.file, it.reason)).collect(),
    }
}
