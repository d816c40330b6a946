import { vi } from "vitest";

// The provider counts the time that it has waited, so a wait can end at once and still run out.
vi.mock("../../src/runtime/base/deadline.js", async (original) => ({
  ...(await original<object>()),
  sleep: () => Promise.resolve(),
}));
