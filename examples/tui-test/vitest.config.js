// The limits allow for a busy machine. A poll's is the shorter, so that a failure names the assertion.
export default { test: { include: ["*.spec.js"], testTimeout: 10_000, expect: { poll: { timeout: 6000 } } } };
