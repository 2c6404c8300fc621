//! The language server in this process, message by message: no thread, no disk, and a clock that moves when told.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use corelab_base::{Host, ManualClock, MemoryFiles};
use corelab_lsp::{Connection, Outgoing, Priority, Task};
use serde_json::{Value, json};

pub struct Desk {
    pub files: Arc<MemoryFiles>,
    pub connection: Connection,
    /// All that the server has sent.
    pub heard: Vec<Value>,
    clock: Arc<ManualClock>,
    host: Host,
    tasks: Vec<Task>,
}

pub fn uri(name: &str) -> String {
    format!("file:///w/{name}")
}

impl Desk {
    /// As our own extension, in the folder `/w`.
    pub fn with(files: &[(&str, &str)]) -> Self {
        Self::for_client(json!({"initializationOptions": {"clientCommands": true}}), files)
    }

    pub fn for_client(params: Value, texts: &[(&str, &str)]) -> Self {
        let files = MemoryFiles::default();
        texts.iter().for_each(|(name, text)| files.insert(format!("/w/{name}"), *text));
        Self::start(params, Arc::new(files))
    }

    pub fn start(params: Value, files: Arc<MemoryFiles>) -> Self {
        let clock = Arc::new(ManualClock::default());
        let host = Host { files: files.clone(), clock: clock.clone() };
        let connection = Connection::new(host.clone());
        let mut desk = Self { files, connection, heard: Vec::new(), clock, host, tasks: Vec::new() };
        desk.ask("initialize", params);
        desk
    }

    /// Leaves its tasks waiting.
    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.connection.receive(message.into());
    }

    /// Leaves the tasks waiting too.
    pub fn listen(&mut self) {
        let Outgoing { messages, tasks, .. } = self.connection.take_output();
        self.heard.extend(messages);
        self.tasks.extend(tasks);
    }

    pub fn finish_tasks(&mut self) {
        self.listen();
        while !self.tasks.is_empty() {
            let events = Mutex::new(Vec::new());
            for task in self.tasks.drain(..) {
                let id = task.id;
                let send = |event| events.lock().unwrap().push((id, event));
                // A search ends by its clock.
                let ticking =
                    Host { clock: Arc::new(ManualClock::ticking(Duration::from_millis(1))), ..self.host.clone() };
                let host = if task.priority() == Priority::Search { &ticking } else { &self.host };
                send(task.run(host, &send));
            }
            events.into_inner().unwrap().into_iter().for_each(|(id, event)| self.connection.handle_event(id, event));
            self.listen();
        }
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"method": method, "params": params}));
        self.finish_tasks();
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let id = format!("after {}", self.heard.len());
        self.send(json!({"id": id, "method": method, "params": params}));
        self.finish_tasks();
        let response = self.heard.iter().find(|message| message["id"] == id).unwrap();
        assert!(response["error"].is_null(), "{response}");
        response["result"].clone()
    }

    pub fn wait(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.clock.advance(Duration::from_secs(1));
            self.connection.work();
            self.finish_tasks();
        }
    }

    pub fn open(&mut self, name: &str, text: &str) {
        self.notify(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": uri(name), "languageId": "", "version": 0, "text": text}}),
        );
    }

    pub fn edit(&mut self, name: &str, text: &str) {
        let document = json!({"uri": uri(name), "version": self.heard.len()});
        self.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": [{"text": text}]}));
    }

    pub fn save(&mut self, name: &str, text: &str) {
        self.edit(name, text);
        self.files.insert(format!("/w/{name}"), text);
        self.notify("textDocument/didSave", json!({"textDocument": {"uri": uri(name)}}));
    }

    pub fn close(&mut self, name: &str) {
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": uri(name)}}));
    }

    /// The parameters of the latest such message about a file.
    #[track_caller]
    pub fn latest(&self, method: &str, name: &str) -> Value {
        let is_it = |message: &&Value| message["method"] == method && message["params"]["uri"] == uri(name);
        self.heard.iter().rfind(is_it).unwrap()["params"].clone()
    }

    pub fn status(&self, name: &str) -> Value {
        self.latest("corelab/status", name)
    }

    pub fn codes(&self, name: &str) -> Vec<Value> {
        super::each(&self.latest("textDocument/publishDiagnostics", name)["diagnostics"], "/code")
    }

    pub fn shown(&self) -> Vec<&str> {
        let shown = self.heard.iter().filter(|message| {
            message["method"].as_str().is_some_and(|method| method.starts_with("window/showMessage"))
        });
        shown.map(|message| message["params"]["message"].as_str().unwrap()).collect()
    }

    pub fn lenses(&mut self, name: &str) -> Vec<Value> {
        super::each(&self.ask("textDocument/codeLens", json!({"textDocument": {"uri": uri(name)}})), "/command/title")
    }
}
