// The question before a removal, and the list of programs, go once a seat has changed.

import { find, findAll, onSwap } from "./page.js";

for (const dialog of findAll("dialog.removal")) {
  onSwap(dialog.firstElementChild.id, () => [dialog, find("#program-dialog")].forEach((each) => each.close()));
}
