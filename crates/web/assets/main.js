/** Everything here improves on pages that already work as plain links and forms. */

import "./oldest.js";
import "./typing.js";
import "./board.js";
import "./clock.js";
import "./controls.js";
import "./forms.js";
import "./live.js";
import "./meters.js";
import "./odds.js";
import "./pages.js";
import "./playback.js";
import "./progress.js";
import "./sheet.js";
import "./spot.js";
import "./swap.js";
