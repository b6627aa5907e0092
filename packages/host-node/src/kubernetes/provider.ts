// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's expansions
import type { Channel, OpenRequest, Output, Provider } from "@pstdio/contract";
import { farKeeperOption, parse } from "@pstdio/contract/schemas";
import { unlessAborted } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { planLaunch } from "../remote/launch.ts";
import { podChannel } from "./channel.ts";
import { openExec, runScript } from "./exec-stream.ts";
import { type KubernetesProviderOptions, Pod } from "./pod.ts";
import { Signals } from "./signals.ts";

/** Images seldom set `SHELL`, so this falls back on Bash, and then on `sh`. */
const USER_SHELL = '"${SHELL:-$(command -v bash || echo /bin/sh)}"';

/**
 * Runs shells and programs in a pod that is already running, each over its own connection to the API server. It needs
 * the `@kubernetes/client-node` package, and `/bin/sh` in the pod. The user's shell is `$SHELL`, or else Bash if the
 * pod has it.
 *
 * The command, its folder and its variables travel in the stream, so the API server's audit log does not show them. A
 * signal that pstdio did not send is reported as an exit code of 128 plus its number.
 *
 * An open rejects with `invalid` for a missing program or folder, `unavailable` for a refusal or a pod or container
 * that is not running, and `failed` or `timeout` if the API server cannot be reached. A session fails if its pod is
 * deleted or its link is lost.
 *
 * - The request's address holds only a short launcher, so a proxy's limit on addresses does not limit a command.
 * - The first file in `KUBECONFIG` to set a name or the context wins. With no context, and outside a pod, the provider
 *   throws.
 * - A credential plugin gets no input, and its answer is kept until it expires or is refused. An `http://` server is
 *   sent no credential.
 * - The default shell is not a login shell, because `/etc/profile` would replace the image's `PATH`.
 * - `exec`'s `input` needs version 5 of the stream's protocol, which is on by default since Kubernetes 1.30. An older
 *   server makes it `unavailable`.
 * - `kill()`, `signal()` and each check during the grace make a further request. After a lost link, the host tries to
 *   kill the program over a new one.
 * - Input after a program's exit would reset the connection, so while a terminal's reader is behind, each write first
 *   asks the pod whether the program still runs. If it exits with input still on its way, the session can fail without
 *   its last output.
 * - Kubernetes does not confirm a new size, so input after a `resize` waits 50 ms.
 */
export function kubernetesProvider(options: KubernetesProviderOptions): Provider & {
  /** The device's name: `kubernetes://server/namespace/pod`, followed by the container if one was named. */
  readonly id: string;
} {
  const pod = new Pod(options);
  const signalsByContainer = new Map<string | undefined, Signals>();

  async function open(request: OpenRequest, output: Output, signal: AbortSignal): Promise<Channel> {
    // The shell is not a login shell, because /etc/profile would replace the PATH that the image has set.
    const launch = planLaunch(request, { prelude: preludeFor(request), outlastsInput: true });
    const { container, podUid } = await unlessAborted(pod.runningContainer(), signal);
    const signals = signalsByContainer.get(container) ?? new Signals(pod, container);
    signalsByContainer.set(container, signals);

    // From here on, ignore an abort. The program may have started, and only its channel can end it.
    const hasTerminal = request.pty !== false;
    const { pipes = [] } = request;
    const [hasInputPipe, keepsStderrApart] = [pipes.includes("stdin"), pipes.includes("stderr")];
    const script = launch.launcher;
    const stream = await openExec(pod, { container, script, hasTerminal, hasInput: true, keepsStderrApart });
    try {
      if (hasInputPipe && !stream.canEndInput) {
        const cause = "its API server cannot end a program's input. That needs Kubernetes 1.30 or later";
        throw new RpcError("unavailable", `Cannot give input to a program in ${pod.label}: ${cause}`);
      }
      if (hasTerminal) void stream.resize(request.cols, request.rows);
      const launched = await pod.within("start the program", launch.start(stream));
      return podChannel({ pod, podUid, stream, launched, hasInputPipe, signals, output });
    } catch (error) {
      const end = stream.isOver && (await stream.ended);
      stream.close();
      throw end && "failure" in end ? pod.cannotRunShell(end.failure) : error;
    }
  }

  return {
    id: ["kubernetes:/", pod.access.server.replace(/^\w+:\/\//, ""), pod.namespace, pod.name, options.container]
      .filter(Boolean)
      .join("/"),
    capabilities: ["terminal", "programs"],
    pipes: ["stdin", "stderr"],
    keeper: parse(farKeeperOption, options.keeper, "keeper"),
    userShell: async ({ env }) =>
      env?.SHELL ?? runScript(pod, (await pod.runningContainer()).container, `printf %s ${USER_SHELL}`),
    open,
  };
}

function preludeFor({ command, cols, rows, pty }: OpenRequest): string[] {
  // Set the size here too, because the resize message may arrive after the program has asked for its size.
  const terminal = ["export TERM=xterm-256color COLORTERM=truecolor", `stty rows ${rows} cols ${cols} 2>/dev/null`];
  return [...(pty === false ? [] : terminal), ...(command?.length ? [] : [`export SHELL=${USER_SHELL}`])];
}
