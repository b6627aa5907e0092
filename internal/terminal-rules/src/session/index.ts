// The rules of a session's life that the host shares with providers and clients.
export * from "./backlog.ts";
export * from "./default-size.ts";
export * from "./end-program.ts";
export * from "./input.ts";
export * from "./printf-lines.ts";
export * from "./route.ts";
export * from "./targets.ts";
export * from "./timeline-text.ts";
export * from "./toolchain-variables.ts";
export * from "./upload.ts";
