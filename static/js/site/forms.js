/** Small courtesies for forms and buttons. */

import { copyText } from "../clipboard.js";
import { confirm } from "../confirm.js";

/** What browsers report as the key while an input method has it. */
const IME_KEY_CODE = 229;

export function enhanceForms() {
  // Enter that confirms Japanese text must not submit. Safari ends the composition first, and
  // then only the key code tells.
  document.addEventListener("keydown", (event) => {
    const composing = event.isComposing || event.keyCode === IME_KEY_CODE;
    if (composing && event.key === "Enter") event.preventDefault();
  });

  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement)) return;
    // Signing in or out in another tab replaces the token with which this page was drawn.
    const token = document.cookie.match(/\bcsrftoken=(\w+)/)?.[1];
    const field = form.elements.namedItem("csrfmiddlewaretoken");
    if (token && field instanceof HTMLInputElement) field.value = token;
    if (!form.dataset.confirm) return;
    event.preventDefault();
    if (!(await confirm(form.dataset.confirm, event.submitter?.textContent ?? ""))) return;
    // The page may have refreshed meanwhile, and a form that is not in it cannot be sent.
    if (!form.isConnected) document.body.appendChild(form).hidden = true;
    form.submit();
  });

  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.share) share(target, target.dataset.share);
  });
}

/**
 * A phone offers its share sheet; anything else copies the link.
 * @param {HTMLElement} button
 * @param {string} url
 */
function share(button, url) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    return navigator.share({ url }).catch(() => {}); // Closing the sheet counts as an error.
  }
  return copyText(button, Promise.resolve(url));
}
