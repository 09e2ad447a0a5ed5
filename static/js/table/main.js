// The server renders the table. These modules add gestures, clocks, sound and motion.

import "./old-browsers.js"; // first, for the others rely on it
import "./blocked.js";
import "./buttons.js";
import "./clocks.js";
import "./dialogs.js";
import "./effects.js";
import "./echo.js"; // after the effects, which look at what it has shown
import "./forced.js";
import "./full-screen.js";
import "./invitation.js";
import "./keys.js";
import "./music.js";
import "./phone-text.js";
import "./shuffle.js";
import "./socket.js";
import "./sorting.js";
import "./talk.js";
import "./turns.js";
import "../pictures.js";

// Each of these acts only at its own kind of table.
import "./event.js";
import "./queue.js";
import "./removal.js";
