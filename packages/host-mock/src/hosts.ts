import { APP_HISTORY_BYTES, HISTORY_BYTES } from "@pstdio/contract";
import type { Host, HostOptions } from "@pstdio/host";
import { assembleHost, type Clock, type HostSeams, memoryAllowed, memoryStore } from "@pstdio/host/internal";

/** A host that can be restarted. As on a real machine, its store, its allowed words and its keeper outlast it. */
export function restartableHost(options: HostOptions, clock: Clock | undefined): Host & { restart(): Promise<void> } {
  const store = memoryStore({ historyBytes: HISTORY_BYTES, appHistoryBytes: APP_HISTORY_BYTES, ...options.limits });
  const shared: HostSeams = { clock, allowed: memoryAllowed(), createStore: () => store };
  const keeper = assembleHost(options, { ...shared, trustsEveryCommand: true });
  const start = (): Host =>
    assembleHost(options, {
      ...shared,
      keeper: {
        serves: (provider) => provider === options.provider,
        complete: (params) => params,
        detain: async () => {},
        connect: async (grant) => keeper.connect(grant).peer,
      },
    });

  let host = start();
  const dispose = async (): Promise<void> => void (await Promise.all([host.dispose(), keeper.dispose()]));
  return {
    accept: (transport, grant) => host.accept(transport, grant),
    connect: (grant) => host.connect(grant),
    invoke: (run) => host.invoke(run),
    activity: () => host.activity(),
    allowed: host.allowed,
    logger: host.logger,
    async restart() {
      await host.dispose();
      host = start();
    },
    dispose,
    [Symbol.asyncDispose]: dispose,
  };
}
