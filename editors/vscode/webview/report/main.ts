// The report's way to the extension. Nothing else in this folder knows of VS Code.

import type { FromReportPage, ToReportPage } from "../../src/report-protocol";
import { byId } from "../dom";
import { ReportPage } from "./page";

const api = acquireVsCodeApi<{ warrior: string }>();

function send(message: FromReportPage): void {
  api.postMessage(message);
}

const page = new ReportPage(byId("page", HTMLElement), send);

addEventListener("message", ({ data }: MessageEvent<ToReportPage>) => {
  if (data.type === "standing") {
    page.showStanding(data.standing);
    return;
  }
  // What the extension needs to fill the page again after the window is reloaded.
  api.setState({ warrior: data.warrior });
  page.showReport(data.report);
});

send({ type: "ready" });
