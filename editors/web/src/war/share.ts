import type { Tools } from "../game";
import { inWords, notify } from "../notices";
import { ask, byId, onPress } from "../page";

/** Makes a link to the moment that is on show. */
export async function share({ core, run }: Tools): Promise<void> {
  if (run.view?.running) await run.request("pause", { threadId: 1 });
  if (!run.launch) return;
  const isOver = run.isLive && run.view?.turn === null;
  const time = run.isLive && run.view?.step ? run.view.time.text : "its start";
  let link: string, advice: string | null;
  try {
    const launch = { program: run.launch.program, ...(await run.moment()) };
    ({ link, advice } = await core.ask("corelab/link", { launch, site: location.origin + location.pathname }));
  } catch (error) {
    notify("link", `No link can be made. ${inWords(error)}`);
    return;
  }

  const field = byId("link", HTMLInputElement);
  field.value = link;
  byId("link-moment", HTMLElement).textContent = `at ${isOver ? "its end" : time}`;
  Object.assign(byId("link-advice", HTMLElement), { textContent: advice, hidden: !advice });
  const copy = onPress("copy-link", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "The browser refused: copy it by hand";
    }
  });
  copy.textContent = "Copy the link";
  await ask(byId("sharing", HTMLDialogElement));
}
