export type { Check, Checks } from "./check.ts";
export { providerChecks } from "./provider/checks.ts";
export type { FarEnd, ProviderAbility, ProviderRig } from "./provider/rig.ts";
