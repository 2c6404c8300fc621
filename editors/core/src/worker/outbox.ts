import type { FromWorker, Look } from "../wire";

const reported = new Set<string>();
const news: Look[] = [];

export function post(message: FromWorker): void {
  postMessage(message);
}

/** With the looks that led to it, unless they have been reported before. */
export function output(text: string, kind: "output" | "event" = "output"): void {
  post({ kind, text, looks: news.splice(0) });
}

export function noteLook(path: string, extensions: string | undefined): void {
  const key = `${extensions ?? ""}:${path}`;
  if (!reported.has(key)) news.push({ path, extensions: extensions?.split(" ") });
  reported.add(key);
}

export function forgetLooks(): void {
  reported.clear();
}
