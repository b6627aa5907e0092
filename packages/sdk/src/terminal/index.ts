export type {
  Actor,
  ApprovalAnswer,
  CommandMark,
  DegenerateInfo,
  ExecRecord,
  ExecResult,
  Explanation,
  Modes,
  ProgramProfile,
  ProgramStatus,
  Prompt,
  SavedCommands,
  Screen,
  SessionInfo,
  SessionState,
  Span,
  TimelineEntry,
  TimelinePage,
  UploadFile,
  UploadOptions,
} from "@pstdio/contract";
export type { ApprovalsApi, ListedApproval } from "./approvals.ts";
export { createTerminalClient, type TerminalClient } from "./client.ts";
export type { CodingAgent, CodingAgentOptions } from "./coding-agent.ts";
export type { WaitCondition } from "./conditions.ts";
export type { ShellOptions, SpawnOptions } from "./spawn-options.ts";
export { type SvgOptions, screenToSvg } from "./svg.ts";
export type { AttachedSession, ExecChunk, ExecOptions, TerminalApi } from "./terminal-api.ts";
export type {
  ClickOptions,
  Gap,
  InputOptions,
  KillOptions,
  OlderLines,
  ReadOptions,
  ReadResult,
  RunOptions,
  RunResult,
  SessionView,
  SessionViewer,
  SubmitOptions,
  TerminalHandle,
  TurnResult,
  WaitOptions,
} from "./terminal-handle.ts";
