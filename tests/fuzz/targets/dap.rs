#![no_main]

use arbitrary::Arbitrary;
use corelab_base::Host;
use corelab_dap::Adapter;
use corelab_debug::console::COMMANDS;
use corelab_fuzz::{SAMPLES, framed, message};
use serde_json::json;

const REQUESTS: &str = "restart terminate cancel setBreakpoints setFunctionBreakpoints setInstructionBreakpoints \
    setDataBreakpoints setExceptionBreakpoints dataBreakpointInfo breakpointLocations continue reverseContinue next stepIn \
    stepOut stepBack pause restartFrame threads stackTrace source exceptionInfo disassemble scopes variables setVariable \
    setExpression evaluate completions corelab/view corelab/seek corelab/play corelab/why corelab/history corelab/cell \
    corelab/watch corelab/inlineValues";
const NUMBERS: &str = "threadId frameId variablesReference sourceReference start count startFrame levels line column \
    address step instructionOffset instructionCount requestId";

#[derive(Arbitrary, Debug)]
enum Step<'a> {
    Ask { request: u8, small: [u8; 2], large: Option<(u8, i64)>, texts: [&'a str; 2] },
    Console(u8, &'a str),
    Framed(&'a [u8]),
    Bytes(&'a [u8]),
}

fn pick(words: &'static str, index: u8) -> &'static str {
    words.split_whitespace().cycle().nth(index.into()).unwrap()
}

libfuzzer_sys::fuzz_target!(|conversation: (u8, Vec<Step>)| {
    let (extension, text) = SAMPLES[usize::from(conversation.0) % SAMPLES.len()];
    let program = format!("/a.{extension}");
    let fields = json!({"program": program, "opponents": [program], "hill": "nano", "seed": 20, "stopOnEntry": true});
    let send = |seq: usize, command: &str, arguments| {
        message(json!({"seq": seq, "type": "request", "command": command, "arguments": arguments}))
    };
    let mut input = [
        send(1, "initialize", json!({"adapterID": "fuzz"})),
        send(2, "launch", fields),
        send(3, "configurationDone", json!({})),
    ]
    .concat();
    for (seq, step) in (4..).zip(conversation.1) {
        input.extend(match step {
            Step::Ask { request, small: [id, line], large, texts: [name, value] } => {
                let breakpoint = json!({"line": line % 10, "name": name, "dataId": name, "instructionReference": name, "condition": value});
                let mut arguments = json!({
                    "source": {"path": program}, "breakpoints": [breakpoint], "filters": [name], "name": name,
                    "expression": name, "text": name, "memoryReference": name, "value": value,
                });
                NUMBERS.split_whitespace().for_each(|key| arguments[key] = (id % 8).into());
                if let Some((key, number)) = large {
                    arguments[pick(NUMBERS, key)] = number.into();
                }
                send(seq, pick(REQUESTS, request), arguments)
            }
            Step::Console(command, rest) => {
                let line = format!("{} {rest}", COMMANDS[usize::from(command) % COMMANDS.len()].name);
                send(seq, "evaluate", json!({"expression": line, "context": "repl"}))
            }
            Step::Framed(body) => framed(body),
            Step::Bytes(bytes) => bytes.to_vec(),
        });
    }
    let (mut adapter, mut input) =
        (Adapter::new(Host::with([(&*program, text)]), corelab_api::launch::launch), &input[..]);
    let mut output = Vec::new();
    while let Ok(message) = corelab_dap::read(&mut input) {
        adapter.receive(message);
        output.extend(adapter.work());
    }
    assert_eq!(output[0]["request_seq"], 1);
});
