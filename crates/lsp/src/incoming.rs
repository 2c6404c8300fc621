//! Reading the client's messages. One that is unsound or too large costs only itself.

use std::io::{self, BufRead, BufReader, Read};

use corelab_base::read_content_length;
use serde::Deserialize;
use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Id};

/// Room for the largest source file with every character escaped.
const MAX_MESSAGE_BYTES: u64 = 8 << 20;

pub enum Incoming {
    Message(Value),
    /// One that gets this error.
    Refused(Id, Error),
    /// The opening or change of a document that is too large to hold.
    Oversized {
        uri: String,
        version: Option<i32>,
    },
}

impl From<Value> for Incoming {
    fn from(message: Value) -> Self {
        Self::Message(message)
    }
}

/// The next framed message. The end of the input is an error.
pub fn read(input: &mut impl BufRead) -> io::Result<Incoming> {
    let unreadable = || Incoming::Refused(Id::Null, Error::parse_error());
    let Some(length) = read_content_length(input)? else { return Ok(unreadable()) };
    if length > MAX_MESSAGE_BYTES {
        let mut body = input.take(length);
        let stand_in = oversized(&mut body);
        io::copy(&mut body, &mut io::sink())?;
        return Ok(stand_in);
    }
    let mut body = vec![0; length as usize];
    input.read_exact(&mut body)?;
    Ok(serde_json::from_slice(&body).map_or_else(|_| unreadable(), Incoming::Message))
}

/// Reads only the outline of a message, passing over its text.
fn oversized(body: impl Read) -> Incoming {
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
        (None, Some(Named { uri, version })) => Incoming::Oversized { uri, version },
        (id, _) => {
            let message = "the message is larger than the limit of 8 MiB".into();
            Incoming::Refused(id.unwrap_or(Id::Null), Error { message, ..Error::invalid_request() })
        }
    }
}
