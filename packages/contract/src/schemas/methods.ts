import * as z from "zod/mini";
import { MAX_WAIT_MS } from "../limits.ts";
import { approvalMethods } from "./approvals.ts";
import { consoleMethods, environment } from "./console.ts";
import { methodsFor, nothing } from "./declaration.ts";
import { sessionOperation, sessionResult } from "./extensions.ts";
import { flag, object } from "./fields.ts";
import { programMethods } from "./programs.ts";
import { sessionMethods, storedMethods } from "./sessions.ts";
import { isCancel } from "./uploads.ts";

const forAnyGuest = methodsFor();

/** Every method that a host serves, each as a `MethodDeclaration`. */
export const hostMethods = {
  "terminal.session": methodsFor("terminal.session")("manages", {
    params: sessionOperation,
    result: sessionResult,
    neverBusy: (params) =>
      Object(params).operation === "kill" || (Object(params).operation === "upload" && isCancel(params)),
  }),
  ...consoleMethods,
  ...programMethods,
  ...sessionMethods,
  ...storedMethods,
  ...approvalMethods,
  "clock.describe": forAnyGuest("reads", { params: object({}), result: object({ isManual: flag }) }),
  "clock.wait": forAnyGuest("reads", {
    params: object({ ms: z.number().check(z.minimum(0), z.maximum(MAX_WAIT_MS)) }),
    result: nothing,
  }),
};

/** Every notification that a host sends, apart from those of streams, with the schema of its params. */
export const hostNotifications = {
  "environment.changed": { params: environment },
};
