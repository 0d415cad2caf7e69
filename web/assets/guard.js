// Shows why a page cannot start: the browser is too old, or a script or the language failed to
// load. This is a classic script in old syntax, so that an old browser can run it.

const isRecent = "HTMLDialogElement" in window && "at" in Array.prototype;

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

if (!isRecent) explainBlankPage();
addEventListener("error", noteError, true);
addEventListener("start-failed", explainBlankPage);
/** @type {HTMLElement} */ (document.getElementById("retry")).onclick = loadAgain;
