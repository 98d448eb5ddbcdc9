/** Keeping the parts of a page marked `data-refresh="seconds"` up to date. */

import { call } from "../attention.js";
import { all } from "../dom.js";
import { gettext } from "../i18n.js";

const parts = () => all("[data-refresh]", HTMLElement);
let latest = 0;
let leaving = false;

/** The site's socket asks for a refresh on news. The timer covers a push that was lost. */
export function keepFresh() {
  const [first] = parts();
  if (!first) return;
  setInterval(refresh, 1000 * Number(first.dataset.refresh));
  // A refresh that navigates must not cancel what the player has just asked for.
  addEventListener("beforeunload", () => (leaving = true));
  addEventListener("pageshow", () => (leaving = false));
}

export async function refresh() {
  if (!parts().length || leaving) return;
  const mine = ++latest;
  let response, html;
  try {
    response = await fetch(location.href, { headers: { "X-Refresh": "1" } });
    html = await response.text();
  } catch {
    return; // Offline. The next one will do.
  }
  if (mine !== latest || leaving || response.status >= 500) return;
  if (response.redirected) return follow(response.url);
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const part of parts()) {
    const fresh = page.getElementById(part.id);
    if (!fresh) return location.reload();
    if (withoutTokens(fresh) !== withoutTokens(part)) part.replaceChildren(...fresh.childNodes);
  }
}

/**
 * Go to the game that has begun. A hidden tab first calls its player, for as long as it takes.
 * @param {string} url
 */
function follow(url) {
  leaving = true;
  if (!document.hidden || !url.includes("/games/")) return location.replace(url);
  call(gettext("Your game has started."));
  document.addEventListener("visibilitychange", () => location.replace(url), { once: true });
}

/** @param {Element} element Its CSRF tokens differ in every response. */
const withoutTokens = (element) => element.innerHTML.replace(/csrfmiddlewaretoken" value="\w+/g, "");
