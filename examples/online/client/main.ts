import Phaser from "phaser";
import { playSound } from "./audio.js";
import { Connection, type Ticket } from "./connection.js";
import { AbbeyScene } from "./draw/scene.js";
import { showEnding, showNews, showStatus } from "./hud.js";

const stored: Ticket | null = JSON.parse(sessionStorage.getItem("ticket") ?? "null");
let connection: Connection | undefined;

document.querySelector("#again")?.addEventListener("click", async () => {
  await connection?.leave();
  location.reload();
});

try {
  connection = await Connection.open(location.origin, stored ?? undefined);
  play(connection);
} catch (error) {
  showEnding("The gate is shut", "The server does not answer.");
  throw error;
}

function play(connection: Connection): void {
  const scene = new AbbeyScene(connection);
  new Phaser.Game({
    scene,
    parent: "stage",
    scale: { mode: Phaser.Scale.RESIZE },
    banner: false,
    audio: { noAudio: true },
  });

  connection.listeners.add(showNews).add(({ sounds }) => sounds.forEach(playSound));
  setInterval(() => showStatus(connection), 100);
  addEventListener("pagehide", () => sessionStorage.setItem("ticket", JSON.stringify(connection.ticket)));
}
