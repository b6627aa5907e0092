// Names are held as a graph: a Map from each name to the Map of the names inside it, such as a type's members. This file
// writes a graph as a text list, and compares the list from one release with the graph of a later one.

const HEADER = `# The names that have been released. \`npm run release-names\` writes this file; never edit it.
#
# "path: a b" says that a and b are found at that path, and "path = other" that it has all that the other path has.
# In a path, (0) is a first argument, () an awaited result, and [] an element. A zod schema has its fields.
# The paths under "unions" are complete: they gain no members.
`;

/** A graph of names that have nothing inside them. */
export const leaves = (names) => new Map(names.map((name) => [name, new Map()]));

/** An argument, a result or an element is listed only if there is a name somewhere inside it. */
function leadsToName(step, inside, seen = new Set()) {
  if (!/^[([]/.test(step)) return true;
  if (seen.has(inside)) return false;
  seen.add(inside);
  return [...inside].some(([next, further]) => leadsToName(next, further, seen));
}

/** The graph as sorted lines of text, in the format that `HEADER` describes. */
export function writeList(graph) {
  const firstPaths = new Map();
  const lines = [];
  // Breadth first, so that a type is spelled out at its shortest path, which is its export if it has one.
  const queue = [...graph].sort(([a], [b]) => (a < b ? -1 : 1));
  for (const [path, names] of queue) {
    const steps = [...names.keys()].filter((step) => leadsToName(step, names.get(step))).sort();
    if (steps.length === 0 && !graph.has(path)) continue;
    if (firstPaths.has(names)) {
      lines.push(`${path} = ${firstPaths.get(names)}`);
    } else {
      firstPaths.set(names, path);
      lines.push([`${path}:`, ...steps].join(" "));
      queue.push(...steps.map((step) => [`${path} ${step}`, names.get(step)]));
    }
  }
  return `${HEADER}\n${lines.sort().join("\n")}\n`;
}

function readList(list) {
  const [stepsAt, sameAs] = [new Map(), new Map()];
  for (const line of list.split(/\r?\n/).filter((each) => /^[^#]/.test(each))) {
    const [, path, separator, rest] = /^(.*?)( = |: |:$)(.*)$/.exec(line);
    if (separator === " = ") sameAs.set(path, rest);
    else stepsAt.set(path, rest.split(" ").filter(Boolean));
  }
  return { stepsAt, sameAs };
}

/** A line for each name in the list that the graph lacks, and for each member that a listed union has gained. */
export function breaches(list, graph) {
  const { stepsAt, sameAs } = readList(list);
  const found = [];
  const compared = new Map([...stepsAt.keys()].map((path) => [path, new Set()]));

  // `listed` is where the list spells the names out, and `path` is how a user reaches them.
  function compare(listed, path, names) {
    if (!names) return found.push(`${path} has gone`);
    if (sameAs.has(listed)) return compare(sameAs.get(listed), path, names);
    if (!stepsAt.has(listed) || compared.get(listed).has(names)) return;
    compared.get(listed).add(names);
    const steps = stepsAt.get(listed);
    for (const step of steps) compare(`${listed} ${step}`, `${path} ${step}`, names.get(step));
    if (!listed.startsWith("unions ")) return;
    for (const name of names.keys()) if (!steps.includes(name)) found.push(`${path} has gained ${name}`);
  }

  for (const path of stepsAt.keys()) if (!path.includes(" ")) compare(path, path, graph.get(path));
  return found;
}
