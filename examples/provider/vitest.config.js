// Without a file of its own, vitest would use the repository's, which is for the whole suite.
export default {};
