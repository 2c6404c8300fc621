//! A small client. It checks the envelope of every message that it reads.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_no_verbatim_path};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    pub sandbox: Sandbox,
    pub child: Child,
    messages: Receiver<Value>,
    /// Read, but not yet asked for.
    pub events: VecDeque<Value>,
    seq: u64,
    last_received: u64,
    /// Of the last stop.
    thread: u64,
}

impl Client {
    pub fn spawn(files: &[(&str, &str)]) -> Self {
        let sandbox = Sandbox::with(files);
        let mut child = sandbox.command(&["dap"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, messages) = channel();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 && output.read_line(&mut header).is_ok() {
                let length = header.strip_prefix("Content-Length: ").unwrap().strip_suffix("\r\n\r\n").unwrap();
                let mut body = vec![0; length.parse().unwrap()];
                if output.read_exact(&mut body).is_err() || sender.send(serde_json::from_slice(&body).unwrap()).is_err()
                {
                    break;
                }
                header.clear();
            }
        });
        Self { sandbox, child, messages, events: VecDeque::new(), seq: 0, last_received: 0, thread: 1 }
    }

    pub fn initialized(files: &[(&str, &str)]) -> Self {
        let mut client = Self::spawn(files);
        client.ask("initialize", json!({"adapterID": "corelab", "supportsInvalidatedEvent": true}));
        client
    }

    /// Launches the first file against the others, with `fields` added, and awaits configuration.
    pub fn launched(files: &[(&str, &str)], fields: Value) -> Self {
        let mut client = Self::initialized(files);
        client.launch(files, fields);
        client
    }

    pub fn launch(&mut self, files: &[(&str, &str)], mut fields: Value) {
        fields["program"] = files[0].0.into();
        fields["opponents"] = files[1..].iter().map(|file| file.0).collect();
        self.ask("launch", fields);
        self.event("initialized");
    }

    pub fn at_entry(files: &[(&str, &str)], mut fields: Value) -> Self {
        fields["stopOnEntry"] = true.into();
        let mut client = Self::launched(files, fields);
        assert_eq!(client.go("configurationDone")["reason"], "entry");
        client
    }

    #[track_caller]
    fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("only got {:#?}", self.events));
        self.last_received += 1;
        assert_eq!(message["seq"], self.last_received);
        super::schema::check(&message);
        assert_no_verbatim_path(&message.to_string());
        message
    }

    #[track_caller]
    pub fn response(&mut self, command: &str, arguments: Value) -> Value {
        let body = json!({"seq": self.seq, "type": "request", "command": command, "arguments": arguments}).to_string();
        write!(self.child.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        loop {
            let message = self.receive();
            if message["type"] == "response" {
                assert_eq!((&message["request_seq"], &message["command"]), (&json!(self.seq), &json!(command)));
                self.seq += 1;
                return message;
            }
            self.events.push_back(message);
        }
    }

    /// The body of a request that succeeds.
    #[track_caller]
    pub fn ask(&mut self, command: &str, arguments: Value) -> Value {
        let response = self.response(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].clone()
    }

    /// The message of a request that fails.
    #[track_caller]
    pub fn refusal(&mut self, command: &str, arguments: Value) -> String {
        let response = self.response(command, arguments);
        assert_eq!(response["success"], false, "{response}");
        response["message"].as_str().unwrap().to_owned()
    }

    /// The body of the earliest such event that has not been asked for.
    #[track_caller]
    pub fn event(&mut self, name: &str) -> Value {
        loop {
            if let Some(index) = self.events.iter().position(|event| event["event"] == name) {
                return self.events.remove(index).unwrap()["body"].clone();
            }
            let has_ended = self.events.iter().any(|event| event["event"] == "terminated");
            assert!(!has_ended, "no {name} before the end: {:?}", self.output());
            let event = self.receive();
            self.events.push_back(event);
        }
    }

    /// Takes the bodies of all such events that the adapter has sent so far.
    pub fn drain(&mut self, name: &str) -> Vec<Value> {
        self.ask("threads", Value::Null);
        let (taken, kept): (Vec<_>, Vec<_>) = self.events.drain(..).partition(|event| event["event"] == name);
        self.events = kept.into();
        taken.into_iter().map(|event| event["body"].clone()).collect()
    }

    pub fn output(&mut self) -> String {
        self.drain("output").iter().map(|body| body["output"].as_str().unwrap()).collect()
    }

    #[track_caller]
    pub fn stopped(&mut self) -> Value {
        let stop = self.event("stopped");
        self.thread = stop["threadId"].as_u64().unwrap();
        stop
    }

    /// Sends a request for the thread of the last stop, and awaits the next.
    #[track_caller]
    pub fn go(&mut self, command: &str) -> Value {
        self.ask(command, json!({"threadId": self.thread}));
        self.stopped()
    }

    pub fn frames(&mut self) -> Vec<Value> {
        self.ask("stackTrace", json!({"threadId": self.thread}))["stackFrames"].as_array().unwrap().clone()
    }

    /// Of the top frame, as in `a.red:3`.
    pub fn place(&mut self) -> String {
        let frame = &self.frames()[0];
        format!("{}:{}", frame["source"]["name"].as_str().unwrap(), frame["line"])
    }

    /// Types a line into the console, with the top frame selected.
    #[track_caller]
    pub fn console(&mut self, line: &str) -> String {
        let frame = self.frames()[0]["id"].clone();
        let body = self.ask("evaluate", json!({"expression": line, "frameId": frame, "context": "repl"}));
        body["result"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn console_error(&mut self, line: &str) -> String {
        self.refusal("evaluate", json!({"expression": line, "context": "repl"}))
    }

    pub fn set_breakpoints(&mut self, file: &str, breakpoints: Value) -> Value {
        let source = json!({"path": self.sandbox.path(file)});
        self.ask("setBreakpoints", json!({"source": source, "breakpoints": breakpoints}))["breakpoints"].clone()
    }

    pub fn scope(&mut self, name: &str) -> Value {
        let frame = self.frames()[0]["id"].clone();
        let scopes = self.ask("scopes", json!({"frameId": frame}))["scopes"].clone();
        scopes.as_array().unwrap().iter().find(|scope| scope["name"] == name).unwrap().clone()
    }

    /// As `name = value`.
    pub fn variables(&mut self, scope: &str, mut arguments: Value) -> Vec<String> {
        arguments["variablesReference"] = self.scope(scope)["variablesReference"].clone();
        let variables = self.ask("variables", arguments)["variables"].as_array().unwrap().clone();
        variables
            .iter()
            .map(|one| format!("{} = {}", one["name"].as_str().unwrap(), one["value"].as_str().unwrap()))
            .collect()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
