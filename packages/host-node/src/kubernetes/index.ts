export type { KubernetesProviderOptions } from "./pod.ts";
export { kubernetesProvider } from "./provider.ts";
