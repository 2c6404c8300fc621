//! The envelope: framing, sequence numbers, and the three kinds of message.

use std::io::{self, BufRead, Read};

use corelab_base::read_content_length;
use serde::Serialize;
use serde_json::{Map, Value};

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
            Some(field("arguments")).filter(|arguments| !arguments.is_null()).unwrap_or_else(|| Map::new().into());
        spelling::normalise(&mut arguments);
        Self::Request(Request { seq, command, arguments })
    }
}

/// A response's body, or why the request failed.
pub type Answer<Body = ()> = Result<Body, String>;

/// The protocol's optional properties must be left out rather than be null.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Outgoing {
    Event {
        event: &'static str,
        #[serde(skip_serializing_if = "Value::is_null")]
        body: Value,
    },
    Response {
        request_seq: i64,
        success: bool,
        command: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        message: Option<String>,
        #[serde(skip_serializing_if = "Value::is_null")]
        body: Value,
    },
}

#[derive(Serialize)]
struct Refusal<'a> {
    error: Explanation<'a>,
}

#[derive(Serialize)]
struct Explanation<'a> {
    id: u32,
    format: &'a str,
}

pub fn to_json(body: impl Serialize) -> Value {
    serde_json::to_value(body).expect("a body is plain data")
}

/// Messages that wait to be sent.
#[derive(Default)]
pub struct Outbox {
    messages: Vec<Outgoing>,
    last_seq: u64,
}

impl Outbox {
    pub fn event(&mut self, event: &'static str, body: impl Serialize) {
        self.messages.push(Outgoing::Event { event, body: to_json(body) });
    }

    /// Goes ahead of the events that the request caused, since the outbox is emptied between requests.
    pub fn respond(&mut self, request: &Request, answer: Answer<Value>) {
        self.respond_last(request, answer);
        self.messages.rotate_right(1);
    }

    pub fn respond_last(&mut self, request: &Request, answer: Answer<Value>) {
        let (success, message) = (answer.is_ok(), answer.as_ref().err().cloned());
        let body = answer.unwrap_or_else(|text| to_json(Refusal { error: Explanation { id: 1, format: &text } }));
        let (request_seq, command) = (request.seq, request.command.clone());
        self.messages.push(Outgoing::Response { request_seq, success, command, message, body });
    }

    /// Puts the response between a `continued` and the events after it, if there is one.
    fn respond_after_motion(&mut self) {
        let response = self.messages.iter().position(|message| matches!(message, Outgoing::Response { .. }));
        let motion = self.messages.iter().rposition(|it| matches!(it, Outgoing::Event { event: "continued", .. }));
        match response.zip(motion) {
            Some((response, motion)) if response < motion => self.messages[response..=motion].rotate_left(1),
            Some((response, motion)) => self.messages[motion + 1..=response].rotate_right(1),
            None => {}
        }
    }

    pub fn take(&mut self, client: Client) -> Vec<Value> {
        if client.mixes_up_close_events {
            self.respond_after_motion();
        }
        let mut messages: Vec<_> = self.messages.drain(..).map(to_json).collect();
        for message in &mut messages {
            self.last_seq += 1;
            message["seq"] = self.last_seq.into();
            if client.takes_uris {
                spelling::write_paths_as_uris(message);
            }
        }
        messages
    }
}
