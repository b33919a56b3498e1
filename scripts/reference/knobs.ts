import { configSchema, defaultConfig } from "wardlight";
import * as z from "zod";
import { code, table } from "./markdown.js";

type Schema = z.core.JSONSchema.JSONSchema;

interface Knob {
  readonly path: readonly string[];
  readonly schema: Schema;
}

const KIND_FAMILIES = ["monsters", "entities"] as const;

export function knobsPage(): string {
  const groups = Object.entries(z.toJSONSchema(configSchema, { io: "input" }).properties as Record<string, Schema>);
  const sections = groups.map(([name, schema]) => {
    const family = KIND_FAMILIES.find((each) => each === name);
    return `## ${name}\n\n${family ? kindTables(family, schema) : knobTable(name, schema)}`;
  });
  return `# Knobs

A config is any part of these, laid over the defaults: pass it to \`createGame\`, \`setConfig\` or \`parseConfig\`. Objects
merge key by key; lists and \`null\` replace. An unknown key is an error. The \`world\` knobs are fixed for a whole game.
[The rules](rules.md) say how the knobs work together.

A new kind names a parent with \`extends\`, and copies the parent's knobs once, as they stand in the same config.

\`\`\`ts
import { parseConfig } from "wardlight";

const config = parseConfig({
  protection: { crucifix: { charges: 3 } },
  monsters: { hobgoblin: { extends: "goblin", hp: 12, torch: { lightChance: 0.9 } } },
});
console.log(config.monsters.hobgoblin.damage); // 1, the goblin's
\`\`\`

${sections.join("\n\n")}
`;
}

function knobTable(group: string, groupSchema: Schema): string {
  const rows = knobsIn(groupSchema, []).map(({ path, schema }) => [
    code(path.join(".")),
    showValue(valueAt(defaultConfig, [group, ...path])),
    allowed(schema),
    schema.description ?? "",
  ]);
  return table(["knob", "default", "allowed", "meaning"], rows);
}

function kindTables(family: (typeof KIND_FAMILIES)[number], familySchema: Schema): string {
  const kinds = Object.keys(defaultConfig[family]);
  const knobs = knobsIn(familySchema.additionalProperties as Schema, []);
  const meanings = knobs.map(({ path, schema }) => [code(path.join(".")), allowed(schema), schema.description ?? ""]);
  const defaults = knobs
    .filter(({ path, schema }) => path[0] !== "extends" && propertiesOf(schema) === undefined)
    .map(({ path }) => [
      code(path.join(".")),
      ...kinds.map((kind) => showValue(valueAt(defaultConfig[family][kind], path))),
    ]);
  return [
    `Each stands under ${code(`${family}.<kind>`)}.`,
    table(["knob", "allowed", "meaning"], meanings),
    table(["default", ...kinds], defaults),
  ].join("\n\n");
}

/** Every schema with a description: the single values, and the groups that may be `null` as a whole. */
function knobsIn(schema: Schema, path: readonly string[]): Knob[] {
  const children = Object.entries(propertiesOf(schema) ?? {}).flatMap(([key, child]) => knobsIn(child, [...path, key]));
  if (children.length === 0 && schema.description === undefined)
    throw new Error(`${path.join(".")} has no description.`);
  return schema.description === undefined ? children : [{ path, schema }, ...children];
}

function propertiesOf(schema: Schema): Record<string, Schema> | undefined {
  return (schema.anyOf?.[0] ?? schema).properties as Record<string, Schema> | undefined;
}

function allowed(schema: Schema): string {
  if (schema.anyOf) return schema.anyOf.map(allowed).join(", or ");
  if (schema.enum) return schema.enum.map(showValue).join(", ");
  const span = `${schema.minimum?.toLocaleString("en")} to ${schema.maximum?.toLocaleString("en")}`;
  const words: Record<string, string> = {
    integer: `whole, ${span}`,
    number: span,
    boolean: "true or false",
    string: "a name",
    array: schema.prefixItems ? "three of 0 to 255" : "a list of names",
    object: "the knobs below",
    null: code("null"),
  };
  return words[String(schema.type)];
}

function valueAt(root: unknown, path: readonly string[]): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | null)?.[key], root);
}

function showValue(value: unknown): string {
  if (value === undefined) return "";
  return typeof value === "number" ? String(Number(value.toPrecision(6))) : code(JSON.stringify(value));
}
