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

A knob is one value of a game's config. Pass only the knobs that you want to change to \`createGame\`, \`setConfig\` or
\`parseConfig\`. [Rules](rules.md) explains how the knobs work together.

\`\`\`ts
import { parseConfig } from "wardlight";

const config = parseConfig({
  protection: { crucifix: { charges: 3 } },
  monsters: { hobgoblin: { extends: "goblin", hp: 12, torch: { lightChance: 0.9 } } },
});
console.log(config.monsters.hobgoblin.damage); // 1, the goblin's
\`\`\`

Objects merge with the defaults key by key, while lists and \`null\` replace them. An unknown key is an error. The
\`world\` knobs cannot change during a game.

To add a kind of monster or entity, name a parent with \`extends\`. The new kind copies the parent's knobs from the same
config, and a later \`setConfig\` of the parent does not change it.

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

/** A default that all kinds share stands beside its knob. A second table has those that differ. */
function kindTables(family: (typeof KIND_FAMILIES)[number], familySchema: Schema): string {
  const kinds = Object.keys(defaultConfig[family]);
  const meanings: string[][] = [];
  const differing: string[][] = [];
  for (const { path, schema } of knobsIn(familySchema.additionalProperties as Schema, [])) {
    const name = code(path.join("."));
    const isGroup = propertiesOf(schema) !== undefined;
    const defaults = kinds.map((kind) => {
      const value = valueAt(defaultConfig[family][kind], path);
      return isGroup && value !== null ? "" : showValue(value);
    });
    const isShared = new Set(defaults).size === 1;
    meanings.push([name, isShared ? defaults[0] : "by kind", allowed(schema), schema.description ?? ""]);
    if (!isShared) differing.push([name, ...defaults]);
  }
  return [
    `Each kind has these knobs under ${code(`${family}.<kind>`)}.`,
    table(["knob", "default", "allowed", "meaning"], meanings),
    table(["default", ...kinds], differing),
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
