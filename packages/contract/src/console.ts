import type { z } from "zod/mini";
import type { environment } from "./schemas/console.ts";

/** Where the host has pointed a guest: its `binding` to a device, if any, and that device's `capabilities`. */
export type Environment = z.output<typeof environment>;
