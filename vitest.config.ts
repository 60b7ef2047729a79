import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    maxWorkers: 2,
    // These only end a hang. No test asserts a time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
