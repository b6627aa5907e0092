import { Terminal } from "@pstdio/ui/terminal";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <Terminal server={{}} renderer="dom" />
  </StrictMode>,
);
