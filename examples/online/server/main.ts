import { newGame } from "./new-game.js";
import { buildPage } from "./page.js";
import { serve } from "./serve.js";

const { url } = await serve({ port: Number(process.env.PORT ?? 2567), page: await buildPage(), newGame });
console.log(`The abbey is open at ${url}. Each tab is a player.`);
