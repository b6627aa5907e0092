// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's expansions
import type { Channel, OpenRequest, Output, Provider } from "@pstdio/contract";
import { unlessAborted } from "@pstdio/rpc/internal/async";
import { planLaunch, withinLimit } from "../remote/launch.ts";
import { podChannel } from "./channel.ts";
import { openExec, runScript } from "./exec-stream.ts";
import { type KubernetesProviderOptions, Pod } from "./pod.ts";
import { NOTE_BIRTH, Signals } from "./signals.ts";

/** Images seldom set `SHELL`. */
const USER_SHELL = '"${SHELL:-$(command -v bash || echo /bin/sh)}"';

/** Runs shells and programs in a pod that is already running, each over a connection of its own to the API server. */
export function kubernetesProvider(options: KubernetesProviderOptions): Provider & { readonly id: string } {
  const pod = new Pod(options);
  const signalsByContainer = new Map<string | undefined, Signals>();

  async function open(request: OpenRequest, output: Output, signal: AbortSignal): Promise<Channel> {
    // The shell is not a login shell, because /etc/profile would replace the PATH that the image has set.
    const launch = planLaunch(request, { prelude: preludeFor(request) });
    const script = withinLimit(launch.script, "in a pod");
    const { container, podUid } = await unlessAborted(pod.runningContainer(), signal);
    const signals = signalsByContainer.get(container) ?? new Signals(pod, container);
    signalsByContainer.set(container, signals);

    // From here an abort is not heeded: the program may have started, and only its channel can end it.
    const hasTerminal = request.pty !== false;
    const stream = await openExec(pod, { container, script, hasTerminal });
    try {
      if (hasTerminal) void stream.resize(request.cols, request.rows);
      const process = await pod.within("start the program", launch.started(stream.output));
      return podChannel({ pod, podUid, stream, launch, process, signals, output });
    } catch (error) {
      const end = stream.isOver && (await stream.ended);
      stream.close();
      throw end && "failure" in end ? pod.cannotRunShell(end.failure) : error;
    }
  }

  return {
    id: ["kubernetes:/", pod.server.replace(/^\w+:\/\//, ""), pod.namespace, pod.name, options.container]
      .filter(Boolean)
      .join("/"),
    capabilities: ["terminal", "programs"],
    userShell: async ({ env }) =>
      env?.SHELL ?? runScript(pod, (await pod.runningContainer()).container, `printf %s ${USER_SHELL}`),
    open,
  };
}

function preludeFor({ command, cols, rows, pty }: OpenRequest): string[] {
  // The size that Kubernetes is sent may arrive after the program has asked for it.
  const terminal = ["export TERM=xterm-256color COLORTERM=truecolor", `stty rows ${rows} cols ${cols} 2>/dev/null`];
  return [NOTE_BIRTH, ...(pty === false ? [] : terminal), ...(command?.length ? [] : [`export SHELL=${USER_SHELL}`])];
}
