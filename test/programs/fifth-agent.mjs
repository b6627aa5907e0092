// A coding agent that pstdio has no profile for. It draws its box a second before it takes input, and works in silence.
let [typed, log, hint] = ["", "", ""];
let isReady = false;
const draw = () =>
  process.stdout.write(`\x1b[H\x1b[2J${log}╭${"─".repeat(30)}╮\r\n│ > ${typed}\x1b7\r\n╰──╯ ${hint}\x1b8`);

function answer(task) {
  hint = "";
  log += `» About ${task}:\r\n  it is a fruit.\r\n\r\n~ took 2 s\r\n`;
  draw();
}

process.stdin.setRawMode(true).on("data", (bytes) => {
  if (!isReady) return;
  if (String(bytes) === "\r") {
    setTimeout(answer, 2500, typed);
    [log, typed, hint] = [`${log}> ${typed}\r\n\r\n`, "", "pondering"];
  } else typed += bytes;
  draw();
});
draw();
setTimeout(() => (isReady = true), 1000);
