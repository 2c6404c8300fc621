// Runs before the playground, and says why if that cannot start. It is built as ES5, which any browser can read.
/* eslint-disable no-var -- ES5 has no other kind of variable. */

var NEEDS =
  "It needs Chrome or Edge 123, Firefox 124 or Safari 17.5, or a later version, with WebAssembly switched on. " +
  "On an iPhone or iPad, that means iOS 17.5. Update this browser, or open the page in another.";
var root = document.documentElement;

function refuse(reason: string): void {
  if (root.hasAttribute("data-refused")) return;
  root.setAttribute("data-refused", "");
  var show = (): void => {
    var message = document.createElement("p");
    message.id = "refusal";
    message.setAttribute("role", "alert");
    message.textContent = reason;
    // An old browser cannot lay the rest out either.
    document.body.textContent = "";
    document.body.appendChild(message);
  };
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", show);
  else show();
}

if (!("WebAssembly" in window)) {
  refuse("The playground cannot run here, since WebAssembly is missing or switched off, as in Lockdown Mode. " + NEEDS);
} else if (
  // The newest features that the playground uses.
  !("checkVisibility" in root && "any" in AbortSignal && CSS.supports("color", "light-dark(red, red)"))
) {
  refuse("This browser is too old for the playground. " + NEEDS);
}

// A file's failure to load does not bubble.
addEventListener(
  "error",
  (event) => {
    if (event.target instanceof Element && event.target.hasAttribute("data-needed")) {
      refuse("Part of the playground did not arrive. Check your connection, and load the page again.");
    }
  },
  true,
);

addEventListener("load", () => {
  if (!root.hasAttribute("data-started")) refuse("This browser cannot read the playground's code. " + NEEDS);
});

export {};
