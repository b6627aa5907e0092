import type { PlatformPath } from "node:path";

/** A `PATH` without the entries that depend on the working folder, such as `.` or an empty one. */
export function absolutePath(value: string, path: PlatformPath): string {
  const isAbsolute = (entry: string): boolean => path.isAbsolute(path.sep === "/" ? entry : entry.replaceAll('"', ""));
  // An empty PATH would mean the working folder again.
  return value.split(path.delimiter).filter(isAbsolute).join(path.delimiter) || "/dev/null";
}
