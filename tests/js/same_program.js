// Prints each script under a folder whose gzipped copy is another program than it is.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parse } from "espree";

const withoutPlaces = (key, value) => (key === "start" || key === "end" ? undefined : typeof value === "bigint" ? String(value) : value);
const tree = (bytes) => JSON.stringify(parse(String(bytes), { ecmaVersion: "latest", sourceType: "module" }), withoutPlaces);

const [, , folder] = process.argv;
for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".js.gz"))) {
  const path = join(folder, name);
  const [copy, source] = [gunzipSync(readFileSync(path)), readFileSync(path.slice(0, -3))];
  if (!copy.equals(source) && tree(copy) !== tree(source)) console.log(name);
}
