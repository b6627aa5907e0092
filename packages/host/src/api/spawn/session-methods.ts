import { OUTPUT_WINDOW_BYTES, type ParamsOf, type ResultOf, type SessionMethod } from "@pstdio/contract";
import { hostMethods } from "@pstdio/contract/schemas";
import { onAbort, oneAtATime, untilAny } from "@pstdio/plumbing/async";
import { textOf } from "@pstdio/plumbing/bytes";
import { type CallContext, isRpcError, RpcError, type StreamSender, sendStream, toRpcError } from "@pstdio/rpc";
import type { Approvals } from "../../approvals/approvals.ts";
import { type Action, actions } from "../../driver/input/action.ts";
import { adoptShell } from "../../driver/turns/adopt.ts";
import { answerPrompt, listOptions, settledPrompt } from "../../driver/turns/answer.ts";
import { submit } from "../../driver/turns/submit.ts";
import { explanationOf, stateOnceChanged, waitFor } from "../../driver/turns/waits.ts";
import type { Access } from "../../keeper/access.ts";
import { FarLink } from "../../keeper/far/far-link.ts";
import type { KeeperLink } from "../../keeper/keeper-link.ts";
import { isHere, type Place, type SessionFinder } from "../../keeper/session-finder.ts";
import type { DrivenSession } from "../../registry/driven-session.ts";
import { signalForeground } from "../../session/foreground-signal.ts";
import type { Gate } from "../gate.ts";
import type { Uploads } from "../uploads.ts";
import { requireConsoleFor } from "./device-shells.ts";
import { LargeInput } from "./large-input.ts";
import type { TemporaryShells } from "./temporary-shells.ts";

type Handlers = {
  [Method in SessionMethod]: (
    driven: DrivenSession,
    params: ParamsOf<Method>,
    context: CallContext,
  ) => ResultOf<Method> | Promise<ResultOf<Method>>;
};

const done = (): null => null;

/** What one guest needs in order to reach its sessions, in this host or in a keeper. */
export interface GuestSessions {
  access: Access;
  keeper: KeeperLink;
  /** The link to the keeper on the guest's present device, if that has one of its own. */
  far(): FarLink | undefined;
  finder: SessionFinder;
}

/** Serves the methods that act on one `spawn` session, to a guest of the app that owns it. */
export function serveSessions(
  gate: Gate,
  { access: { hold, takeStream }, keeper, finder }: GuestSessions,
  temporary: TemporaryShells,
  approvals: Approvals,
  uploads: Uploads,
): void {
  const largeInput = new LargeInput(gate);
  const streams = new Set<string>();
  /** The guest's open views, by the id of their stream. */
  const views = new Map<string, { driven: DrivenSession; signal: AbortSignal }>();
  // One view gets its older lines at a time, or a guest could have the host hold them for each of its streams.
  const inOrder = oneAtATime();

  /** Runs a wait that ends early if the call is cancelled or the guest loses its access. */
  function waiting<Result>(context: CallContext, wait: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    return untilAny([hold(), context.signal], wait);
  }

  /** Like `waiting`, for a call whose input goes into the timeline. */
  function acting<Result>(
    context: CallContext,
    action: Action,
    act: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    return waiting(context, (signal) => {
      actions.set(signal, action);
      return act(signal);
    });
  }
  const keys = (person?: boolean): Action => ({ kind: "input", by: gate.actor(person) });

  function openStream(id: string, { signal }: CallContext): StreamSender {
    // The guest may have cancelled while its session was being looked for, when there was no stream to cancel yet.
    signal.throwIfAborted();
    if (streams.has(id)) throw new RpcError("invalid", "stream must be an id that is not in use");
    const owner = hold();
    const claim = takeStream();
    let stream: StreamSender;
    try {
      stream = sendStream(gate.peer, { id, window: OUTPUT_WINDOW_BYTES });
    } catch (error) {
      claim.release();
      throw error;
    }
    streams.add(id);
    onAbort(stream.signal, claim.release);
    onAbort(stream.signal, () => streams.delete(id));
    onAbort(
      stream.signal,
      onAbort(owner, () => stream.abort(owner.reason)),
    );
    return stream;
  }

  /** Fires when the person at a view leaves. If the view is not named, it is the guest's newest of the session. */
  function leaving(driven: DrivenSession, view: string | undefined): AbortSignal {
    if (view !== undefined) return views.get(view)?.signal ?? AbortSignal.abort();
    return [...views.values()].findLast((each) => each.driven === driven)?.signal ?? hold();
  }

  const handlers: Handlers = {
    "terminal.stage": (_, { data, offset }) => largeInput.add(data, offset),
    "terminal.write": ({ driver: { input } }, params, context) =>
      largeInput.deliver(params, (bytes) => input.write(bytes, hold(), context, keys(params.person)).then(done)),
    "terminal.paste": ({ driver: { input } }, params, context) =>
      largeInput.deliver(params, (bytes) =>
        acting(context, keys(), (signal) => input.paste(textOf(bytes), bytes.length, signal)),
      ),
    "terminal.type": ({ driver: { input } }, params, context) =>
      largeInput.deliver(params, (bytes) =>
        acting(context, keys(), (signal) => input.type(textOf(bytes), bytes.length, signal).then(done)),
      ),
    "terminal.key": ({ driver: { input } }, { name, person }, context) =>
      acting(context, keys(person), (signal) => input.key(name, signal).then(done)),
    "terminal.mouse": ({ driver: { input } }, action, context) =>
      acting(context, keys(), (signal) => input.mouse(action, signal).then(done)),
    "terminal.settled": ({ driver: { input } }, _, context) =>
      waiting(context, (signal) => input.settled(signal).then(done)),
    "terminal.read": (driven, params, context) =>
      waiting(context, (signal) => driven.redrawing(signal, () => driven.transcript.read(params, signal))),
    "terminal.resize": (driven, { cols, rows, person, view }, context) =>
      waiting(context, (signal) =>
        driven.resize({ cols, rows }, gate.actor(person), signal, leaving(driven, view)),
      ).then(done, (error) => {
        if (driven.session.hasEnded && isRpcError(error, "closed")) return null;
        throw error;
      }),
    "terminal.kill"(driven, { signal = "SIGHUP", graceMs }) {
      if (!driven.hasEnded) driven.timeline.note("signal", gate.actor(), signal);
      return driven.kill(signal, graceMs).then(done);
    },
    "terminal.signal": ({ session, timeline }, { signal }, context) =>
      waiting(context, (wanted) =>
        timeline.during(
          signalForeground(session, signal, wanted).then(() => timeline.note("signal", gate.actor(), signal)),
        ),
      ).then(done),
    "terminal.exit"(driven, _, context) {
      if (!gate.isWatcher) driven.readers.claim();
      return waiting(context, (signal) => driven.exit(signal));
    },
    "terminal.output": ({ output }) => output.recentText(),
    "terminal.screen": ({ screen, pastScreens }, { at, ...parts }, context) =>
      at === undefined ? screen.read(parts) : waiting(context, (signal) => pastScreens.read({ at, ...parts }, signal)),
    "terminal.state": ({ driver }, { unless }, context) =>
      waiting(context, (signal) => stateOnceChanged(driver, unless, signal)),
    "terminal.explain": ({ driver }, _, context) => waiting(context, (signal) => explanationOf(driver, signal)),
    "terminal.wait"(driven, params, context) {
      driven.waits++;
      const isWatched = (): boolean => driven.readers.hasView || approvals.hasOperator;
      return waiting(context, (signal) => waitFor(driven, params, { isWatched, signal })).finally(() => driven.waits--);
    },
    "terminal.submit": (driven, params, context) =>
      largeInput.deliver(params, (bytes) => {
        const request = { ...params, text: textOf(bytes) };
        const action: Action = { kind: params.atPrompt ? "run" : "submit", by: gate.actor(), given: request.text };
        return acting(context, action, async (signal) => ({
          turn: await (params.atPrompt ? driven.shell.run(request, signal, gate) : submit(driven, request, signal)),
        }));
      }),
    "terminal.upload": ({ session }, { step }) => uploads.take(session, step, hold()),
    "terminal.adopt": (driven, _, context) =>
      acting(context, keys(), (signal) => adoptShell(driven, signal, gate).then(done)),
    async "terminal.modes"({ screen }) {
      const { bracketedPaste, applicationCursorKeys, alternateScreen } = await screen.ask("modes");
      return { bracketedPaste, applicationCursorKeys, alternateScreen };
    },
    "terminal.lastEpisode": ({ screen, episodes }) => screen.drawn.then(() => episodes.last),
    "terminal.episodes": ({ episodes }, { after }, context) =>
      waiting(context, (signal) => episodes.after(after, signal)),
    "terminal.prompt": ({ driver }, _, context) => waiting(context, (signal) => settledPrompt(driver, signal)),
    "terminal.options": ({ driver }, { scroll }, context) =>
      acting(context, keys(), (signal) => listOptions(driver, scroll, signal)),
    "terminal.answer"({ driver, timeline }, choice, context) {
      const action: Action = { kind: "answer", by: gate.actor() };
      const answered = acting(context, action, (signal) => answerPrompt(driver, choice, signal));
      timeline.chose(action, answered);
      return answered;
    },
    "terminal.follow"(driven, { stream, since }, context) {
      // A host that crashed may have stored less than it had sent.
      if (since !== undefined && since > driven.output.seq && !driven.hasEnded) {
        throw new RpcError("invalid", `since must be at most ${driven.output.seq}, the output so far, got ${since}`);
      }
      driven.readers.follow(openStream(stream, context), gate, since);
      return null;
    },
    "terminal.view"(driven, { stream }, context) {
      const sender = openStream(stream, context);
      views.set(stream, { driven, signal: sender.signal });
      onAbort(sender.signal, () => views.delete(stream));
      driven.readers.view(sender, gate);
      return null;
    },
    "terminal.scrollback"({ olderLines, output }, { stream, ...request }, context) {
      if (request.at > output.seq) {
        throw new RpcError("invalid", `at must be at most ${output.seq}, the end of the output, got ${request.at}`);
      }
      const sender = openStream(stream, context);
      inOrder(() => olderLines.send(request, sender)).catch((error) => sender.fail(toRpcError(error)));
      return null;
    },
    "terminal.clear": (driven) => driven.clear().then(done),
  };

  function serve<Method extends SessionMethod>(method: Method): void {
    gate.serve(method, (params, context) => {
      const actAt = (
        place: Place,
        // Input may already have reached the program. The guest reopens a stream, since only it knows what has arrived.
        mayRetry = hostMethods[method].kind !== "input" && !("stream" in params),
      ): ResultOf<Method> | Promise<ResultOf<Method>> => {
        // Check the guest's access again, since finding the session may have taken a while.
        hold();
        if (isHere(place)) requireConsoleFor(gate, place);
        if (place instanceof FarLink) {
          temporary.noteKept(place.keeper);
          return place.forward(method, params, context);
        }
        temporary.note(params.id);
        if (isHere(place)) return handlers[method](place, params, context);
        return keeper.forward(place, method, params, context).catch((error) => {
          // The keeper has gone, so the session has ended and the store has the answer.
          if (mayRetry && place.signal.aborted) return finder.at(params.id, (next) => actAt(next, false));
          throw error;
        });
      };
      return finder.at(params.id, actAt);
    });
  }
  for (const method of Object.keys(handlers) as SessionMethod[]) serve(method);
}
