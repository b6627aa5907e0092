const expect = { poll: { timeout: 30_000, interval: 20 } };

export default { test: { include: ["*.sandboxed.mjs"], fileParallelism: false, testTimeout: 900_000, expect } };
