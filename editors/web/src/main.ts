// The playground: corelab's language server and debugger in workers, behind an editor and the views of editors/ui.

import { Core } from "../../core/src/core";
import { Run } from "./debug/run";
import { Dunk } from "./dunk";
import { diagnostics } from "./editor/diagnostics";
import { Editors } from "./editor/editors";
import { isAbort } from "./events";
import { keepHistories } from "./histories";
import { Library } from "./library";
import { dismiss, inWords, notify, reportFailures } from "./notices";
import { ask, button, byId, onPress } from "./page";
import { Playground } from "./playground";
import { keepProgress } from "./progress";
import { describeSafety, keepForOffline, protectWork } from "./safety";
import { Server } from "./server";
import { Store } from "./storage";
import { downloadAll } from "./transfer";
import { War } from "./war/war";
import starter from "../starter.red";

async function loadCore(): Promise<Core> {
  // Workers start all the time, and must not need the network or a file that a new deployment has replaced.
  const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
  const response = await fetch(byId("module", HTMLMetaElement).content).catch(() => undefined);
  if (!response?.ok) throw new Error("the simulator did not arrive. Check your connection, and load the page again");
  return new Core({
    module: await WebAssembly.compileStreaming(response),
    spawn: () => new Worker(script),
    onFault(message) {
      notify("fault", `A worker broke, and is being restarted. Your text is safe. ${inWords(message)}`);
    },
  });
}

function warnOfRefusals(store: Store, library: Library): void {
  store.onRefusal.listen((isRefusing) => {
    const text = "This browser refuses to store your work, so it will be lost when you leave the page.";
    if (isRefusing) notify("storage", text, button("Download it all", downloadAll.bind(undefined, { library, store })));
    else dismiss("storage");
  });
  let hasEdited = false;
  library.onEdit.listen(() => (hasEdited = true));
  addEventListener("beforeunload", (event) => {
    if (hasEdited && store.isRefusing) event.preventDefault();
  });
}

async function start(): Promise<void> {
  const core = await loadCore();
  const store = new Store();
  const library = new Library(core.files, store);
  warnOfRefusals(store, library);
  keepHistories(core.files, store);
  keepProgress(core.files, store);
  const server = new Server(core, [diagnostics]);
  const editors = new Editors(library, server.client);
  const tools = { core, store, library, server, editors, run: new Run(core, editors, library) };
  const dunk = new Dunk(tools, (await core.ask("corelab/levels", {})).levels);
  protectWork(tools, [starter, ...dunk.levels.map((level) => level.starter)]);
  byId("show-help", HTMLElement).addEventListener("click", () => void describeSafety(tools));
  await new Playground(tools, new War(tools), dunk).followAddress();
  keepForOffline();
}

// For guard.ts, which has run already.
const { dataset } = document.documentElement;
dataset.started = "";
reportFailures();
onPress("show-help", () => ask(byId("help", HTMLDialogElement)));
const loading = byId("loading", HTMLElement);
try {
  if (!("refused" in dataset)) await start();
} catch (error) {
  if (!isAbort(error)) notify("error", `The playground could not start. ${inWords(error)}`);
}
loading.remove();
