//! Drives tower-lsp-server's service by hand, and sees to it that every request gets one response.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use corelab_base::Host;
use corelab_ide::Services;
use serde::Deserialize;
use serde_json::Value;
use tower_lsp_server::LspService;
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_service::Service;

use crate::incoming::Incoming;
use crate::leniency::{self, Spelling};
use crate::outbox::broke;
use crate::session::{Job, News, Session};
use crate::shell::Shell;

/// One conversation: messages in, messages out. After each call that changes it, a host sends
/// [`take_messages`](Self::take_messages) and runs [`take_jobs`](Self::take_jobs).
pub struct Connection {
    service: LspService<Shell>,
    shell: Shell,
    spelling: Spelling,
    /// Handlers that wait for a job.
    pending: Vec<Pending>,
    /// A `shutdown` and what followed it, which would cancel the requests that came before.
    held: Vec<Value>,
    has_exited: bool,
}

struct Pending {
    id: Option<Id>,
    response: Pin<Box<dyn Future<Output = Option<Response>>>>,
}

impl Connection {
    pub fn new(host: Host, services: Services) -> Self {
        let shell = Shell::new(Session::new(host, services));
        let (service, _) = LspService::build(|_| shell.clone())
            .custom_method("window/workDoneProgress/cancel", Shell::cancel_progress)
            .finish();
        Self { service, shell, spelling: Spelling::default(), pending: Vec::new(), held: Vec::new(), has_exited: false }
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

    pub fn hear(&mut self, news: News) {
        self.guarded(news.0);
        self.poll_handlers();
    }

    /// Does what has come due, once [`time_until_work`](Self::time_until_work) has run out.
    pub fn work(&mut self) {
        self.guarded(Session::work);
    }

    /// `None` when there is no work until a message or news comes.
    pub fn time_until_work(&self) -> Option<Duration> {
        self.shell.session().time_until_work()
    }

    pub fn take_messages(&mut self) -> Vec<Value> {
        let mut messages = self.shell.session().outbox.take();
        messages.iter_mut().for_each(|message| self.spelling.write_all(message));
        messages
    }

    pub fn take_jobs(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.shell.session().jobs)
    }

    /// Whether a request still waits for a job.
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
                (Some(Ok(reply)), Id::Number(id)) if reply.is_ok() => {
                    self.guarded(|session| session.begin_progress(id))
                }
                (Some(Ok(_)), _) => {}
                (_, id) => self.refuse(id, Error::invalid_request()),
            };
        }
        let Ok(request) = Request::deserialize(message) else { return self.refuse(id, Error::invalid_request()) };
        tracing::debug!(method = request.method(), id = request.id().map(tracing::field::display), "received");
        self.has_exited |= request.method() == "exit";
        let inquiry =
            self.shell.session().services.inquiries.iter().find(|inquiry| inquiry.method == request.method()).copied();
        let id = request.id().cloned();
        let response: Pin<Box<dyn Future<Output = _>>> = match inquiry.zip(id.clone()) {
            Some((inquiry, id)) => {
                let answer = self.shell.session().inquire(inquiry, request.into_parts().2.unwrap_or_default());
                Box::pin(async { Some(Response::from_parts(id, answer.await)) })
            }
            None => {
                let handled = self.service.call(request);
                Box::pin(async { handled.await.ok()? })
            }
        };
        self.pending.push(Pending { id, response });
    }

    fn refuse(&mut self, id: Id, error: Error) {
        tracing::warn!(%id, %error, "refused a message");
        self.shell.session().outbox.respond(Response::from_error(id, error));
    }

    /// Whatever could wake a handler comes through this connection, so none needs a waker.
    fn poll_handlers(&mut self) {
        // One that finishes may cancel another.
        while self.poll_once() && self.owes_responses() {}
        if !self.owes_responses() {
            std::mem::take(&mut self.held).into_iter().for_each(|message| self.receive(Incoming::Message(message)));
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
