// Where the scoreboard's programs come from. Each source resolves the environment in which its programs run.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { condaPackage, debianPackage, npmPackages } from "../install.ts";

const once = (make) => {
  let made;
  return () => (made ??= make());
};
const ahead = (...folders) => [...folders, process.env.PATH].join(":");

/** A Debian package is only unpacked, so `more` tells a program where its own files are. */
export const debian = (name, more = () => ({})) =>
  once(async () => {
    const root = await debianPackage(name);
    const machine = readdirSync("/usr/lib").find((folder) => folder.endsWith("-linux-gnu"));
    const libraries = join(root, "usr/lib", machine);
    return {
      PATH: ahead(join(root, "usr/bin"), join(root, "bin")),
      LD_LIBRARY_PATH: [libraries, join(root, "lib", machine), join(root, "usr/lib")].join(":"),
      ...more(join(root, "usr"), libraries, machine),
    };
  });

export const conda = (...specs) => once(async () => ({ PATH: ahead(await condaPackage(...specs)) }));

export const npm = (name, specs) =>
  once(async () => {
    const folder = await npmPackages(name, specs);
    return { PATH: ahead(join(folder, "node_modules/.bin")), LIBRARIES: folder };
  });

/** What is installed wherever the tests run. */
export const system = async () => ({});

export const python313 = conda("python=3.13", "ipython", "questionary", "click", "rich");
