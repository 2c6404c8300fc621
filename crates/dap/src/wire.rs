//! The envelope: framing, sequence numbers, and the three kinds of message.

use std::io::{self, BufRead, Read};

use corelab_base::read_content_length;
use serde_json::{Map, Value, json};

use crate::client::Client;
use crate::spelling;

/// Room for a launch with unsaved texts.
const MAX_MESSAGE_BYTES: u64 = 8 << 20;

pub struct Request {
    pub seq: i64,
    pub command: String,
    pub arguments: Value,
}

pub enum Incoming {
    Request(Request),
    /// A response or an event, which needs no answer.
    Reply,
    /// With no sequence number to answer to.
    Unreadable(String),
}

/// The next framed message. The end of the input is an error.
pub fn read(input: &mut impl BufRead) -> io::Result<Incoming> {
    let unreadable = |problem: &str| Ok(Incoming::Unreadable(problem.to_owned()));
    let Some(length) = read_content_length(input)? else { return unreadable("it has no valid Content-Length header") };
    if length > MAX_MESSAGE_BYTES {
        io::copy(&mut input.take(length), &mut io::sink())?;
        return unreadable("it is larger than the limit of 8 MiB");
    }
    let mut body = vec![0; length as usize];
    input.read_exact(&mut body)?;
    match serde_json::from_slice::<Map<String, Value>>(&body) {
        Ok(message) => Ok(Value::Object(message).into()),
        Err(error) => unreadable(&format!("it is not a JSON object ({error})")),
    }
}

impl From<Value> for Incoming {
    fn from(mut message: Value) -> Self {
        let mut field = |name| message.get_mut(name).map(Value::take).unwrap_or_default();
        if matches!(field("type").as_str(), Some("response" | "event")) {
            return Self::Reply;
        }
        let Some(seq) = field("seq").as_i64() else { return Self::Unreadable("it has no sequence number".to_owned()) };
        let command = field("command").as_str().unwrap_or_default().to_owned();
        let mut arguments =
            Some(field("arguments")).filter(|arguments| !arguments.is_null()).unwrap_or_else(|| json!({}));
        spelling::normalise(&mut arguments);
        Self::Request(Request { seq, command, arguments })
    }
}

/// Messages that wait to be sent.
#[derive(Default)]
pub struct Outbox {
    messages: Vec<Value>,
    last_seq: u64,
}

impl Outbox {
    /// A null `body` is left out.
    pub fn event(&mut self, event: &str, body: Value) {
        self.messages.push(without_nulls(json!({"type": "event", "event": event, "body": body})));
    }

    /// Goes ahead of the events that the request caused, since the outbox is emptied between requests.
    pub fn respond(&mut self, request: &Request, result: Result<Value, String>) {
        self.respond_last(request, result);
        self.messages.rotate_right(1);
    }

    pub fn respond_last(&mut self, request: &Request, result: Result<Value, String>) {
        let (success, message, body) = match result {
            Ok(body) => (true, None, body),
            Err(text) => (false, Some(text.clone()), json!({"error": {"id": 1, "format": text}})),
        };
        let response = json!({
            "type": "response", "request_seq": request.seq, "success": success, "command": request.command,
            "message": message, "body": body,
        });
        self.messages.push(without_nulls(response));
    }

    pub fn take(&mut self, client: Client) -> Vec<Value> {
        for message in &mut self.messages {
            self.last_seq += 1;
            message["seq"] = self.last_seq.into();
            if client.takes_uris {
                spelling::write_paths_as_uris(message);
            }
        }
        std::mem::take(&mut self.messages)
    }
}

/// The protocol's optional properties must be left out rather than be null.
pub fn without_nulls(mut object: Value) -> Value {
    if let Value::Object(fields) = &mut object {
        fields.retain(|_, value| !value.is_null());
    }
    object
}
