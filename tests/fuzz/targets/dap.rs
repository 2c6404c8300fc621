#![no_main]

use std::sync::LazyLock;

use arbitrary::Arbitrary;
use corelab_debug::Launch;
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

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    for (extension, text) in SAMPLES {
        std::fs::write(folder.path().join(format!("a.{extension}")), text).unwrap();
    }
    folder
});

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
    let extension = SAMPLES[usize::from(conversation.0) % SAMPLES.len()].0;
    let program = FOLDER.path().join(format!("a.{extension}"));
    let fields = json!({"program": program, "opponents": [program], "hill": "nano", "seed": 20, "stopOnEntry": true});
    let send = |seq: usize, command: &str, arguments| {
        message(json!({"seq": seq, "type": "request", "command": command, "arguments": arguments}))
    };
    let mut input = [
        send(1, "initialize", json!({"adapterID": "fuzz"})),
        send(2, "launch", fields.clone()),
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
    // Whatever a message names, only our own files are read.
    let launch = |_: &Launch| match (extension, &Launch::new(fields.clone())?) {
        ("red", launch) => corelab_redcode::launch(launch, &Default::default()),
        ("dunk", launch) => corelab_dunk::launch(launch),
        ("disco", launch) => corelab_grid::disco::launch(launch),
        (_, launch) => corelab_grid::progame::launch(launch),
    };
    let mut output = Vec::new();
    corelab_dap::serve(std::io::Cursor::new(input), &mut output, &launch).unwrap();
    assert!(output.starts_with(b"Content-Length: "));
});
