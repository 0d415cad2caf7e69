// The phones that ask to be taken for earlier guests, on the remote.

import { api } from "../lib/api.js";
import { visitsOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { button, card } from "../ui/controls.js";
import { person } from "../ui/face.js";
import { Settling } from "../ui/settle.js";
import { toastError } from "../ui/shell.js";

const settling = new Settling();

/** @param {Wire.PendingClaim[]} claims */
export function claimsCard(claims) {
  const off = settling.isNew(claims.map(({ claim }) => claim).join());
  /** @param {Wire.PendingClaim} one */
  function row(one) {
    /** @param {"POST" | "DELETE"} method */
    const answer = (method) => () => api(method, `../screens/claims/${one.claim}`, undefined, hostToken()).catch(toastError);
    const about = [visitsOf(one), one.is_connected && t("claims.connected")].filter(Boolean).join(" · ");
    return h(
      "li",
      { key: one.claim },
      h(
        ".claim",
        null,
        h("b.code", null, one.number),
        h("span.grow", null, person(one), h("small", null, about)),
        h(
          ".row",
          null,
          button(t("claims.confirm"), answer("POST"), { kind: "primary", once: true, off }),
          button(t("claims.decline"), answer("DELETE"), { kind: "quiet", once: true, off }),
        ),
      ),
    );
  }
  return card(
    t("claims.title"),
    { key: "claims", "data-urgent": true },
    h("small", null, t("claims.how")),
    h("ul.list", null, claims.map(row)),
  );
}
