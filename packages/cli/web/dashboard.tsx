import { createRoot } from "react-dom/client";
import { Notice } from "./notice.tsx";
import { linkToken, signIn } from "./sign-in.ts";
import { Workspace } from "./workspace.tsx";

signIn().then((result) => {
  // Opening a new link in this tab, or going back from one, changes only the fragment, which loads nothing by itself.
  addEventListener("hashchange", () => (result.kind !== "signed-in" || linkToken()) && location.reload());
  createRoot(document.getElementById("root") as HTMLElement).render(
    result.kind === "signed-in" ? (
      <Workspace token={result.token} frameTokens={result.frameTokens} />
    ) : (
      <Notice kind={result.kind} />
    ),
  );
});
