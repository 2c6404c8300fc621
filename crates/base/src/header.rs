//! The header that frames a message, which both servers share.

use std::io::{self, BufRead, Read};

const MAX_HEADER_BYTES: u64 = 1024;

/// Reads up to the blank line. The length is looked for anywhere in a line, which finds the next
/// message again after a body whose own length was missing or too short.
pub fn read_content_length(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let (mut length, mut has_begun) = (None, false);
    let mut line = Vec::new();
    loop {
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        if !line.ends_with(b"\n") {
            line.drain(..line.len().saturating_sub(64));
            continue;
        }
        let text = String::from_utf8_lossy(&std::mem::take(&mut line)).to_ascii_lowercase();
        match text.rsplit_once("content-length:") {
            Some((_, value)) => length = value.trim().parse().ok(),
            None if text.trim().is_empty() && has_begun => return Ok(length),
            None => {}
        }
        has_begun |= !text.trim().is_empty();
    }
}

/// A message with its header.
pub fn framed(body: &impl std::fmt::Display) -> String {
    let body = body.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}
