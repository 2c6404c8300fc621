//! The host for a browser's worker: the same sessions as the binary's, with JSON texts in and out. `editors/core`
//! drives it. This crate is internal to corelab.

#![cfg(target_arch = "wasm32")]

mod adapter;
mod host;
mod server;

use corelab_api::{Context, requests};
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = corelabHost, js_name = reportPanic)]
    fn report_panic(message: &str);
}

/// A panic cannot be caught here. It ends the instance, and this is its last word.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}

/// An operation that is about no open document. Returns `{"Ok": reply}` or `{"Err": message}`.
#[wasm_bindgen]
pub fn ask(method: &str, params: &str) -> Result<String, JsError> {
    let reply = requests::answer(method, &serde_json::from_str(params)?, &Context::new(host::this_worker()));
    Ok(json!(reply.map_err(|error| error.to_string())).to_string())
}

fn milliseconds(wait: Option<std::time::Duration>) -> Option<f64> {
    wait.map(|wait| wait.as_secs_f64() * 1000.0)
}
