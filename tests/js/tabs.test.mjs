import { equal } from "node:assert/strict";
import { test } from "node:test";

import { Browser } from "./browser.mjs";

test("a notice is shown and dismissed where the browser denies the site its storage", async (t) => {
  new Browser(t).sleep(Date.UTC(2027, 0));
  document.documentElement.dataset = {};
  globalThis.PerformanceNavigationTiming = class {};
  globalThis.localStorage = undefined;
  const { dismiss, isDismissed } = await import("../../static/js/site/tabs.js");
  equal(isDismissed("announcement"), false);
  dismiss("announcement");
  equal(isDismissed("announcement"), true);
});
