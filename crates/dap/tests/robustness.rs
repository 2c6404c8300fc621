//! The loop itself, on bytes in memory, with a machine that has faults on purpose.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use corelab_base::{Host, ManualClock, SourceFile, framed};
use corelab_dap::Adapter;
use corelab_debug::*;
use serde_json::{Value, json};

/// Counts to 100. It panics when it reaches `fault`, and when it is asked why.
#[derive(Clone)]
struct Counter {
    program: Program,
    count: u64,
    fault: Option<u64>,
}

impl Execution for Counter {
    fn program(&self) -> &Program {
        &self.program
    }

    fn turn(&self) -> Option<usize> {
        (self.count < 100).then_some(0)
    }

    fn thread(&self, _: usize) -> ThreadState {
        ThreadState { site: Some(0), cycle: self.count, processes: 1, ..ThreadState::default() }
    }

    fn step(&mut self, _: &mut Effects) {
        self.count += 1;
        assert!(Some(self.count) != self.fault, "a faulty step");
    }
}

impl Explanations for Counter {
    fn explain(&self, _: Incident) -> Explanation {
        unreachable!("it has no incidents")
    }

    fn outcome(&self) -> Option<String> {
        self.turn().is_none().then(|| "Done.".into())
    }

    fn forecast(&self, _: usize) -> String {
        "counts".into()
    }

    fn why(&self, _: usize) -> Option<Explanation> {
        panic!("a faulty explanation")
    }
}

impl RegisterMachine for Counter {
    fn registers(&self) -> Vec<(&'static str, i64)> {
        vec![("count", self.count as i64)]
    }
}

impl Presentation for Counter {
    fn view(&self) -> View {
        View::Board(BoardView::default())
    }

    fn scopes(&self, _: usize) -> Vec<Scope> {
        vec![Scope { name: "Registers", paged_length: None }]
    }

    fn variables(&self, _: usize, _: usize, _: Range<usize>) -> Vec<Variable> {
        self.register_variables()
    }

    fn inline_values(&self, thread: usize) -> Vec<(usize, String)> {
        self.registers_inline(thread)
    }
}

/// The counter panics at the count that `stopAt` gives.
fn launch(launch: &Launch, host: &Host, _: Option<&str>) -> Result<Launched, String> {
    let program = Program {
        title: "Counter".into(),
        threads: vec![Thread::new(
            "counter".into(),
            &SourceFile::new(launch.program_path(&*host.files)?, "count"),
            &*host.files,
        )],
        sites: vec![Site { line: 1, column: 1, text: "count".into(), ..Site::default() }],
        ..Program::default()
    };
    Ok(Launched {
        machine: Box::new(Counter { program, count: 0, fault: launch.stop_at }),
        settled: Default::default(),
    })
}

fn request(seq: i64, command: &str, arguments: Value) -> String {
    framed(&json!({"seq": seq, "type": "request", "command": command, "arguments": arguments}).to_string())
}

fn opening(fields: Value) -> String {
    request(1, "initialize", json!({})) + &request(2, "launch", fields) + &request(3, "configurationDone", Value::Null)
}

/// Every message is waiting before the first is answered.
fn converse(input: String) -> Vec<Value> {
    let (mut adapter, mut input, mut output) = (Adapter::new(Host::with([]), launch), input.as_bytes(), Vec::new());
    while let Ok(message) = corelab_dap::read(&mut input) {
        adapter.receive(message);
    }
    while adapter.backlog() > 0 {
        output.extend(adapter.work());
    }
    output
}

#[track_caller]
fn response(messages: &[Value], seq: i64) -> &Value {
    let found: Vec<_> = messages.iter().filter(|message| message["request_seq"] == seq).collect();
    assert_eq!(found.len(), 1, "responses to {seq} in {messages:#?}");
    found[0]
}

#[test]
fn a_panic_costs_one_request() {
    let input = opening(json!({"program": "c", "stopOnEntry": true}))
        + &request(4, "corelab/why", json!({}))
        + &request(5, "evaluate", json!({"expression": "count"}));
    let messages = converse(input);
    assert_eq!(response(&messages, 4)["message"], "internal error in corelab: a faulty explanation");
    assert_eq!(response(&messages, 5)["body"]["result"], "0");
}

#[test]
fn a_panic_while_running_stops_before_the_faulty_step() {
    let input =
        opening(json!({"program": "c", "stopAt": 70})) + &request(4, "evaluate", json!({"expression": "count"}));
    let messages = converse(input);
    let stopped = messages.iter().find(|message| message["event"] == "stopped").unwrap();
    assert_eq!(stopped["body"]["description"], "internal error in corelab: a faulty step");
    assert_eq!(response(&messages, 4)["body"]["result"], "69");
}

#[test]
fn the_next_message_is_found_after_any_malformed_one() {
    let huge = framed(&"x".repeat(9 << 20));
    let deep = framed(&"[".repeat(100_000));
    let endless_header = "x".repeat(100_000) + "\r\n\r\n";
    let malformed = [
        &framed(&"{not json") as &str,
        &framed(&"[]"),
        &framed(&""),
        &framed(&r#"{"type": "request", "command": "threads"}"#),
        "Content-Length: many\r\n\r\n{}",
        "Content-Length: -1\r\n\r\n",
        "Content-Length: 1\r\n\r\n{\"seq\": 9}",
        "Content-Type: text\r\n\r\n{}",
        &huge,
        &deep,
        &endless_header,
    ];
    for bad in malformed {
        let messages = converse(bad.to_owned() + &request(1, "initialize", json!({})));
        assert!(messages[0]["body"]["output"].as_str().unwrap().starts_with("Ignored a message: "), "{bad:.40}");
        assert_eq!(response(&messages, 1)["success"], true, "{bad:.40}");
    }
}

#[test]
fn input_that_ends_within_a_message_ends_the_session() {
    for cut in ["Content-Le", "Content-Length: 50\r\n\r\n{", "Content-Length: 99999999999\r\n\r\n{"] {
        let messages = converse(request(1, "initialize", json!({})) + cut);
        assert_eq!(response(&messages, 1)["success"], true);
    }
}

#[test]
fn requests_that_are_unknown_ill_formed_or_out_of_order_fail_alone() {
    let script = [
        ("threads", json!({}), Some("`initialize` must be the first request")),
        ("initialize", json!({}), None),
        ("initialize", json!({}), Some("`initialize` may be sent only once")),
        ("next", json!({"threadId": 1}), Some("no program has been launched")),
        ("stackTrace", json!({"threadId": 1}), None),
        ("launch", json!({}), Some("the launch configuration needs a `program`: the file to debug")),
        ("launch", json!({"program": "c", "stopOnEntry": true}), None),
        ("launch", json!({"program": "c"}), Some("a program has already been launched: use `restart`")),
        ("continue", json!({"threadId": 1}), Some("the run begins after `configurationDone`")),
        ("configurationDone", json!({}), None),
        ("frobnicate", json!({}), Some("the request `frobnicate` is not supported")),
        ("next", json!({"threadId": 7}), Some("there is no thread 7")),
        ("scopes", json!({}), Some("bad arguments for `scopes`: missing field `frameId`")),
        ("variables", json!({"variablesReference": 199}), Some("there are no variables with the reference 199")),
        ("corelab/play", json!({"speed": 0}), Some("`speed` is in steps a second and must be above 0, not 0")),
        ("corelab/seek", json!({"step": u64::MAX}), None),
        ("disconnect", Value::Null, None),
    ];
    let input: String = (1..).zip(&script).map(|(seq, step)| request(seq, step.0, step.1.clone())).collect();
    let messages = converse(input);
    for (seq, (command, _, problem)) in (1..).zip(&script) {
        let response = response(&messages, seq);
        assert_eq!((response["success"] == true, response["message"].as_str()), (problem.is_none(), *problem));
        assert_eq!(response["body"]["error"]["format"].as_str(), *problem);
        assert_eq!(response["command"], *command);
    }
    assert!((1..).zip(&messages).all(|(seq, message)| message["seq"] == seq));
}

#[test]
fn a_waiting_request_can_be_cancelled() {
    let input = opening(json!({"program": "c", "stopOnEntry": true}))
        + &request(4, "corelab/history", json!({}))
        + &request(5, "cancel", json!({"requestId": 4}));
    let messages = converse(input);
    assert_eq!(response(&messages, 4)["message"], "cancelled");
    assert_eq!(response(&messages, 5)["success"], true);
}

#[test]
fn a_play_keeps_to_the_clock_that_was_handed_in() {
    let clock = Arc::new(ManualClock::default());
    let mut adapter = Adapter::new(Host { clock: clock.clone(), ..Host::with([]) }, launch);
    let launch = json!({"program": "c", "stopOnEntry": true});
    let script = [
        ("initialize", json!({})),
        ("launch", launch),
        ("configurationDone", json!({})),
        ("corelab/play", json!({"speed": 100})),
    ];
    for (command, arguments) in script {
        adapter.receive(json!({"seq": 1, "command": command, "arguments": arguments}).into());
        adapter.work();
    }
    assert_eq!((adapter.work(), adapter.time_until_work()), (vec![], Some(Pace::FRAME)));
    clock.advance(Duration::from_millis(105));
    assert_eq!(adapter.work()[0]["body"]["step"], 10);
}
