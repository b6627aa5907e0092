// Keeps a text box on the screen. A line of "<ms> <word>" makes it work in silence for that long, then print "done <word>".
// It tells of its work by status reports, on the screen or in the title, as its argument says.
const [manner] = process.argv.slice(2);
const report = (state) => (manner === "report" ? `\x1b]7501;state=${state}\x07` : "");
let [typed, log] = ["", ""];

function draw(isWorking) {
  const hint = isWorking ? "esc to interrupt" : "";
  const title = manner === "title" ? `\x1b]2;${hint}\x07` : "";
  const footer = manner === "screen" ? hint : "";
  process.stdout.write(`${title}\x1b[H\x1b[2J${log}\r\n│ > ${typed}\x1b7\r\n╰──╯ ${footer}\x1b8`);
}

process.stdin.setRawMode(true).on("data", (bytes) => {
  if (String(bytes) !== "\r") {
    typed += bytes;
    return draw(false);
  }
  const [ms, word, lagMs = 0] = typed.split(" ");
  typed = "";
  draw(true);
  setTimeout(() => process.stdout.write(report("working")), Number(lagMs));
  setTimeout(() => {
    process.stdout.write(report("done"));
    log += `done ${word}\r\n`;
    draw(false);
  }, Number(ms));
});
draw(false);
process.stdout.write(report("idle"));
