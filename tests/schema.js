// Holds YAML files to a JSON Schema, as an editor would. `tests/suite/schema.rs` runs it.
// Usage: node tests/schema.js SCHEMA FILE…   It prints, as JSON, why each refused file was refused.

const fs = require("node:fs");
const Ajv = require("ajv");
const yaml = require("js-yaml");

const [schema, ...files] = process.argv.slice(2);
const ajv = new Ajv({ strictKeywords: true });
const accepts = ajv.compile(JSON.parse(fs.readFileSync(schema, "utf8")));
const refusals = {};
for (const file of files) {
  const document = yaml.load(fs.readFileSync(file, "utf8"), { schema: yaml.CORE_SCHEMA });
  if (!accepts(document)) refusals[file] = ajv.errorsText(accepts.errors);
}
console.log(JSON.stringify(refusals));
