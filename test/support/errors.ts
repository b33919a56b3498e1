import { expect } from "vitest";
import { errorOf } from "./scene.js";

/** Checks that `call` throws a WardlightError with this code, and with a message that matches. */
export function expectError(call, code, message) {
  const error = errorOf(call);
  expect(error.message).toMatch(message);
  expect(error.code).toBe(code);
}
