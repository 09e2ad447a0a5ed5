// The question before a removal goes once it is answered, or once its seat has changed.

import { findAll, onSwap } from "./page.js";

for (const dialog of findAll("dialog.removal")) onSwap(dialog.firstElementChild.id, () => dialog.close());
