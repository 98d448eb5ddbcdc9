/**
 * A control that hides, disables or removes itself drops the focus, and a screen reader starts
 * again at the top of the page. The focus goes to what held the control instead: Tab leads on from
 * there, and a second Enter presses nothing.
 */

/** The element with the focus, and then its ancestors. @type {Element[]} */
let path = [];

/** @param {Element} element */
const isUsable = (element) => element.getClientRects().length > 0 && !element.matches(":disabled");

addEventListener("focusin", (event) => {
  path = event.composedPath().filter((each) => each instanceof Element);
});
addEventListener("focusout", () => {
  const left = path;
  // A browser may say so before the element is gone.
  setTimeout(() => path === left && document.hasFocus() && isLeftFreely() && (path = []));
});

const isLeftFreely = () => path.length > 0 && isUsable(path[0]);

new MutationObserver(() => {
  const [focused, ...ancestors] = path;
  if (!focused || isUsable(focused)) return;
  path = [];
  if (![focused, document.body].includes(document.activeElement ?? document.body)) return;
  const holder = ancestors.find(isUsable);
  if (!(holder instanceof HTMLElement) || holder === document.body) return;
  if (!holder.hasAttribute("tabindex")) holder.tabIndex = -1;
  holder.focus({ preventScroll: true });
}).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["hidden", "disabled"],
});
