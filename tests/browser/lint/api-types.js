// Prints web/api.d.ts: a TypeScript type for each schema of the OpenAPI document.

import { readFileSync } from "node:fs";
import generate, { astToString } from "openapi-typescript";
import ts from "typescript";

const source = new URL("../../../openapi/openapi.json", import.meta.url);
const { openapi, info, components } = JSON.parse(readFileSync(source, "utf8"));
// An editor then suggests the known values, and still accepts any other.
for (const { properties = {} } of Object.values(components.schemas)) {
  for (const field of Object.values(properties)) {
    const known = field["x-known-values"];
    if (!known) continue;
    const choices = [field, field.items, ...(field.anyOf ?? [])];
    choices.find((choice) => choice?.type === "string").known = known;
  }
}
const transform = ({ known }) =>
  known && ts.factory.createTypeReferenceNode(`(${known} | (string & {}))`);
const nodes = await generate({ openapi, info, components }, { defaultNonNullable: false, transform });

console.log("// Generated from openapi.json by `make openapi`. Do not edit.\n");
console.log(astToString(nodes.filter((node) => node.name.text === "components")));
for (const name of Object.keys(components.schemas)) {
  // TypeScript has a `Record` and a `Pick` of its own.
  const alias = { Record: "GameRecord", Pick: "PickMove" }[name] ?? name;
  console.log(`export type ${alias} = components["schemas"]["${name}"];`);
}
