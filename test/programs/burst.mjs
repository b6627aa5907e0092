// Takes an Enter within 120 ms of text as a newline, as Codex does.
let text = "";
let typedAt = -Infinity;

process.stdin.setRawMode(true).on("data", (bytes) => {
  for (const character of String(bytes)) {
    if (character === "\r" && performance.now() - typedAt > 120) {
      console.log(`\nsubmitted ${JSON.stringify(text)}`);
      text = "";
    } else {
      text += character === "\r" ? "\n" : character;
      typedAt = performance.now();
      process.stdout.write(character);
    }
  }
});
