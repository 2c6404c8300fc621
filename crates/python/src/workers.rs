//! Long work, away from the interpreter.
//!
//! Each call starts its own threads and ends them. So a forked child inherits no pool whose threads are gone, and a
//! short call never waits behind another Python thread's long one.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use corelab_base::JobControl;
use corelab_base::wording::with_commas;
use corelab_mars::{Opcode, Settings, Warrior};
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(25);
/// Starting a thread costs about a tenth of this.
const TURNS_WORTH_A_THREAD: u64 = 100_000;
/// On all threads together. Their queues then take about a gigabyte, and Rust aborts when memory runs out.
const MAX_LIVE_PROCESSES: u64 = 20_000_000;

/// Does the work in a pool of one thread, without the GIL. If a signal handler raises, the work is cancelled.
pub fn interruptibly<T: Send>(py: Python<'_>, work: impl FnOnce(&JobControl<'_>) -> PyResult<T> + Send) -> PyResult<T> {
    // Only the main thread gets signals, and another could ask for the GIL just as the interpreter ends.
    let threading = py.import("threading")?;
    let is_main = threading.call_method0("main_thread")?.getattr("ident")?.eq(threading.call_method0("get_ident")?)?;
    let cancelled = AtomicBool::new(false);
    let control = JobControl { cancelled: &cancelled, progress: &|_, _| () };
    let supervise = |pool: &ThreadPool| {
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            let control = &control;
            scope.spawn(move |_| drop(sender.send(work(control))));
            loop {
                let checked = match receiver.recv_timeout(BETWEEN_SIGNAL_CHECKS) {
                    Ok(result) => return result,
                    Err(RecvTimeoutError::Timeout) if is_main => Python::try_attach(|py| py.check_signals()),
                    Err(RecvTimeoutError::Timeout) => None,
                    // The scope passes the panic on.
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err("the work has panicked"));
                    }
                };
                if let Some(Err(error)) = checked {
                    cancelled.store(true, Ordering::Relaxed);
                    return Err(error);
                }
            }
        })
    };
    py.detach(|| with_pool(1, supervise))
}

/// For short work that recurses, without the GIL. The caller's thread may have a stack of only 32 KiB.
pub fn on_own_stack<T: Send>(py: Python<'_>, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, work).map_err(no_threads)?;
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}

/// For work to leave by. The caller of [`interruptibly`] gets the signal handler's exception instead.
pub fn unless_cancelled(control: &JobControl<'_>) -> PyResult<()> {
    if control.cancelled.load(Ordering::Relaxed) { Err(PyKeyboardInterrupt::new_err(())) } else { Ok(()) }
}

/// Within [`interruptibly`]: does the work in a pool of so many threads.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    if threads == 1 { work() } else { with_pool(threads, |pool| pool.install(work)) }
}

fn with_pool<T>(threads: usize, work: impl FnOnce(&ThreadPool) -> PyResult<T>) -> PyResult<T> {
    ThreadPoolBuilder::new().num_threads(threads).build_scoped(ThreadBuilder::run, work).map_err(no_threads)?
}

fn no_threads(error: impl std::error::Error) -> PyErr {
    PyRuntimeError::new_err(format!("cannot start a thread: {error}"))
}

/// As many as so many turns of a warrior can use, up to `most` or else one a core.
pub fn threads_for(turns: u64, most: Option<usize>) -> usize {
    match turns / TURNS_WORTH_A_THREAD {
        0 | 1 => 1,
        useful => {
            let most = most.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
            useful.clamp(1, most.max(1) as u64) as usize
        }
    }
}

pub fn can_split(warrior: &Warrior) -> bool {
    warrior.code.iter().any(|instruction| instruction.opcode == Opcode::Spl)
}

/// How many threads memory allows, if each plays a match in which so many warriors can split.
pub fn threads_in_memory(settings: &Settings, splitters: usize) -> PyResult<usize> {
    let processes = u64::from(settings.max_processes.min(settings.cycles)) * splitters as u64;
    match MAX_LIVE_PROCESSES / processes.max(1) {
        0 => Err(PyMemoryError::new_err(format!(
            "these warriors could start {} processes, and memory is allowed for {}: lower the process limit or the cycles",
            with_commas(processes),
            with_commas(MAX_LIVE_PROCESSES)
        ))),
        threads => Ok(threads as usize),
    }
}
