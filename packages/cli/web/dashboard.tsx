import { createRoot } from "react-dom/client";
import { Notice } from "./notice.tsx";
import { Panes } from "./panes.tsx";
import { signIn } from "./sign-in.ts";

// Opening a new link in this tab changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

signIn().then((result) => {
  createRoot(document.getElementById("root") as HTMLElement).render(
    <>
      <header className="masthead">
        <img src="icon.svg" alt="" width={26} height={26} />
        <h1>pstdio</h1>
        <p>A real terminal for code that you need not trust</p>
      </header>
      {result.kind === "signed-in" ? (
        <Panes token={result.token} frameTokens={result.frameTokens} />
      ) : (
        <Notice kind={result.kind} />
      )}
    </>,
  );
});
