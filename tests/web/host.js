// A static host that a test can deploy to, watch and switch off. It lets browsers cache, as GitHub Pages does.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".webmanifest": "application/manifest+json",
};

/** `sites` has a folder for each path, and may be changed later. */
export async function startHost(t, sites) {
  const host = { sites, sent: [], isDown: false, alter: (name, content) => content };
  const server = createServer((request, response) => {
    if (host.isDown) return request.socket.destroy();
    const [, path, file] = /^([^?]*\/)([^/?]*)/.exec(request.url);
    const name = file || "index.html";
    const isThere = path in sites && existsSync(join(sites[path], name));
    const content = isThere && host.alter(name, readFileSync(join(sites[path], name)));
    if (!content) return response.writeHead(404).end();
    const headers = { "Content-Type": TYPES[extname(name)], "Cache-Control": "max-age=600", ETag: `"${sites[path]}"` };
    if (request.headers["if-none-match"] === headers.ETag) return response.writeHead(304, headers).end();
    host.sent.push(name);
    response.writeHead(200, headers).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return Object.assign(host, { origin: `http://127.0.0.1:${server.address().port}` });
}
