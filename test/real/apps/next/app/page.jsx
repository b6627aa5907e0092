import { createNodeHost, serve } from "@pstdio/host-node";
import { Terminal } from "@pstdio/ui/terminal";
import { connection } from "next/server";

let serving;

// A server component.
export default async function Page() {
  await connection();
  serving ??= serve(createNodeHost(), {
    grant: { appId: "next", capabilities: ["terminal", "terminal.session"] },
    allowedOrigins: [`http://127.0.0.1:${process.env.PORT}`],
  });
  const { url, token } = await serving;
  return <Terminal server={{ url, token }} renderer="dom" />;
}
