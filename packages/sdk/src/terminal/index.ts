export type {
  ApprovalAnswer,
  CommandMark,
  DegenerateInfo,
  ExecResult,
  Modes,
  ProgramStatus,
  Prompt,
  Screen,
  SessionInfo,
  SessionState,
  Span,
} from "@pstdio/contract";
export type { ApprovalsApi, ListedApproval } from "./approvals.ts";
export {
  createTerminalClient,
  type ShellOptions,
  type SpawnOptions,
  type TerminalApi,
  type TerminalClient,
} from "./client.ts";
export type { CodingAgent, CodingAgentOptions } from "./coding-agent.ts";
export type { WaitCondition } from "./conditions.ts";
export type { ExecOptions } from "./exec.ts";
export type { TerminalHandle } from "./handle.ts";
export type { InputOptions } from "./input.ts";
export type { ClickOptions } from "./mouse.ts";
export type { Gap } from "./output.ts";
export type { AttachedSession } from "./stored.ts";
export { type SvgOptions, screenToSvg } from "./svg.ts";
export type { ReadOptions, ReadResult } from "./transcript.ts";
export type { SessionView, SessionViewer } from "./view.ts";
export type { RunOptions, RunResult, SubmitOptions, TurnResult, WaitOptions } from "./waiting.ts";
