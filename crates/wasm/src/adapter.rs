use corelab_dap::Adapter;
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::{host, milliseconds};

#[wasm_bindgen]
pub struct DebugAdapter(Adapter);

#[wasm_bindgen]
impl DebugAdapter {
    pub fn start() -> Self {
        Self(Adapter::new(host::this_worker(), corelab_api::launch::launch))
    }

    pub fn receive(&mut self, message: &str) {
        self.0.receive(serde_json::from_str::<Value>(message).unwrap_or_default().into());
    }

    /// Returns an array of messages.
    pub fn work(&mut self) -> String {
        Value::from(self.0.work()).to_string()
    }

    /// In milliseconds.
    #[wasm_bindgen(js_name = timeUntilWork)]
    pub fn time_until_work(&self) -> Option<f64> {
        milliseconds(self.0.time_until_work().filter(|_| !self.0.is_closed()))
    }
}
