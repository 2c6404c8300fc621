import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { bundled } from "../../editors/test-tools.js";
import { repository } from "./support/common.js";

const { certainty, percent, range, signed, tenths } = await bundled(join(repository, "editors/ui/src/wording.ts"));

test("the report rounds a score half-way between two tenths to the even one, as the binary does", () => {
  const scores = [0.25, 106.25, 118.75, 106.26, 149.96, 300];
  assert.deepEqual(scores.map(tenths), ["0.2", "106.2", "118.8", "106.3", "150.0", "300.0"]);
  assert.deepEqual([-6.25, 6.75, -0.04].map(signed), ["−6.2", "+6.8", "0.0"]);
  assert.equal(range([6.25, 18.75]), "6.2 to 18.8");
  assert.deepEqual([42.5, 43.5, 0.2].map(percent), ["42%", "44%", "<1%"]);
  assert.deepEqual([certainty([5, 5]), certainty([5, 6])], ["exact", "likely 5.0 to 6.0"]);
});
