import { expect, it, onTestFinished, vi } from "vitest";
import { firstSignal } from "../../src/cli/interruption.js";

it("a signal that npx passes on again is one signal, and a later one is left to end the process", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const others = process.listenerCount("SIGHUP");
  const heard = firstSignal();
  process.emit("SIGHUP", "SIGHUP");
  expect(await heard).toBe("SIGHUP");
  vi.advanceTimersByTime(500);
  expect(process.listenerCount("SIGHUP")).toBe(others + 1);
  vi.advanceTimersByTime(500);
  expect(process.listenerCount("SIGHUP")).toBe(others);
});
