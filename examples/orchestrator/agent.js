// An Ink program that behaves like a coding agent: a menu, then a text box whose answers take a moment.
import { setTimeout } from "node:timers/promises";
import { render, Static, Text } from "ink";
import SelectInput from "ink-select-input";
import TextInput from "ink-text-input";
import { Fragment, createElement as h, useState } from "react";

const styles = { Whisper: (text) => text.toLowerCase(), Shout: (text) => text.toUpperCase() };

function Chat({ style }) {
  const [value, onChange] = useState("");
  const [answers, setAnswers] = useState([]);
  const [isWorking, setWorking] = useState(false);
  async function onSubmit(text) {
    onChange("");
    setWorking(true);
    await setTimeout(500);
    setAnswers([...answers, styles[style](text)]);
    setWorking(false);
  }
  return h(
    Fragment,
    null,
    h(Static, { items: answers }, (answer, key) => h(Text, { key }, answer)),
    isWorking ? h(Text, null, "Working…") : h(Text, null, "> ", h(TextInput, { value, onChange, onSubmit })),
  );
}

function Agent() {
  const [style, setStyle] = useState();
  if (style) return h(Chat, { style });
  const items = Object.keys(styles).map((label) => ({ label, value: label }));
  const menu = h(SelectInput, { items, onSelect: ({ value }) => setStyle(value) });
  return h(Fragment, null, h(Text, null, "How should I answer?"), menu);
}

render(h(Agent));
