import { approvalMethods } from "./approvals.ts";
import { consoleMethods, environment } from "./console.ts";
import { drivingMethods } from "./driving.ts";
import { execMethods } from "./exec.ts";
import { sessionOperation, sessionResult } from "./extensions.ts";
import { storedMethods } from "./stored.ts";
import { clockMethods } from "./waiting.ts";

/** Every method that a host serves, with the schemas of its params and its result. */
export const hostMethods = {
  "terminal.session": { params: sessionOperation, result: sessionResult },
  ...consoleMethods,
  ...drivingMethods,
  ...storedMethods,
  ...execMethods,
  ...approvalMethods,
  ...clockMethods,
};

/** Every notification that a host sends, apart from those of streams, with the schema of its params. */
export const hostNotifications = {
  "environment.changed": { params: environment },
};
