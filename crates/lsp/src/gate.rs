//! Screens the client's messages. tower-lsp-server stops at the first that it cannot read, and holds any in
//! memory however large, so it is handed only sound ones and stand-ins for the others.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use corelab_source::read_content_length;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::{AsyncRead, ReadBuf};
use tokio::sync::mpsc;
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};

/// Room for the largest source file with every character escaped.
const MAX_MESSAGE_BYTES: u64 = 8 << 20;

/// Stands in for a message that gets an error; its parameters are the response.
pub const REFUSED: &str = "corelab/refused";
/// Stands in for the opening or change of a document that is too large to hold.
pub const OVERSIZED: &str = "corelab/oversized";

/// Framed messages, as a stream of bytes. An empty one ends it.
pub struct Messages {
    receiver: mpsc::UnboundedReceiver<Vec<u8>>,
    current: VecDeque<u8>,
    has_just_ended_one: bool,
}

/// Ends the stream of messages, as if the client had closed it.
#[derive(Clone)]
pub struct HangUp(mpsc::UnboundedSender<Vec<u8>>);

impl HangUp {
    pub fn now(&self) {
        let _ = self.0.send(Vec::new());
    }
}

pub fn open(mut input: impl BufRead + Send + 'static) -> io::Result<(Messages, HangUp)> {
    // Unbounded, so that a client that writes much before it reads cannot lock us both up.
    let (sender, receiver) = mpsc::unbounded_channel();
    let hang_up = HangUp(sender.clone());
    std::thread::Builder::new().name("lsp input".to_owned()).spawn(move || {
        while let Ok(body) = next_body(&mut input) {
            if sender.send([format!("Content-Length: {}\r\n\r\n", body.len()).into_bytes(), body].concat()).is_err() {
                break;
            }
        }
        HangUp(sender).now();
    })?;
    Ok((Messages { receiver, current: VecDeque::new(), has_just_ended_one: false }, hang_up))
}

fn next_body(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let Some(length) = read_content_length(input)? else { return Ok(refusal(Id::Null, Error::parse_error())) };
    if length > MAX_MESSAGE_BYTES {
        let mut body = input.take(length);
        let stand_in = oversized(&mut body);
        io::copy(&mut body, &mut io::sink())?;
        return Ok(stand_in);
    }
    let mut body = vec![0; length as usize];
    input.read_exact(&mut body)?;
    let Ok(message) = serde_json::from_slice::<Value>(&body) else {
        return Ok(refusal(Id::Null, Error::parse_error()));
    };
    let is_sound = match message.get("method") {
        Some(method) => method != REFUSED && Request::deserialize(&message).is_ok(),
        None => message.is_object() && Response::deserialize(&message).is_ok(),
    };
    let id = || Id::deserialize(&message["id"]).unwrap_or(Id::Null);
    // Written anew, since the original may repeat a key, which a stricter reader would refuse.
    Ok(if is_sound { message.to_string().into_bytes() } else { refusal(id(), Error::invalid_request()) })
}

/// Reads only the outline of a message, passing over its text.
fn oversized(body: impl Read) -> Vec<u8> {
    #[derive(Deserialize, Default)]
    struct Outline {
        id: Option<Id>,
        params: Option<Params>,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Params {
        text_document: Option<Named>,
    }
    #[derive(Deserialize)]
    struct Named {
        uri: String,
        version: Option<i32>,
    }
    let Outline { id, params } = serde_json::from_reader(BufReader::new(body)).unwrap_or_default();
    match (id, params.and_then(|params| params.text_document)) {
        (None, Some(Named { uri, version })) => notification(OVERSIZED, json!({"uri": uri, "version": version})),
        (id, _) => {
            let error =
                Error { message: "the message is larger than the limit of 8 MiB".into(), ..Error::invalid_request() };
            refusal(id.unwrap_or(Id::Null), error)
        }
    }
}

fn refusal(id: Id, error: Error) -> Vec<u8> {
    notification(REFUSED, json!(Response::from_error(id, error)))
}

fn notification(method: &str, params: Value) -> Vec<u8> {
    json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string().into_bytes()
}

impl AsyncRead for Messages {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        // Each message gets its turn before the next is read, or what a script pipes in behind
        // `initialize` would be refused, and its `exit` would cancel the rest.
        if std::mem::take(&mut self.has_just_ended_one) {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        if self.current.is_empty() {
            self.current = ready!(self.receiver.poll_recv(context)).unwrap_or_default().into();
        }
        let length = self.current.len().min(buffer.remaining());
        buffer.put_slice(&self.current.make_contiguous()[..length]);
        self.current.drain(..length);
        self.has_just_ended_one = length > 0 && self.current.is_empty();
        Poll::Ready(Ok(()))
    }
}
