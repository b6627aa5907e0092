// A file of our own for `import()` to name. In CommonJS the build turns that into a `require`, which Jest can run.
export { inlineScreens } from "@pstdio/host/internal/screens";
