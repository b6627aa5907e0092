import type { z } from "zod/mini";
import type { adapterMethods } from "./schemas/adapter.ts";

export type AdapterMethod = keyof typeof adapterMethods;
export type AdapterParams<Method extends AdapterMethod> = z.output<(typeof adapterMethods)[Method]["params"]>;
export type AdapterResult<Method extends AdapterMethod> = z.output<(typeof adapterMethods)[Method]["result"]>;
