import type { Action, Refusal } from "wardlight";
import type { Context, Data } from "./data.js";
import { isBeside, placesOf, switchesOf, tooFar } from "./places.js";

/** Every change to the switches or the fuse comes through here, so the rooms' lights always agree with them. */
export function rewire(
  { state, data, knobs }: Context,
  change: Partial<Pick<Data, "powerOn" | "switchedOn">>,
): Action[] {
  const { switchedOn, powerOn: fuseHolds } = { ...data, ...change };
  const powerOn = fuseHolds && switchedOn.length <= knobs.maxLitRooms;
  return [
    { type: "setData", data: { powerOn, switchedOn } },
    ...(state.map?.rooms ?? []).map(
      ({ id }): Action => ({ type: "setRoomLight", roomId: id, on: powerOn && switchedOn.includes(id) }),
    ),
  ];
}

export function flipSwitch(context: Context, roomId: string, on: boolean): Action[] {
  const others = context.data.switchedOn.filter((id) => id !== roomId);
  return rewire(context, { switchedOn: on ? [...others, roomId] : others });
}

export function setSwitch(
  context: Context,
  { playerId, roomId, on }: { playerId: string; roomId: string; on: boolean },
): Action[] | Refusal {
  return isBeside(context, playerId, switchesOf(context.state.map, roomId)) ? flipSwitch(context, roomId, on) : tooFar;
}

/** It turns every switch off too, or an overload would trip the fuse again at once. */
export function resetFuse(context: Context, { playerId }: { playerId: string }): Action[] | Refusal {
  if (!isBeside(context, playerId, placesOf(context.state.map, "fuseBox"))) return tooFar;
  if (context.data.powerOn) return { code: "powerIsOn", message: "The fuse has not tripped." };
  return rewire(context, { powerOn: true, switchedOn: [] });
}
