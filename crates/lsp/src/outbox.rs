use corelab_base::wording;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Response};
use tower_lsp_server::ls_types::notification::{Notification, ShowMessage};
use tower_lsp_server::ls_types::request::Request;
use tower_lsp_server::ls_types::{MessageType, ShowMessageParams};

/// Messages that wait to be sent. Nothing waits for the client's replies.
#[derive(Default)]
pub struct Outbox {
    messages: Vec<Value>,
    last_id: i64,
}

impl Outbox {
    pub fn notify<N: Notification>(&mut self, params: N::Params) {
        self.push(json!({"jsonrpc": "2.0", "method": N::METHOD}), json!(params));
    }

    /// Returns the id that the reply will carry.
    pub fn request<R: Request>(&mut self, params: R::Params) -> i64 {
        self.last_id += 1;
        self.push(json!({"jsonrpc": "2.0", "id": self.last_id, "method": R::METHOD}), json!(params));
        self.last_id
    }

    fn push(&mut self, mut message: Value, params: Value) {
        if !params.is_null() {
            message["params"] = params;
        }
        self.messages.push(message);
    }

    pub fn respond(&mut self, response: Response) {
        self.messages.push(json!(response));
    }

    pub fn show(&mut self, typ: MessageType, message: &str) {
        self.notify::<ShowMessage>(ShowMessageParams { typ, message: inert(message) });
    }

    pub fn take(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.messages)
    }
}

/// The error for a request that was sound, but cannot be carried out.
pub fn failed(message: String) -> Error {
    Error { code: ErrorCode::ServerError(-32803), message: inert(&message).into(), data: None }
}

/// The error for a request whose handler panicked.
pub fn broke() -> Error {
    Error { message: "corelab failed on this request; please report it".into(), ..Error::internal_error() }
}

/// A message that may hold users' text. VS Code would turn `[text](command:…)` in it into a link.
fn inert(message: &str) -> String {
    wording::printable(message).replace("](", "] (")
}
