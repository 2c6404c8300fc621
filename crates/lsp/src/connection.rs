//! Drives tower-lsp-server's service by hand, and sees to it that every request gets one response.

use std::mem::take;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use corelab_base::Host;
use corelab_ide::Languages;
use serde::Deserialize;
use serde_json::Value;
use tower_lsp_server::LspService;
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_service::Service;

use crate::incoming::Incoming;
use crate::leniency::{self, Spelling};
use crate::outbox::broke;
use crate::session::Session;
use crate::shell::Shell;
use crate::tasks::{Task, TaskEvent, TaskId};

/// One conversation: messages in, messages out. After each call that changes it, a host deals with what
/// [`take_output`](Self::take_output) gives.
pub struct Connection {
    service: LspService<Shell>,
    shell: Shell,
    spelling: Spelling,
    /// Handlers that wait for a task.
    pending: Vec<Pending>,
    /// A `shutdown` and what followed it, which would cancel the requests that came before.
    held: Vec<Value>,
    cancelled: Vec<TaskId>,
    has_exited: bool,
}

pub struct Outgoing {
    pub messages: Vec<Value>,
    pub tasks: Vec<Task>,
    /// Tasks in this process stop by themselves. A host ends those that it sent elsewhere.
    pub cancelled: Vec<TaskId>,
}

struct Pending {
    id: Option<Id>,
    response: Pin<Box<dyn Future<Output = Option<Response>>>>,
}

impl Connection {
    pub fn new(host: Host) -> Self {
        Self::with_languages(host, corelab_api::languages())
    }

    pub fn with_languages(host: Host, languages: Languages) -> Self {
        let shell = Shell::new(Session::new(host, languages));
        let mut builder = LspService::build(|_| shell.clone())
            .custom_method("window/workDoneProgress/cancel", Shell::cancel_progress);
        for method in corelab_api::requests::METHODS {
            builder = builder.custom_method(method, |shell: &Shell, params: Value| shell.request(method, params));
        }
        let (service, spelling) = (builder.finish().0, Spelling::default());
        Self {
            service,
            shell,
            spelling,
            pending: Vec::new(),
            held: Vec::new(),
            cancelled: Vec::new(),
            has_exited: false,
        }
    }

    pub fn receive(&mut self, incoming: Incoming) {
        match incoming {
            Incoming::Message(message) if self.must_wait(&message) => self.held.push(message),
            Incoming::Message(message) => self.dispatch(message),
            Incoming::Refused(id, error) => self.refuse(id, error),
            Incoming::Oversized { mut uri, version } => {
                self.spelling.read(&mut uri);
                uri.parse().into_iter().for_each(|uri| self.guarded(|session| session.lose(uri, version.unwrap_or(0))));
            }
        }
        self.poll_handlers();
    }

    pub fn handle_event(&mut self, task: TaskId, event: TaskEvent) {
        self.guarded(|session| session.handle_event(task, event));
        self.poll_handlers();
    }

    /// Does what has come due, once [`time_until_work`](Self::time_until_work) has run out.
    pub fn work(&mut self) {
        self.guarded(Session::work);
        self.poll_handlers();
    }

    /// `None` when there is no work until a message or an event comes.
    pub fn time_until_work(&self) -> Option<Duration> {
        self.shell.session().time_until_work()
    }

    pub fn take_output(&mut self) -> Outgoing {
        let mut session = self.shell.session();
        let mut messages = session.outbox.take();
        messages.iter_mut().for_each(|message| self.spelling.write_all(message));
        Outgoing { messages, tasks: take(&mut session.new_tasks), cancelled: take(&mut self.cancelled) }
    }

    /// Whether a request still waits for a task.
    pub fn owes_responses(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn has_exited(&self) -> bool {
        self.has_exited
    }

    pub fn was_shut_down(&self) -> bool {
        self.shell.session().was_shut_down
    }

    /// The id of the process whose end should be the server's.
    pub fn client_process(&self) -> Option<u32> {
        self.shell.session().client_process
    }

    fn must_wait(&self, message: &Value) -> bool {
        let is_ending = message["method"] == "shutdown" || !self.held.is_empty();
        is_ending && self.owes_responses() && message["method"] != "$/cancelRequest"
    }

    fn dispatch(&mut self, mut message: Value) {
        self.spelling.read_all(&mut message);
        leniency::relax(&mut message);
        let id = Id::deserialize(&message["id"]).unwrap_or(Id::Null);
        if message.get("method").is_none() {
            return match (message.is_object().then(|| Response::deserialize(&message)), id) {
                (Some(Ok(reply)), Id::Number(id)) => self.guarded(|session| {
                    session.finish_edit(id, message["result"]["applied"] == true);
                    if reply.is_ok() {
                        session.begin_progress(id);
                    }
                }),
                (Some(Ok(_)), _) => {}
                (_, id) => self.refuse(id, Error::invalid_request()),
            };
        }
        let Ok(request) = Request::deserialize(message) else { return self.refuse(id, Error::invalid_request()) };
        tracing::debug!(method = request.method(), id = request.id().map(tracing::field::display), "received");
        self.has_exited |= request.method() == "exit";
        let (id, handled) = (request.id().cloned(), self.service.call(request));
        self.pending.push(Pending { id, response: Box::pin(async { handled.await.ok()? }) });
    }

    fn refuse(&mut self, id: Id, error: Error) {
        tracing::warn!(%id, %error, "refused a message");
        self.shell.session().outbox.respond(Response::from_error(id, error));
    }

    /// Whatever could wake a handler comes through this connection, so none needs a waker.
    fn poll_handlers(&mut self) {
        // One that finishes may cancel another, and a task that is cancelled lets those go on that waited for it.
        loop {
            let (any_finished, cancelled) = (self.poll_once(), self.shell.session().cancel_unwanted_tasks());
            if !any_finished && cancelled.is_empty() {
                break;
            }
            self.cancelled.extend(cancelled);
        }
        self.shell.session().outdate_edited_reports();
        self.shell.session().follow_edits_in_advice();
        if !self.owes_responses() {
            take(&mut self.held).into_iter().for_each(|message| self.receive(Incoming::Message(message)));
        }
    }

    /// Says whether any finished.
    fn poll_once(&mut self) -> bool {
        let before = self.pending.len();
        self.pending.retain_mut(|Pending { id, response }| {
            let failed = |error| id.clone().map(|id| Response::from_error(id, error));
            let response = match catch_unwind(AssertUnwindSafe(|| {
                response.as_mut().poll(&mut Context::from_waker(Waker::noop()))
            })) {
                Ok(Poll::Pending) => return true,
                // tower-lsp-server leaves an unknown `$/` request unanswered.
                Ok(Poll::Ready(response)) => response.or_else(|| failed(Error::method_not_found())),
                Err(_) => failed(broke()),
            };
            response.into_iter().for_each(|response| self.shell.session().outbox.respond(response));
            false
        });
        self.pending.len() < before
    }

    fn guarded(&self, action: impl FnOnce(&mut Session)) {
        if catch_unwind(AssertUnwindSafe(|| action(&mut self.shell.session()))).is_err() {
            tracing::error!("recovered from a panic");
        }
    }
}
