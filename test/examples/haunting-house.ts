import { parseMap } from "wardlight";

const legend = {
  s: { marker: "switch" },
  f: { marker: "fuseBox" },
  v: { marker: "van" },
  D: { marker: "frontDoor", terrain: "closedDoor" },
};

/** A map with the haunting's fixtures. */
export const house = (drawing, rooms) => parseMap(drawing, { legend, rooms });
