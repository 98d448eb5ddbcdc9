// The texts and controls that reach past the side of the screen, or of a box that should hold them.
// Something in a box that scrolls, or that ends in an ellipsis, is not cut off.
() => {
  const width = document.documentElement.clientWidth;
  const isCutOff = (box, parent) => {
    for (; parent !== document.body; parent = parent.parentElement) {
      const { overflowX, textOverflow, clipPath, visibility } = getComputedStyle(parent);
      if (overflowX === "auto" || visibility === "hidden" || clipPath === "inset(50%)")
        return false;
      if (overflowX === "hidden" && textOverflow === "ellipsis")
        box = parent.getBoundingClientRect();
      else if (overflowX === "hidden" || parent.matches(".card, button, .button, .mode")) {
        const { left, right } = parent.getBoundingClientRect();
        if (box.left < left - 1 || box.right > right + 1) return true;
      }
    }
    return box.left < -1 || box.right > width + 1;
  };
  const found = [];
  const nodes = document.createTreeWalker(document.body);
  while (nodes.nextNode()) {
    const node = nodes.currentNode;
    const isText = node instanceof Text && node.data.trim();
    if (!isText && !node.matches?.("button, input, select, textarea, img, .board")) continue;
    if (node.parentElement.closest("svg, details:not([open]) > :not(summary)")) continue;
    const range = new Range();
    range.selectNode(node);
    const box = range.getBoundingClientRect();
    if (box.width && isCutOff(box, node.parentElement))
      found.push(isText || node.outerHTML.slice(0, 80));
  }
  if (document.documentElement.scrollWidth > width) found.push("The page scrolls sideways.");
  return found;
};
