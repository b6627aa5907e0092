const lines = (...each) => each.join("\n");

/** What each method of the wire does, under the headings of its page. Its fields come from its declaration. */
export const METHOD_NOTES = {
  "The environment": {
    "environment.get":
      'Describes the guest\'s connection to its device. `binding` is an opaque string that changes each time the guest is bound, and is `null` while the connection is `"review-required"` or `"disconnected"`. `capabilities` are the device\'s.',
    "environment.changed": "A notification from the host, after each change to what `environment.get` gives.",
    "clock.describe": "`isManual` is `true` only on a mock host whose clock a test turns.",
    "clock.wait": "On such a mock host, answers once the test has advanced the clock by `ms`.",
  },
  Consoles: {
    "console.open":
      "Opens the device's raw stream. The default size is 80×24. It is `unavailable` if the device lacks the capability `terminal`, and `busy` beyond `MAX_CONSOLES`.",
    "console.read":
      "Gives from 1 byte to `MAX_CHUNK_BYTES`, or `null` after the end. If the device broke, it is `failed` after the bytes that came first. Later reads repeat the end or the failure.",
    "console.ack":
      "Acknowledges the last chunk to the device, as the next read would. The host holds one chunk at most. This is usually sent as a notification.",
    "console.write": "Sends up to `MAX_CHUNK_BYTES`, and answers once the device has them.",
    "console.resize": "Sets the size. It is `unavailable` on a device that has none.",
    "console.close": "Answers once the provider has closed. A client takes `closed` as success.",
  },
  "Webview sessions": {
    "terminal.session": lines(
      "One method with six operations:",
      "",
      "- `open` answers once the program has started.",
      "- `subscribe` starts the output. The host holds it until then, and may send some before it answers.",
      "- `write` and `resize` answer once they are queued.",
      '- `kill` answers once the program is dead. The default signal is `"SIGHUP"`.',
      "- `upload` takes the same steps as `terminal.upload`.",
      "",
      "The output is a stream with the session's id. It carries these events:",
      "",
      '- `{ kind: "title", title }` when the session has a new title.',
      '- `{ kind: "mark", mark }` when a shell prints a mark, as in `terminal.view`.',
      '- `{ kind: "activity", active }` when the session\'s [activity](../extensions.md#ask-before-closing) changes. A session starts out active.',
      '- `{ kind: "job", name }` when an idle shell\'s stopped or background job changes. `name` is `null` for none, as at the start, and `""` if the device cannot tell.',
      '- `{ kind: "error", message }` when queued input could not be written.',
    ),
  },
  Approvals: {
    "approvals.pending":
      "Lists the waiting prompts, oldest first, as soon as the list's version differs from the one given. A guest sees its own app's prompts while it has `terminal`, and every app's with `operator`.",
    "approvals.describe":
      "Gives one prompt, or `null` once it has ended. Only an operator gets `command`, `cwd` and `word`.",
    "approvals.answer": "Answers a prompt, and says whether it was still waiting.",
    "approvals.allowed": 'Lists the "always" answers.',
    "approvals.revoke": 'Takes back an "always" answer.',
  },
  Commands: {
    "terminal.exec": lines(
      "Runs a command line to its end, or gives `null` if the user denied it. The guest chooses the `id`.",
      "",
      "`input.start` is the first `EXEC_INPUT_START_BYTES` of the input, or all of a shorter one, and `input.size` is the size of the whole. Send the rest with `terminal.feed`. The program sees the end of its input after exactly `size` bytes.",
      "",
      'With `follow: true`, the output also comes as a stream with the command\'s `id`. It starts with stdout, and the event `{ kind: "pipe", pipe }` changes to `"stderr"` or back to `"stdout"`. It may end after the answer, and the command counts as in progress until then. A call that is refused at once opens no stream.',
    ),
    "terminal.feed":
      "Sends more of a command's input. It answers once the command has taken `data`, and says whether the command may take more. Make one call at a time, until all is sent or the answer is `false`.",
    "terminal.cancel":
      "Makes that `terminal.exec` resolve with the output so far. It is never `busy`, and an unknown `id` is ignored.",
  },
  "Driven sessions": {
    "terminal.spawn": lines(
      "Starts a program, or gives `null` if the user denied it. Only a keeper heeds `approved`.",
      "",
      "So that its starter can follow it from 0, a new session's output pauses after `OUTPUT_WINDOW_BYTES`. It goes on at the first `terminal.follow` or `terminal.exit`, or after 5 s.",
    ),
    "terminal.spawnShell": "Starts the user's shell, in the same way.",
    "terminal.write":
      "Sends `data` exactly as given, and answers once it is written. `person` marks keys that a person typed in a view.",
    "terminal.paste": "Pastes `data`, and says whether it was bracketed.",
    "terminal.type": "Types `data` as keys, and answers once it is typed.",
    "terminal.stage":
      "Sends ahead a part of an input that is too large for one message. `offset` is that of the part's first byte. The write or paste that follows gives the parts' total as `staged`. If that does not match, none of the input is sent.",
    "terminal.upload": lines(
      "Puts a file on the session's device. The grant must also hold `terminal.session` or `operator`.",
      "",
      "The first step is `begin`, where `file` is an id of the guest's choice. Then send `data` steps of up to 1 MiB, each after the last answer. The answer has the `path` once the file is whole. `cancel` removes the file.",
    ),
    "terminal.key": "Presses one [key](sdk.terminal.md#key).",
    "terminal.mouse":
      "Turns the wheel if it has `lines`, and otherwise clicks. The default place is the middle of the screen.",
    "terminal.settled": "Answers once the program has taken the earlier input and finished drawing.",
    "terminal.resize":
      "Sets the session's size. With `person`, the size lasts until the stream that `view` names has closed.",
    "terminal.clear": "Marks the output above the cursor's line as cleared, for later views.",
    "terminal.kill": "Answers once the program and its children are dead.",
    "terminal.signal": "Answers once the foreground job is signalled.",
    "terminal.exit": "Answers once the session has ended. It is `failed` if the device broke.",
    "terminal.follow":
      'Opens the stream that the guest names, which carries the output from `since`, or from now. The event `{ kind: "seek", seq }` comes first, and again after any gap, and gives the offset of the next byte. Chunks may split a character.',
    "terminal.view": lines(
      "Opens the stream that the guest names, for drawing the session. It ends with the exit, and carries these events:",
      "",
      '- `{ kind: "reset", cols, rows, isAlone, isLive, isReadOnly?, windowsBuild? }` comes first, and again after a stall. The bytes after it redraw the exact screen and run on into the live output. A watcher gets `isReadOnly`.',
      '- `{ kind: "size", cols, rows }` marks each resize.',
      '- `{ kind: "top", keptRows?, seam? }` may follow the screen. `keptRows` is how many of the last rows remain after a `terminal.clear`, and `seam` is for `terminal.scrollback`.',
      '- `{ kind: "mark", mark }` comes at the place of a shell\'s mark in the output. A mark is `{ type: "start" }`, `{ type: "end", exitCode }` or `{ type: "folder", cwd }`, and the host has checked it against the session\'s secret.',
      '- `{ kind: "commands", cwd, prompt, commands }` follows the redraw of a shell. It gives the last 300 commands as `{ cwd, typed, start, end?: { line, x, exitCode } }`, in lines from the end of the normal buffer.',
    ),
    "terminal.scrollback":
      "Opens a stream with the lines above a view's screen. Pass the fields of the view's `seam`. The stream has the event `{ kind: \"older\", isWhole, continues }`, then the output that draws the lines, and ends with `null`.",
    "terminal.output": "Gives the latest output.",
    "terminal.read": "Gives a page of [the transcript](../driving.md#read-the-output).",
    "terminal.screen": "Gives the screen as it is now, or as it was at the offset `at`.",
    "terminal.state":
      "Gives what the program is doing, once that differs from `unless`. It gives `null` if it never will.",
    "terminal.submit":
      "Starts a turn, and answers once the paste and the Enter are written. With `atPrompt` it is a [`run`](../commands.md#run-commands-in-one-shell), and answers once the shell has the command.",
    "terminal.adopt": "Answers once the shell that is waiting [has the hooks](../commands.md#adopt-a-shell).",
    "terminal.wait": lines(
      "Answers at the exit, or when what `for` names has happened. The client matches text and keeps the timeout.",
      "",
      '- `"change"`: the screen differs from the version `after`. Without `after`, it answers at once.',
      '- `"quiet"`: the program has been quiet for `quietMs`.',
      '- `"input"`, `"prompt"`, `"exit"`: the program wants input, shows a menu, or has exited.',
      '- `"turn"`, `"command"`: the given `turn` has ended, as a turn or as a shell\'s command. The result then has the field of that name. The `turn` 0 means the latest run whose result nobody has fetched. A watcher may not pass a `turn`.',
      "",
      "In the result, `unwrapped` is the screen with its wrapped rows joined. `scrolledRows` and `seq` tell the client when to read what has scrolled past. `lost` is the cause, if the session ended because its device was lost. `turn.answers` is the number of the run whose command got the turn's input, and that run can still be waited for.",
    ),
    "terminal.explain": "Says what the host takes the program to be doing, and why.",
    "terminal.prompt": "Gives the [menu](../driving.md#answer-a-menu), or `null` if there is none.",
    "terminal.options":
      "Gives the menu's options as moving the highlight shows them, or `null` with no menu. With `scroll`, it includes those out of view. It presses arrow keys and puts the highlight back.",
    "terminal.answer":
      "Chooses an option and gives its text, or `null` with no menu. Given `option` alone, it scrolls to that text. Given `index` too, it chooses only if that text is still there. Given `options` instead, it leaves exactly those boxes ticked, and gives their texts.",
    "terminal.modes": "Gives the terminal modes that the program has set.",
    "terminal.lastEpisode":
      "Gives the last episode of [runaway output](../agents.md#stop-an-agent-that-loops), or `null`.",
    "terminal.episodes":
      "Answers once there are more than `after` episodes, or the output has ended. Pass `total` as the next `after`. With no `after`, it answers at once with no episodes.",
  },
  "Stored sessions": {
    "terminal.list": "Gives one page of sessions, newest first.",
    "terminal.changes":
      "Answers once the list has changed. The guest chooses the id `watch`, and may have 8 watches. With `isFirst` the list starts afresh, as it does on a new connection or after 5 s with no call.",
    "terminal.live":
      "Gives the ids of the sessions that run in the answering process, or have ended and are only in its memory. A host asks its keeper this.",
    "terminal.folders":
      "Says where each live shell of the answering process or its keeper is now. A host asks its keepers this.",
    "terminal.abandon":
      "Deletes the app's temporary shells that no other connected guest has used. A host tells a far keeper this at a logout.",
    "terminal.describe": "Describes one session. `end` is the offset of the end of its output.",
    "terminal.history":
      "Gives up to 1 MiB of output from `since`, or from the next byte that is still stored. `data` is empty at the end. With `withTimes`, each entry is `[time, length]` for output or `[time, cols, rows]` for a size.",
    "terminal.timeline": "Gives a page of the timeline. `since` is an earlier `next`.",
    "terminal.execHistory":
      "Gives a page of the app's commands. `after` is an earlier `next`. Sort the records of all pages by `at`. It is denied to a guest that has only `terminal.watch`.",
    "terminal.remove":
      "Answers once the session is dead and deleted. It is `busy` if another running host holds the session.",
  },
  "The link to a far keeper": {
    "keeper.hello": "Exchanges the version, which is 1. The host refuses any other than its own.",
    "keeper.accept":
      "A notification that opens one guest's connection, under an id that the host chooses. For a watcher it is a call, so that a refusal is heard.",
  },
  Adapters: {
    "adapter.describe": "Says what the device can do. The adapter must answer within `CONNECT_TIMEOUT_MS`.",
    "adapter.open":
      "Opens a channel under the `id` that the host has chosen. The flags in the answer say which optional methods the host may call. Set `answersQueries` if the device itself replies to the program's terminal queries.",
    "adapter.write": "Sends up to `MAX_CHUNK_BYTES`, one call at a time. Answer once the device has them.",
    "adapter.endInput": "Answer once the program's input is closed.",
    "adapter.resize": "Sets the terminal's size.",
    "adapter.kill": "Answer once the program and its children are signalled.",
    "adapter.isGroupAlive": "Says whether the program, or another process in its group, still runs.",
    "adapter.signalForeground":
      "Answer `true` once the terminal's foreground group is signalled. With `onlyJob`, answer `false` and send no signal if that group is the program's own.",
    "adapter.probe": "Gives [a probe](../adapters.md#help-the-host-drive-programs), or `null`.",
    "adapter.discardInput": "Answer once the pending write has ended and unread input is dropped.",
    "adapter.close": "Answer once the device is released.",
  },
};
