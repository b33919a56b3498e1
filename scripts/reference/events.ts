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

Every reducer returns the events of its step, in the order in which they happened. Each has a \`type\`, an \`atMs\` on the
game's clock, and the fields below. Later versions may add events and fields, so ignore those that you do not know.

An item's event names its holder by \`playerId\` or \`monsterId\`, and has neither when the item lies on the ground. Fuel and
sanity fall steadily and have no event: read them from the state. [Multiplayer](multiplayer.md) says which events reach
which player.

${table(["event", "fields", "meaning"], rows)}
`;
}
