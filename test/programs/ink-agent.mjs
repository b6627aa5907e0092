// An Ink program in the manner of a coding agent. A submission of "<way> <ms> <word>" works that long, then prints "done <word>".
import { execFile } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { Box, render, Static, Text } from "ink";
import TextInput from "ink-text-input";
import { Fragment, createElement as h, useEffect, useState } from "react";

const run = promisify(execFile);
const ways = {
  spin: (ms) => setTimeout(ms),
  child: (ms) => run("sleep", [String(ms / 1000)]),
  node: (ms) => run(process.execPath, ["-e", `setTimeout(() => {}, ${ms})`]),
  async compute(ms) {
    for (const until = Date.now() + ms; Date.now() < until; );
  },
};

function Spinner() {
  const [frame, setFrame] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setFrame((last) => last + 1), 80);
    return () => clearInterval(timer);
  }, []);
  return h(Text, null, "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"[frame % 10], " Working");
}

function App() {
  const [value, onChange] = useState("");
  const [log, setLog] = useState([]);
  const [isSpinning, setSpinning] = useState(false);
  async function onSubmit(text) {
    const [way, ms, word] = text.split(" ");
    onChange("");
    setLog((lines) => [...lines, `You: ${text}`]);
    setSpinning(way === "spin");
    await ways[way](Number(ms));
    setSpinning(false);
    setLog((lines) => [...lines, `done ${word}`]);
  }
  return h(
    Fragment,
    null,
    h(Static, { items: log }, (line, key) => h(Text, { key }, line)),
    isSpinning && h(Spinner),
    h(Box, { borderStyle: "round" }, h(Text, null, "> ", h(TextInput, { value, onChange, onSubmit }))),
    h(Text, { dimColor: true }, "? for shortcuts"),
  );
}

render(h(App));
