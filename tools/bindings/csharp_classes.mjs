// Writes a C# class for each description struct that points to names, arrays or other descriptions.
import { block, spaced, summary } from "./csharp_spelling.mjs";
import { pascal } from "./names.mjs";
import { CLASSES } from "./csharp_table.mjs";

/**
 * @typedef {import("./api.mjs").Member} Member
 * @typedef {import("./api.mjs").Struct} Struct
 * @typedef {import("./csharp_spelling.mjs").Spelling} Spelling
 */

/** The field that counts an array, as `mesh_count` does `meshes`. @param {Struct} struct @param {Member} array */
const countOf = (struct, array) =>
    struct.fields.find(
        ({ name }) =>
            name.endsWith("_count") &&
            ["s", "es"].some((plural) => name.replace(/_count$/, plural) === array.name),
    );

/** A property, and the statements that lay it out in `native`.
 * @param {Spelling} spelling @param {Struct} struct @param {Member} field @returns {[string, string[]]} */
function property(spelling, struct, field) {
    const name = pascal(field.name);
    const { type } = field;
    /** @param {string} element */
    const list = (element) => `public IList<${element}> ${name} { get; } = new List<${element}>();`;
    /** @param {string} value */
    const optional = (value) => `public ${value}? ${name} { get; set; }`;
    const count = countOf(struct, field);

    if (type.name === "char" && type.pointers === 1) {
        return [optional("string"), [`native.${name} = scratch.Text(${name}, nameof(${name}));`]];
    }
    if (type.name === "ink_names") {
        return [list("string"), [`native.${name} = scratch.Names(${name}, nameof(${name}));`]];
    }
    if (type.name in CLASSES && type.pointers === 1 && count) {
        const types = `${pascal(type.name)}, ${spelling.name(type.name)}`;
        const statements = [
            `native.${name} = scratch.Descriptions<${types}>(${name}, nameof(${name}));`,
            `native.${pascal(count.name)} = (uint)${name}.Count;`,
        ];
        return [list(pascal(type.name)), statements];
    }
    if (type.name in CLASSES && type.pointers === 1) {
        return [optional(pascal(type.name)), [`native.${name} = scratch.Description(${name});`]];
    }
    if (spelling.struct(type.name) && !spelling.isRaw(type.name) && type.pointers === 1 && !count) {
        return [
            optional(spelling.name(type.name)),
            [`native.${name} = scratch.Optional(${name});`],
        ];
    }
    if (type.pointers > 0 || spelling.isRaw(type.name)) {
        throw new Error(
            `${struct.name}.${field.name} must be written by hand: see csharp_table.mjs`,
        );
    }
    const accessors = `get => plain.${name}; set => plain.${name} = value;`;
    return [`public ${spelling.field(struct, field)} ${name} { ${accessors} }`, []];
}

/** @param {Spelling} spelling @param {Struct} struct */
export function classOf(spelling, struct) {
    const native = spelling.name(struct.name);
    const counts = struct.fields.map((field) => countOf(struct, field));
    const properties = struct.fields
        .filter((field) => field.name !== "size" && !counts.includes(field))
        .filter((field) => !CLASSES[struct.name].includes(field.name))
        .map((field) => ({ field, parts: property(spelling, struct, field) }));
    const body = spaced([
        [`private ${native} plain = new();`],
        properties.flatMap(({ field, parts }) => [...summary(field.comment), parts[0]]),
        block(`${native} IDescription<${native}>.LayOut(Scratch scratch)`, [
            "var native = plain;",
            ...properties.flatMap(({ parts }) => parts[1]),
            "Complete(ref native, scratch);",
            "return native;",
        ]),
        [`partial void Complete(ref ${native} native, Scratch scratch);`],
    ]);
    const head = `public sealed unsafe partial class ${pascal(struct.name)} : IDescription<${native}>`;
    return [...summary(struct.comment, struct.name), ...block(head, body)];
}
