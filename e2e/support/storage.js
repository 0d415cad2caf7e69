import { VARIANTS } from "../../web/assets/lib/variants.js";

/** What somebody's browser has kept. Unless they are new, they have had every lesson. */
export const storageOf = ({ name, isNew }) => ({
  ...(name && { "tttd.name": name }),
  ...(!isNew && { "tttd.learnt": Object.keys(VARIANTS).join(" ") }),
});
