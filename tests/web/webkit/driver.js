// WebKitGTK, which has Safari's engine, through WebDriver. It needs a display; .ci/webkit gives it one.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

import { createHome, eventually, onPath } from "../../editors/support/common.js";

export const KEYS = { enter: "\uE007", end: "\uE010" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function startWebKit(t) {
  const [port, { env, remove }] = [await freePort(), createHome()];
  const driver = spawn(onPath("WebKitWebDriver"), [`--port=${port}`], { env, stdio: "ignore" });
  let session = "";
  const call = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${session}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  t.after(async () => {
    try {
      if (session) await call("DELETE", "");
    } finally {
      driver.kill();
      remove();
    }
  });
  await eventually(() => call("GET", "/status"));
  session = `/session/${(await call("POST", "/session", { capabilities: {} })).sessionId}`;
  await call("POST", "/window/rect", { width: 1280, height: 900 });

  const element = async (selector) => {
    const found = await eventually(() => call("POST", "/element", { using: "css selector", value: selector }));
    return `/element/${Object.values(found)[0]}`;
  };
  const evaluate = (script, ...args) => call("POST", "/execute/sync", { script: `return ${script}`, args });
  return {
    evaluate,
    visit: (url) => call("POST", "/url", { url }),
    reload: () => call("POST", "/refresh", {}),
    click: async (selector) => call("POST", `${await element(selector)}/click`, {}),
    type: async (selector, text) => call("POST", `${await element(selector)}/value`, { text }),
    text: (selector) => evaluate("document.querySelector(arguments[0])?.innerText ?? ''", selector),
  };
}
