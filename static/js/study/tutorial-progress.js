/** Storing how many lessons are done. The device keeps the count until the server has it. */

import { one, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { read, write } from "../storage.js";
import { data, send } from "./page.js";

const UNSAVED = "tutorial:unsaved";
const RETRY_MS = 3000;
const SERVER_ERROR = 500;

const warning = one("#unsaved", HTMLElement);
let unsaved = Math.min(Number(read(UNSAVED)) || 0, data.lessons.length);
let retry = 0;

/** When the page opened. */
export const lessonsDone = Math.max(data.done, unsaved);

/** @param {number} done */
export async function noteLessons(done) {
  clearTimeout(retry);
  keep(Math.max(unsaved, done));
  const sent = unsaved;
  const response = await send(location.pathname, { done: String(sent) }).catch(() => null);
  if (sent !== unsaved) return; // A later request speaks for this one.
  if (response?.ok) keep(0);
  else if (!response || response.status >= SERVER_ERROR) {
    retry = setTimeout(() => noteLessons(sent), RETRY_MS);
  }
  setText(warning, unsaved ? gettext("Your progress has not reached the site yet.") : "");
}

/** @param {number} count */
function keep(count) {
  unsaved = count;
  write(UNSAVED, count || null);
}

if (unsaved) noteLessons(unsaved);
