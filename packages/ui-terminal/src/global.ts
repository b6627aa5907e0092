import { connectToParent } from "@pstdio/rpc/frame";
import { installGlobal } from "./dom/install-global.ts";

installGlobal(connectToParent());
