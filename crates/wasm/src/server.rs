//! The language server. With no threads to run them on, its errands go out as orders, which other instances fill.

use std::collections::BTreeMap;
use std::sync::Mutex;

use corelab_lsp::{Connection, Errand, Job};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{host, milliseconds};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = corelabHost, js_name = reportInterim)]
    fn report_interim(interim: &str);
}

#[wasm_bindgen]
pub struct LanguageServer {
    connection: Connection,
    errands: BTreeMap<u32, Box<Errand>>,
    last_id: u32,
}

#[wasm_bindgen]
impl LanguageServer {
    pub fn start() -> Self {
        let connection = Connection::new(host::this_worker(), corelab_api::services());
        Self { connection, errands: BTreeMap::new(), last_id: 0 }
    }

    pub fn receive(&mut self, message: &str) {
        self.connection.receive(serde_json::from_str::<Value>(message).unwrap_or_default().into());
    }

    pub fn work(&mut self) {
        self.connection.work();
    }

    /// In milliseconds.
    pub fn time_until_work(&self) -> Option<f64> {
        milliseconds(self.connection.time_until_work())
    }

    pub fn hear(&mut self, id: u32, interim: &str) {
        if let Some(news) = self.errands.get(&id).and_then(|errand| errand.hear(interim)) {
            self.connection.hear(news);
        }
    }

    /// With no receipt, the order's worker broke.
    pub fn settle(&mut self, id: u32, receipt: Option<String>) {
        if let Some(errand) = self.errands.remove(&id) {
            self.connection.hear(errand.settle(receipt.as_deref()));
        }
    }

    /// What the other calls have led to: `{messages, orders, cancelled}`.
    pub fn collect(&mut self) -> Result<String, JsError> {
        let (mut orders, mut cancelled) = (Vec::new(), Vec::new());
        loop {
            let unwanted = self.errands.iter().find(|(_, errand)| errand.is_cancelled()).map(|(id, _)| *id);
            let jobs = self.connection.take_jobs();
            if unwanted.is_none() && jobs.is_empty() {
                break;
            }
            for job in jobs {
                match job {
                    Job::Errand(errand) => {
                        self.last_id += 1;
                        orders.push(json!({"id": self.last_id, "text": errand.order()?, "lane": errand.lane()}));
                        self.errands.insert(self.last_id, errand);
                    }
                    Job::Chore(_) => self.run(job),
                }
            }
            if let Some(id) = unwanted {
                cancelled.push(id);
                self.settle(id, None);
            }
        }
        Ok(json!({"messages": self.connection.take_messages(), "orders": orders, "cancelled": cancelled}).to_string())
    }

    fn run(&mut self, chore: Job) {
        let told = Mutex::new(Vec::new());
        chore.run(&|news| told.lock().expect("there is one thread").push(news));
        told.into_inner().into_iter().flatten().for_each(|news| self.connection.hear(news));
    }
}

/// Returns the receipt. The only way to cancel it is to end the worker.
#[wasm_bindgen(js_name = fillOrder)]
pub fn fill_order(order: &str) -> Result<String, JsError> {
    Ok(corelab_lsp::fill_order(order, host::this_worker().files, &corelab_api::services(), &|interim| {
        report_interim(interim)
    })?)
}
