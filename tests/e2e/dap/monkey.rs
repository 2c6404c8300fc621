//! Random requests in random order. Any of them may fail, but none by an internal error, and none spoils the run.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::client::Client;
use super::{BOMBER, IDLER};

const PROGRAMS: [(&str, &str); 6] = [
    ("a.red", BOMBER),
    ("b.red", "top spl 0, <-3\nstp.ab #1, #2\ndiv }top, >top\nldp #2, bomb\nbomb dat 0, 0\nlast\n"),
    ("empty.red", ";name Empty\n"),
    ("a.dunk", ";task G1=0 G2=2 R1=4 R2=5 BB=0\ntop: IC\nGL top,3\nPS\nMV G2,3\n"),
    ("a.disco", "board\np..o\nmoves\nR L R R\n"),
    ("a.progame", "level 1\nstart 3,3\ntarget 4,8\ninputs 1 1 3 2\n"),
];

const COMMANDS: &str = "next stepIn stepOut stepBack continue reverseContinue pause restart restartFrame threads stackTrace \
    source exceptionInfo disassemble scopes variables setVariable setExpression evaluate evaluate evaluate evaluate evaluate \
    completions setBreakpoints setFunctionBreakpoints setInstructionBreakpoints setDataBreakpoints dataBreakpointInfo \
    setExceptionBreakpoints breakpointLocations corelab/view corelab/seek corelab/play corelab/why corelab/history \
    corelab/cell corelab/watch corelab/inlineValues corelab/reload";

const VERBS: &str =
    "why who back forward reverse goto break watch catch breaks delete list show set help trace continue reload";

fn phrase() -> impl Strategy<Value = String> {
    let words = "top bomb last pc cycle D0 G1 BB core[pc] core[top].b pspace[2] bomb.b here(top) core[top..bomb] core[5..2] pspace[-1] 0 1 3 79 -1 9223372036854775807 \
        = == / if hit log {pc} read step end process labels jmp é";
    prop::collection::vec(select(words.split_whitespace().collect::<Vec<_>>()), 0..4).prop_map(|words| words.join(" "))
}

fn number() -> impl Strategy<Value = Value> {
    let edges = vec![json!(-1), json!(i64::MIN), json!(u32::MAX), json!(u64::MAX), json!(80), json!(100)];
    prop_oneof![4 => (0..6).prop_map(Value::from), 1 => select(edges)]
}

/// One set of arguments that has the keys of every request.
fn request() -> impl Strategy<Value = (&'static str, Value)> {
    let split = |text: &'static str| select(text.split_whitespace().collect::<Vec<_>>());
    let texts = (split(COMMANDS), split(VERBS), phrase(), phrase());
    (texts, number(), number(), 1..3_u64, 0..4_u64).prop_map(|((command, verb, phrase, other), n, m, thread, index)| {
        let expression = if command == "evaluate" { format!("{verb} {phrase}") } else { phrase.clone() };
        let breakpoint = json!({
            "line": n, "name": phrase, "condition": other, "instructionReference": n.to_string(), "offset": m,
            "dataId": format!("{n}/{m}"),
        });
        let arguments = json!({
            "threadId": thread, "frameId": thread * 1000 + index, "variablesReference": thread * 100 + index,
            "expression": expression, "name": phrase, "value": other, "text": format!("{verb} {phrase}"), "column": m,
            "start": n, "count": m, "startFrame": n, "levels": m, "line": n, "step": n, "speed": n, "points": n,
            "address": n, "access": "readWrite", "memoryReference": n.to_string(), "instructionOffset": m,
            "instructionCount": n, "sourceReference": n, "filters": ["process", "overwrite", "self", "end"],
            "breakpoints": [breakpoint],
        });
        (command, arguments)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1984), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_request_meets_an_internal_error(program in select(&PROGRAMS[..]), is_duel: bool, requests in prop::collection::vec(request(), 100)) {
        let files = &[program, ("idler.red", IDLER)][..1 + usize::from(is_duel)];
        let mut client = Client::at_entry(files, json!({"hill": "nano", "cycles": 200}));
        let path = client.sandbox.path(program.0);
        let (ending, mut successes) = (client.ask("corelab/view", json!({"step": 1000})), 0);
        for (command, mut arguments) in requests {
            (arguments["source"], arguments["path"]) = (json!({"path": path}), json!(path));
            let response = client.response(command, arguments);
            prop_assert!(!response.to_string().contains("internal error"), "{response}");
            successes += usize::from(response["success"] == true);
        }
        prop_assert!(successes >= 30, "only {successes} were answered");
        client.ask("restart", json!({}));
        let again = client.ask("corelab/view", json!({"step": 1000}));
        prop_assert!(["step", "message", "threads", "core", "court", "board"].iter().all(|key| again[key] == ending[key]));
        prop_assert!(!client.output().contains("internal error"));
    }
}
