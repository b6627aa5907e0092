// A poll gets less than the test's 5 s, so that a failure names the assertion and not the timeout.
export default { test: { include: ["*.spec.js"], expect: { poll: { timeout: 3000 } } } };
