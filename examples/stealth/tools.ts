import type { RulesetAnswer } from "wardlight";
import type { Context, QueryContext, Tool } from "./schema.js";

export function has({ data }: QueryContext, tool: Tool): boolean {
  return data.tools?.includes(tool) ?? false;
}

export function drinkTonic(context: Context): RulesetAnswer {
  const { state, knobs } = context;
  const drinkers = has(context, "tonic") ? state.players.filter(({ alive }) => alive) : [];
  return drinkers.map(({ id, hp }) => ({ type: "updatePlayer", playerId: id, hp: hp + knobs.tonicHp }));
}
