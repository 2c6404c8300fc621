use std::io::{self, BufReader};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use corelab_base::Host;
use corelab_lsp::{Connection, Incoming, Outgoing, Priority, Task, TaskEvent, TaskId};
use tokio::sync::mpsc::{self, UnboundedSender};

use crate::failure::{CommandResult, Failure};
use crate::{host, output};

#[derive(clap::Args)]
pub struct Args {
    /// Accepted for the clients that pass it; there is no other transport
    #[arg(long)]
    stdio: bool,
    /// End when this process does
    #[arg(long = "clientProcessId", value_name = "PID")]
    client_process: Option<u32>,
}

enum Event {
    Message(Incoming),
    Task(TaskId, TaskEvent),
    HangUp,
}

pub fn run(args: Args) -> CommandResult {
    host::start_log();
    // One core stays free for the editor and the diagnostics.
    let threads = std::thread::available_parallelism().map_or(1, NonZero::get).saturating_sub(1).max(1);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().map_err(Failure::usage)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().map_err(Failure::usage)?;
    let served = runtime.block_on(serve(args.client_process));
    // A score or a search that is still running has nobody left to tell.
    runtime.shutdown_background();
    served
}

async fn serve(client_process: Option<u32>) -> CommandResult {
    // Unbounded, so that a client that writes much before it reads cannot lock us both up.
    let (sender, mut events) = mpsc::unbounded_channel();
    read_in_background(sender.clone());
    let host = host::this_machine();
    let mut connection = Connection::new(host.clone());
    let mut background = Background::default();
    let (mut is_watching, mut has_hung_up) = (client_process.is_some(), false);
    client_process.into_iter().for_each(|process| watch(process, sender.clone()));
    while !connection.has_exited() && (!has_hung_up || connection.owes_responses()) {
        match tokio::time::timeout(connection.time_until_work().unwrap_or(Duration::MAX), events.recv()).await {
            Ok(Some(Event::Message(message))) => connection.receive(message),
            Ok(Some(Event::Task(id, event))) => {
                background.running.retain(|other| *other != id || !matches!(event, TaskEvent::Finished(..)));
                connection.handle_event(id, event);
            }
            Ok(Some(Event::HangUp) | None) => has_hung_up = true,
            Err(_) => connection.work(),
        }
        if let Some(process) = connection.client_process().filter(|_| !is_watching) {
            is_watching = true;
            watch(process, sender.clone());
        }
        let Outgoing { messages, tasks, cancelled } = connection.take_output();
        output::framed(&messages)?;
        for task in background.admit(tasks, &cancelled) {
            let (host, sender) = (host.clone(), sender.clone());
            tokio::task::spawn_blocking(move || run_task(task, &host, &sender));
        }
    }
    if connection.was_shut_down() { Ok(()) } else { Err(Failure::Exit(1)) }
}

/// Each score holds all its opponents, so hundreds at once would multiply the memory.
#[derive(Default)]
struct Background {
    running: Vec<TaskId>,
    waiting: Vec<Task>,
}

impl Background {
    const MOST_RUNNING: usize = 6;

    /// Gives the tasks to start now. Of those that wait, the latest goes first, since that is the file in view.
    fn admit(&mut self, mut tasks: Vec<Task>, cancelled: &[TaskId]) -> Vec<Task> {
        self.waiting.extend(tasks.extract_if(.., |task| task.priority() == Priority::Background));
        self.waiting.retain(|task| !cancelled.contains(&task.id));
        while self.running.len() < Self::MOST_RUNNING
            && let Some(task) = self.waiting.pop()
        {
            self.running.push(task.id);
            tasks.push(task);
        }
        tasks
    }
}

/// A pool finishes its work before it takes more, so what the user waits for gets another pool than the scores.
fn run_task(task: Task, host: &Host, sender: &UnboundedSender<Event>) {
    let (id, threads) = match task.priority() {
        Priority::Asked => (task.id, Some(rayon::current_num_threads())),
        Priority::Search => (task.id, Some(std::thread::available_parallelism().map_or(1, usize::from))),
        _ => (task.id, None),
    };
    let send = |event| drop(sender.send(Event::Task(id, event)));
    let run = || send(task.run(host, &send));
    match threads.map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build()) {
        Some(Ok(own)) => own.install(run),
        _ => run(),
    }
}

/// The thread is never joined, since a read from standard input cannot be interrupted.
fn read_in_background(sender: UnboundedSender<Event>) {
    std::thread::spawn(move || {
        let mut input = BufReader::new(io::stdin());
        while corelab_lsp::read(&mut input).is_ok_and(|message| sender.send(Event::Message(message)).is_ok()) {}
        let _ = sender.send(Event::HangUp);
    });
}

/// Hangs up when the client's process is gone. In a container we may never see that process.
fn watch(process: u32, sender: UnboundedSender<Event>) {
    let entry = PathBuf::from(format!("/proc/{process}"));
    if entry.exists() {
        tokio::spawn(async move {
            while entry.exists() {
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
            let _ = sender.send(Event::HangUp);
        });
    }
}
