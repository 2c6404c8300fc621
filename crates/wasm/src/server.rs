//! The language server. With no threads to run them on, its tasks go out to other instances.

use corelab_lsp::{Connection, Outgoing, Priority, Task, TaskEvent, TaskId};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{host, milliseconds};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = corelabHost, js_name = reportEvent)]
    fn report_event(event: &str);
}

#[wasm_bindgen]
pub struct LanguageServer(Connection);

#[wasm_bindgen]
impl LanguageServer {
    pub fn start() -> Self {
        Self(Connection::new(host::this_worker()))
    }

    pub fn receive(&mut self, message: &str) {
        self.0.receive(serde_json::from_str::<Value>(message).unwrap_or_default().into());
    }

    pub fn work(&mut self) {
        self.0.work();
    }

    /// In milliseconds.
    #[wasm_bindgen(js_name = timeUntilWork)]
    pub fn time_until_work(&self) -> Option<f64> {
        milliseconds(self.0.time_until_work())
    }

    /// With no event, the task's worker broke.
    #[wasm_bindgen(js_name = handleEvent)]
    pub fn handle_event(&mut self, task: TaskId, event: Option<String>) {
        let event = event.and_then(|event| serde_json::from_str(&event).ok());
        self.0.handle_event(task, event.unwrap_or_else(TaskEvent::broken));
    }

    /// What the other calls have led to: `{messages, tasks, cancelled}`.
    #[wasm_bindgen(js_name = takeOutput)]
    pub fn take_output(&mut self) -> Result<String, JsError> {
        let Outgoing { mut messages, mut tasks, mut cancelled } = self.0.take_output();
        while let Some(local) = tasks.iter().position(|task| task.priority() == Priority::Local) {
            let task = tasks.remove(local);
            self.0.handle_event(task.id, task.run(&host::this_worker(), &drop));
            let more = self.0.take_output();
            messages.extend(more.messages);
            tasks.extend(more.tasks);
            cancelled.extend(more.cancelled);
        }
        let written =
            |task: &Task| Ok(json!({"id": task.id, "text": serde_json::to_string(task)?, "priority": task.priority()}));
        let tasks = tasks.iter().map(written).collect::<Result<Vec<_>, JsError>>()?;
        Ok(json!({"messages": messages, "tasks": tasks, "cancelled": cancelled}).to_string())
    }
}

/// Returns its last event. The only way to cancel it is to end the worker.
#[wasm_bindgen(js_name = runTask)]
pub fn run_task(task: &str) -> Result<String, JsError> {
    let send = |event| serde_json::to_string(&event).iter().for_each(|event| report_event(event));
    Ok(serde_json::to_string(&serde_json::from_str::<Task>(task)?.run(&host::this_worker(), &send))?)
}
