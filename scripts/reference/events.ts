import ts from "typescript";
import { code, table } from "./markdown.js";

const SOURCE = "src/model/events.ts";

export function eventsPage(): string {
  const program = ts.createProgram([SOURCE], { strict: true, module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const declaration = program
    .getSourceFile(SOURCE)
    ?.statements.find((statement) => ts.isInterfaceDeclaration(statement) && statement.name.text === "EventFields");
  if (declaration === undefined) throw new Error(`${SOURCE} no longer declares EventFields.`);

  const rows = checker
    .getTypeAtLocation(declaration)
    .getProperties()
    .map((event) => {
      const fields = checker.getTypeOfSymbol(event).getProperties();
      const names = fields.map(({ name, flags }) => code(flags & ts.SymbolFlags.Optional ? `${name}?` : name));
      return [code(event.name), names.join(", "), ts.displayPartsToString(event.getDocumentationComment(checker))];
    });
  return `# Events

Every reducer returns a list of the events that it caused, in order. Each event has a \`type\`, a time \`atMs\` on the game's
clock, and the fields below. Later releases may add events and fields, so ignore those that you do not know.

\`\`\`ts
import { createGame, damagePlayer, parseMap } from "wardlight";

const { events } = damagePlayer(createGame({ seed: 1, map: parseMap("@") }), { amount: 3, by: "trap" });
for (const event of events) {
  if (event.type === "playerDamaged") console.log(event.hp, event.by); // 17 trap
}
\`\`\`

In an event of harm or death, \`by\` is the attacker's id or the cause that you named. An item's event names the holder with
\`playerId\` or \`monsterId\`, and has neither if the item lies on the ground. Fuel and sanity have no events, so read them
from the state. [Multiplayer](multiplayer.md#events) says which events reach which player.

${table(["event", "fields", "meaning"], rows)}
`;
}
