// The compiler runs this check, as part of `typecheck`: each public type must have exactly the fields of its schema.
import type { z } from "zod/mini";
import type * as contract from "../src/index.ts";
import type { sessionRequest } from "../src/schemas/extensions.ts";

/** Spells out the optional fields too, since two types that differ in one of those are still assignable. */
type Spelled<Type> = Type extends object ? { [Key in keyof Type]-?: Spelled<Type[Key]> } : Type;
type Equal<One, Other> = [One, Other] extends [Other, One] ? true : false;
type Same<One, Other> = Equal<[One, Spelled<One>], [Other, Spelled<Other>]>;
type Holds<Check extends true> = Check;
type Result<Method extends contract.HostMethod> = NonNullable<contract.ResultOf<Method>>;

export type Checks = [
  Holds<Same<contract.Screen, Result<"terminal.screen">>>,
  Holds<Same<contract.Prompt, Result<"terminal.prompt">>>,
  Holds<Same<contract.Explanation, Result<"terminal.explain">>>,
  Holds<Same<contract.ProgramProfile, NonNullable<contract.ParamsOf<"terminal.spawn">["profile"]>>>,
  Holds<Same<contract.Modes, Result<"terminal.modes">>>,
  Holds<Same<contract.SessionState, Result<"terminal.state">>>,
  Holds<Same<contract.SessionInfo, Result<"terminal.list">["sessions"][number]>>,
  Holds<Same<contract.DegenerateInfo, Result<"terminal.lastEpisode">>>,
  Holds<Same<contract.ExecResult, Result<"terminal.exec">>>,
  Holds<Same<contract.Environment, Result<"environment.get">>>,
  Holds<Same<contract.TerminalSessionRequest, z.input<typeof sessionRequest>>>,
];
