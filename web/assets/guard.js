// Shows why a page cannot start: the browser is too old, or the style sheet, a script or the
// language failed to load. This is a classic script in old syntax, so that an old browser can run
// it. It stands last in the page and is not deferred, so it runs once the style sheet has loaded or
// failed, and before start.js.

const isRecent = "HTMLDialogElement" in window && "at" in Array.prototype;

function hasStyles() {
  try {
    return /** @type {CSSStyleSheet} */ (document.styleSheets[0]).cssRules.length > 0;
  } catch (_error) {
    return false; // a style sheet that failed is missing, or its rules cannot be read
  }
}

function explainBlankPage() {
  const message = document.getElementById(isRecent ? "not-loaded" : "too-old");
  if (!message) return; // the page has started
  message.removeAttribute("hidden");
  message.setAttribute("role", "main");
}

function loadAgain() {
  location.reload();
}

/** @param {Event} event */
function noteError(event) {
  if (event.target === window || event.target instanceof HTMLScriptElement) explainBlankPage();
}

if (!isRecent || !hasStyles()) explainBlankPage();
addEventListener("error", noteError, true);
addEventListener("start-failed", explainBlankPage);
/** @type {HTMLElement} */ (document.getElementById("retry")).onclick = loadAgain;
