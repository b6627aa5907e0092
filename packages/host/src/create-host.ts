import { assembleHost, type Host, type HostOptions } from "./host.ts";
import { inlineScreens } from "./screen/inline-screens.ts";

/**
 * Makes a host on a provider of your own. It runs anywhere, and keeps histories and allowed words in memory. For local
 * terminals, a state folder and background sessions, use `createNodeHost` from `@pstdio/host-node`.
 */
export function createHost(options: HostOptions): Host {
  return assembleHost(options, { screens: inlineScreens });
}
