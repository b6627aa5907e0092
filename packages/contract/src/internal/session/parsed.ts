import type { z } from "zod/mini";

/** What a schema gives for a value that fits it. Other packages have no zod of their own to ask. */
export type Parsed<Schema> = z.output<Schema>;
