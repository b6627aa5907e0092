import type { PlatformPath } from "node:path";

/** Removes the entries of a `PATH` that depend on the working folder, such as `.` or an empty entry. */
export function absolutePath(value: string, path: PlatformPath): string {
  const isAbsolute = (entry: string): boolean => path.isAbsolute(path.sep === "/" ? entry : entry.replaceAll('"', ""));
  // An empty PATH also means the working folder, so fall back on a path that holds no programs.
  return value.split(path.delimiter).filter(isAbsolute).join(path.delimiter) || "/dev/null";
}
