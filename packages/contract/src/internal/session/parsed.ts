import type { z } from "zod/mini";

/** The type of a value that a schema has parsed. It is here because the other packages do not depend on zod. */
export type Parsed<Schema> = z.output<Schema>;
