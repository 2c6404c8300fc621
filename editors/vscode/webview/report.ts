// The view of a report, with the extension as its host.

import { mount } from "../../ui/src/report/view";
import type { FromReportPage, ToReportPage } from "../src/webview-messages";

const api = acquireVsCodeApi<{ warrior: string }>();
const send: (message: FromReportPage) => void = api.postMessage.bind(api);
const view = mount(document.body, { act: send });

addEventListener("message", ({ data }: MessageEvent<ToReportPage>) => {
  if (data.type === "standing") {
    view.showStanding(data.standing);
    return;
  }
  if (data.type === "advice") {
    view.showAdvice(data.advice);
    return;
  }
  // What the extension needs to fill the page again after the window is reloaded.
  api.setState({ warrior: data.warrior });
  view.showReport(data.report);
});

send({ type: "ready" });
