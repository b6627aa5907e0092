// Prints each read as JSON. With "busy" it then works for 300 ms; with "drawing" it never stops printing.
const [manner] = process.argv.slice(2);

process.stdin.setRawMode(true).on("data", (bytes) => {
  console.log(`read ${JSON.stringify(String(bytes))}`);
  if (manner === "busy") for (const until = performance.now() + 300; performance.now() < until; );
});
if (manner === "drawing") setInterval(() => process.stdout.write("\x1b[0m"), 1);
