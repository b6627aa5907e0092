export type { Check, Checks } from "./check.ts";
export { hostChecks } from "./host/checks.ts";
export type { HostAbility, HostRig, RigGuest, RigHost } from "./host/rig.ts";
export { providerChecks } from "./provider/checks.ts";
export type { FarEnd, ProviderAbility, ProviderRig } from "./provider/rig.ts";
