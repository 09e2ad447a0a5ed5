// The practice table. It has the real table's gestures, sound and motion, and no socket.

import "./old-browsers.js"; // first, for the others rely on it
import "./buttons.js";
import "./dialogs.js";
import "./effects.js";
import "./full-screen.js";
import "./keys.js";
import "./music.js";
import "./phone-text.js";
import "./requests.js";
import "./turns.js";
