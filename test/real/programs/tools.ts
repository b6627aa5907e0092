// Installers, git, pagers and editors.
import { debian, system } from "./sources.ts";

const REPOSITORY = `git init -q; git config user.name A; git config user.email a@example.com
  seq 3 > kept; git add kept; git commit -qm first; seq 4 > kept; touch junk`;

/** Letters are commands in a pager, until it is left. */
export const pager = (from, command) => ({
  from,
  command: `seq 200 > numbers; ${command} numbers; printf 'Name: '; read name; echo "got $name."`,
  talks: {
    async "takes no text"({ handle, waits, refused, say }) {
      await handle.waitFor({ text: "20" });
      await refused("sum of all", "no-text-input");
      await handle.key("q");
      await waits("Name:");
      await say("fig", "got fig.");
    },
  },
});

/** `insert` and `save` are the keys that begin and end the typing. */
export const editor = (from, command, { ready, insert, save }) => ({
  from,
  command: `echo old > notes; ${command} notes; echo "got $(paste -sd, notes)."`,
  talks: {
    async "takes a line"({ handle, refused }) {
      await handle.waitFor({ text: ready });
      if (insert) await refused("delete it", "no-text-input").then(() => handle.type(insert));
      await handle.submit("new line", { timeoutMs: 20_000 });
      for (const key of save) await handle.key(key);
      await handle.waitFor({ text: "got new line,old." });
    },
  },
});

export const tools = {
  "npm init": {
    from: system,
    command: "mkdir app; cd app; exec npm init --no-update-notifier",
    talks: {
      async "asks for each field"({ waits, say }) {
        await waits("package name:", "text");
        await say("fig", "version: (1.0.0)");
        await say("", "description:");
        await say("A fig, of all things", "entry point: (index.js)");
      },
    },
  },
  "ssh-keygen": {
    from: debian("openssh-client"),
    command: "exec ssh-keygen -q -t ed25519 -f key",
    talks: {
      async "asks twice for a passphrase"({ waits, say }) {
        await waits("passphrase", "secret");
        await say("hunter22", "Enter same passphrase again:", { wants: "secret" });
        await say("hunter22", "", { reason: "exit" });
      },
    },
  },
  rm: {
    from: system,
    command: `touch one two; rm -i one two; echo "left $(ls)."`,
    talks: {
      async "asks for each file"({ choose }) {
        await choose(["Yes", "No"], "No", "'two'?");
        await choose(["Yes", "No"], "Yes", "left one.");
      },
    },
  },
  git: {
    from: system,
    talks: {
      "add -p": {
        command: `${REPOSITORY}; git add -p; echo "got $(git diff --cached --name-only)."`,
        talk: ({ choose }) => choose(["Yes", "No", "q", "a", "d", "e", "?"], "Yes", "got kept."),
      },
      "clean -i": {
        command: `${REPOSITORY}; git clean -i; echo "left $(ls)."`,
        talk: ({ choose }) =>
          choose(
            ["clean", "filter by pattern", "select by numbers", "ask each", "quit", "help"],
            "clean",
            "left kept.",
          ),
      },
      log: {
        command: `${REPOSITORY}; seq 99 > kept; git commit -qam more; GIT_PAGER=less git log -p`,
        talk: ({ handle, refused }) => handle.waitFor({ text: "+10" }).then(() => refused("status", "no-text-input")),
      },
    },
  },
  less: pager(debian("less"), "less"),
  more: pager(system, "more"),
  vim: editor(system, "vim --clean -n", { ready: "~", insert: "i", save: ["escape", "Z", "Z"] }),
  nano: editor(debian("nano"), "nano -I", { ready: "Exit", save: ["ctrl+s", "ctrl+x"] }),
  ed: {
    from: debian("ed"),
    command: ["ed", "-p", "*"],
    talks: {
      async "appends and prints"({ say }) {
        await say("a\none\ntwo\n.", "");
        await say(",n", "1\tone\n2\ttwo");
      },
    },
  },
};
