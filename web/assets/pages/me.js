import { t } from "../lib/i18n.js";
import { deadEnd, show } from "../ui/shell.js";

show(() => deadEnd(t("app.missing"), t("app.missingDetail")));
