import assert from "node:assert/strict";
import { test } from "node:test";

import { frameAfter } from "../../static/js/study/frames.js";

const ROLES = {
  quiet: "e1 d3",
  threat: "e1 a1 e2 a3 e4",
  forced: "e1 a1 e2 a3 e4 e3",
  counter: "e1 b3 e2 c3 e4 e3",
  miss: "e1 a1 e2 a3 e4 i1",
  hopeless: "e1 d3 e2 f2 e4 a1",
  four: "e1 a1 e2 a3 e4 i1 e3",
  three: "e1 a1 e2 a3 e3",
};

test("a frame says what its last move does, and where it threatens four", () => {
  for (const [role, moves] of Object.entries(ROLES)) {
    assert.equal(frameAfter(moves.split(" ")).role, role);
  }
  assert.deepEqual(frameAfter(ROLES.threat.split(" ")).gaps, ["e3"]);
  assert.equal(frameAfter([]).turn, "blue");
});
