export default {
  // For `await using` on Node 20.
  oxc: { target: "node20" },
  test: {
    include: ["*.clustered.ts"],
    fileParallelism: false,
    testTimeout: 300_000,
    expect: { poll: { timeout: 60_000, interval: 50 } },
    reporters: "verbose",
  },
};
