// Who plays a challenge on this device, unless somebody says otherwise.

import { knownClub } from "../club/known.js";
import { recall } from "../lib/storage.js";

/** Null leaves it to the history, which knows whose device it is. */
export const yourName = () => knownClub()?.you || recall("name") || null;
