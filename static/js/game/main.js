/** A game page's second script: it adds everything else to the board that start.js has begun. */

import { showGame } from "./page.js";
import { play } from "./start.js";

showGame(play);
