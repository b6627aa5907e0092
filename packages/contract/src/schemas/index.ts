export { sessionRequest } from "./extensions.ts";
export { hostMethods } from "./methods.ts";
export { parse } from "./parse.ts";
