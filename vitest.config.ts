import { defineConfig } from "vitest/config";

// The time-outs only end a hang. No test asserts a time.
const patience = (seconds: number) => ({ testTimeout: seconds * 1000, hookTimeout: seconds * 1000 });

export default defineConfig({
  test: {
    maxWorkers: 2,
    globalSetup: "tests/setup.ts",
    projects: [
      { test: { name: "main", include: ["tests/**/*.test.ts"], exclude: ["tests/wide/**"], ...patience(180) } },
      { test: { name: "wide", include: ["tests/wide/**/*.test.ts"], ...patience(900) } },
    ],
  },
});
