import { createTerminalView } from "@pstdio/ui/dom";
import { bridge } from "./bridge.ts";

document.body.style.height = "100vh";
createTerminalView(document.body, { bridge });
