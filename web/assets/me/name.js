// Choosing one's own name and face.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { ask } from "../ui/ask.js";
import { chips } from "../ui/controls.js";
import { ANIMALS, COLOURS, face, faceNumber, partsOf } from "../ui/face.js";
import { andRedraw } from "../ui/shell.js";
import { rename, self } from "./self.js";

/**
 * Opens the dialog for a name and a face. It starts on the player's present face, so offer it only
 * once {@link self} has a frame.
 * @param {(name: string) => Promise<unknown>} [saveName] is given by a room, which has its own
 *   rules for names
 */
export function askForNameAndFace(saveName = rename) {
  const before = self()?.face ?? 1;
  const chosen = partsOf(before);
  const choose = andRedraw((/** @type {Partial<typeof chosen>} */ change) => Object.assign(chosen, change));
  const animals = /** @type {(keyof typeof ANIMALS)[]} */ (Object.keys(ANIMALS));
  const colours = t("face.colours").split(" ");
  const body = () => [
    chips("animal", t("face.animal"), animals, {
      chosen: animals[chosen.animal] ?? "cat",
      label: (name) => [face({ face: faceNumber(animals.indexOf(name), chosen.colour) }), h("i.unseen", null, t(`face.${name}`))],
      onChoose: (name) => choose({ animal: animals.indexOf(name) }),
    }),
    chips("colour", t("face.colour"), COLOURS, {
      chosen: COLOURS[chosen.colour] ?? "",
      label: (colour) => [h("i.swatch", { "--colour": colour }), h("i.unseen", null, colours[COLOURS.indexOf(colour)])],
      onChoose: (colour) => choose({ colour: COLOURS.indexOf(colour) }),
    }),
    self()?.named_by_host && h("p.muted", null, t("error.named_by_host")),
  ];
  const text = self()?.named_by_host ? undefined : me.name;
  ask({ title: t("name.yours"), confirm: t("app.save"), text, body: () => h(".faces.stack", null, body()) }, async (name) => {
    const wanted = faceNumber(chosen.animal, chosen.colour);
    if (text !== undefined) await saveName(name);
    if (wanted !== before) await api("PATCH", "me", { face: wanted });
  });
}
