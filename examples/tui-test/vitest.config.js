// The limit allows for a busy machine.
export default { test: { include: ["*.spec.js"], testTimeout: 10_000 } };
