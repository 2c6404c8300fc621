// `npm run playground`: builds the site with its manual, and serves it. docs/reference/playground.md has the options.

import { resolve } from "node:path";
import { parseArgs } from "node:util";

import { buildManual, NoMdBook } from "./manual.js";
import { buildSite, serveSite, site } from "./site.js";

try {
  const { values: options } = parseArgs({
    options: {
      port: { type: "string", default: "8094" },
      "build-only": { type: "boolean" },
      notices: { type: "string" },
    },
  });
  const port = Number(options.port);
  if (!/^\d+$/.test(options.port) || port > 65535) throw new Error("--port takes a number from 0 to 65535");
  // npm runs a script in its package's folder, not where the user typed the command.
  await buildSite({ notices: options.notices && resolve(process.env.INIT_CWD ?? ".", options.notices) });
  try {
    buildManual(site);
  } catch (error) {
    // A site that is to be published must be whole. One to try out here can do without its manual.
    if (options["build-only"] || !(error instanceof NoMdBook)) throw error;
    console.error(`warning: ${error.message} Until then, the link to the manual leads nowhere.`);
  }
  if (options["build-only"]) console.log(`The site is in ${site}`);
  else console.log(`The playground is at ${(await serveSite(port)).url} until you press Ctrl-C.`);
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
