// What a person can see of a page.

import assert from "node:assert/strict";

import { eventually } from "./common.js";

/** Runs in the page. Gives the words of an element that are clipped, scrolled away or covered. */
function unseenWords(element) {
  const page = element.ownerDocument;
  const texts = page.createTreeWalker(element, page.defaultView.NodeFilter.SHOW_TEXT);
  const unseen = [];
  while (texts.nextNode()) {
    const text = texts.currentNode;
    for (const { 0: word, index } of text.parentElement.checkVisibility() ? text.data.matchAll(/\S+/g) : []) {
      const range = page.createRange();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const isOnTop = (x, y) => element.contains(page.elementFromPoint(x, y));
      const isSeen = ({ left, top, right, bottom }) => isOnTop(left + 1, top + 3) && isOnTop(right - 1, bottom - 3);
      if (![...range.getClientRects()].every(isSeen)) unseen.push(word);
    }
  }
  return element.checkVisibility() && element.textContent.trim() ? unseen.join(" ") : "(all of it)";
}

/** Waits until every word of it is on the screen. It scrolls nothing. */
export function assertReadable(locator) {
  return eventually(async () => assert.equal(await locator.evaluate(unseenWords), "", `${locator} is cut off`));
}

/** As after a turn of the wheel, which cannot move sideways. */
export async function assertReadableOnceScrolledTo(locator) {
  await locator.evaluate((element) => {
    element.scrollIntoView({ block: "center" });
    for (let around = element; around; around = around.parentElement) around.scrollLeft = 0;
  });
  await assertReadable(locator);
}

/** A colour of its style, as red, green and blue. */
export function colourOf(locator, property) {
  return locator.evaluate((element, property) => {
    const page = element.ownerDocument;
    const probe = page.createElement("canvas").getContext("2d");
    probe.fillStyle = page.defaultView.getComputedStyle(element)[property];
    probe.fillRect(0, 0, 1, 1);
    return [...probe.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  }, property);
}

/** How much of its view's height the core's cells take, from the first painted row to the last. */
export function shareOfCore(view) {
  return view.locator(".core").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const isPainted = (value, index) => index % 4 === 3 && value > 0;
    const rows = (data.findLastIndex(isPainted) - data.findIndex(isPainted)) / 4 / canvas.width;
    return ((rows / canvas.height) * canvas.clientHeight) / canvas.closest(".corelab-run").clientHeight;
  });
}
