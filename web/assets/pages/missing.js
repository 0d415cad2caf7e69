import { t } from "../lib/i18n.js";
import { followSelf } from "../me/self.js";
import { deadEnd, show } from "../ui/shell.js";

followSelf();
show(() => deadEnd(t("app.missing"), t("app.missingDetail")));
