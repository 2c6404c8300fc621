import assert from "node:assert/strict";
import path from "node:path";
import { afterEach, beforeEach, test } from "node:test";
import { fileURLToPath } from "node:url";

import { DebugClient } from "../../editors/test-tools.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const binary = path.resolve(root, process.env.CORELAB ?? "target/release/corelab");
const program = path.join(root, "examples/late-bloomer.red");
const threadId = 1;

let client;

beforeEach(async () => {
  // The client runs `RUNTIME EXECUTABLE`.
  client = new DebugClient(binary, "dap", "corelab");
  client.defaultTimeout = 20000;
  await client.start();
});

afterEach(() => client.stop());

async function stopsAt(request, reason, line) {
  await Promise.all([client.assertStoppedLocation(reason, { path: program, line }), request()]);
}

async function evaluate(expression) {
  return (await client.evaluateRequest({ expression, context: "repl" })).body.result;
}

function start(fields) {
  return Promise.all([client.configurationSequence(), client.launch({ program, ...fields })]);
}

test("an unknown request fails, and the adapter goes on", async () => {
  await assert.rejects(client.send("nonsense"));
  assert.equal((await client.initializeRequest()).body.supportsStepBack, true);
});

test("a run with no stop terminates", async () => {
  await Promise.all([
    client.waitForEvent("terminated"),
    client.assertOutput(
      "console",
      "Late Bloomer alone: hill 94, round 1\nLate Bloomer is still alive after 9 cycles.\n",
    ),
    start({ cycles: 9 }),
  ]);
});

test("a breakpoint stops in copied code, and steps go both ways", async () => {
  await client.hitBreakpoint({ program }, { path: program, line: 18 });
  assert.equal(await evaluate("pc"), "2006");
  await stopsAt(() => client.nextRequest({ threadId }), "step", 19);
  await stopsAt(() => client.stepInRequest({ threadId }), "step", 17);
  await stopsAt(() => client.stepBackRequest({ threadId }), "step", 19);
  await stopsAt(() => client.reverseContinueRequest({ threadId }), "breakpoint", 18);
  await stopsAt(() => client.continueRequest({ threadId }), "breakpoint", 18);
  assert.equal(await evaluate("cycle"), "19");
});

test("a death is an exception, and a watchpoint leads back to its cause", async () => {
  await stopsAt(() => start({}), "exception", 16);
  assert.match((await client.exceptionInfoRequest({ threadId })).body.description, /written by .* at cycle 2,537/);
  const { dataId } = (await client.dataBreakpointInfoRequest({ name: "core[pc]" })).body;
  await client.setDataBreakpointsRequest({ breakpoints: [{ dataId, accessType: "write" }] });
  await stopsAt(() => client.reverseContinueRequest({ threadId }), "data breakpoint", 18);
  assert.equal(await evaluate("cycle"), "2536");
});

test("variables can be read and set, and a restart undoes that", async () => {
  await stopsAt(() => start({ stopOnEntry: true, opponents: [program], seed: 4000 }), "entry", 11);
  const names = (await client.threadsRequest()).body.threads.map((thread) => thread.name);
  assert.deepEqual(names, ["Late Bloomer", "Late Bloomer (2)"]);
  const [frame] = (await client.stackTraceRequest({ threadId })).body.stackFrames;
  const { scopes } = (await client.scopesRequest({ frameId: frame.id })).body;
  const { variablesReference } = scopes.find((scope) => scope.name === "Labels");
  await client.setVariableRequest({ variablesReference, name: "wipe", value: "jmp clear" });
  const { variables } = (await client.variablesRequest({ variablesReference })).body;
  assert.equal(variables.find((variable) => variable.name === "wipe").value, "JMP.B $-2, $0");
  await stopsAt(() => client.restartRequest({}), "entry", 11);
  assert.equal(await evaluate("core[wipe]"), "DAT.F #0, #8");
});
