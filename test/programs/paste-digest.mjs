// Asks for bracketed paste, and prints the SHA-256 of what comes between the marks.
import { createHash } from "node:crypto";

let input = "";
process.stdout.write("\x1b[?2004h");
process.stdin.setRawMode(true).setEncoding("utf8");
process.stdin.on("data", (text) => {
  input += text;
  if (!input.startsWith("\x1b[200~") || !input.endsWith("\x1b[201~")) return;
  console.log(createHash("sha256").update(input.slice(6, -6)).digest("hex"));
});
