import { darkFloor } from "./dark-floor.js";
import { haunting } from "./haunting.js";
import { heist } from "./heist.js";
import type { Scene } from "./scene.js";

export const scenes: readonly Scene[] = [darkFloor, haunting, heist];
