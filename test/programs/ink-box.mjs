// An Ink text box that prints each submission as JSON. Arguments: milliseconds before it starts, and for each render.
import { setTimeout } from "node:timers/promises";
import { render, Static, Text } from "ink";
import TextInput from "ink-text-input";
import { Fragment, createElement as h, useState } from "react";

const [startMs = 0, renderMs = 0] = process.argv.slice(2).map(Number);

function App() {
  const [value, onChange] = useState("");
  const [submitted, setSubmitted] = useState([]);
  for (const until = performance.now() + renderMs; performance.now() < until; );
  const onSubmit = (text) => {
    setSubmitted((earlier) => [...earlier, text]);
    onChange("");
  };
  return h(
    Fragment,
    null,
    h(Static, { items: submitted }, (text, key) => h(Text, { key }, `submitted ${JSON.stringify(text)}`)),
    h(Text, null, "> ", h(TextInput, { value, onChange, onSubmit })),
  );
}

await setTimeout(startMs);
render(h(App));
