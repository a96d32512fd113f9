// A program: compiled tables and procedures, by their ids.

/** @import { Dependencies } from "../generated.js" */
/** @import { Program } from "./types.js" */

/** @type {(code?: Dependencies) => Program} */
export const programOf = ({ tables, procedures } = { tables: [], procedures: [] }) => ({
  tables: new Map(tables.map((table) => [table.id, table])),
  procedures: new Map(procedures.map((procedure) => [procedure.id, procedure])),
});
