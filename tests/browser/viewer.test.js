/* Every browser test, in one process, so that they share one Chromium. */
import "./controls.test.js";
import "./picture.test.js";
import "./recorded.test.js";
