// Reads the public headers with clang into one model, from which every binding is generated.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * @typedef {object} Type
 * @property {string} name of a scalar such as "int32_t", "void", a struct, a callback or an alias
 * @property {number} pointers levels of indirection
 * @property {boolean} constant whether what is pointed to is const
 * @property {number[]} lengths of an array's dimensions
 *
 * @typedef {{ name: string, header: string, comment: string }} Declared
 * @typedef {Declared & { type: Type }} Member a field, a parameter or an alias
 * @typedef {Declared & { fields: Member[] }} Struct
 * @typedef {Declared & { result: Type, parameters: Member[] }} Routine
 * @typedef {Declared & { type: "int32_t" | "float" | "double" | "string", value: number | string, group: number }} Constant
 *     Those of one enum share a `group`.
 *
 * @typedef {object} Api
 * @property {Constant[]} constants
 * @property {Member[]} aliases such as ink_surface for uint64_t
 * @property {string[]} opaque structs that are only ever pointed to
 * @property {Struct[]} structs each after those that it holds
 * @property {Routine[]} callbacks
 * @property {Routine[]} functions
 *
 * @typedef {{ offset?: number, file?: string, expansionLoc?: Place }} Place
 * @typedef {object} Node of clang's syntax tree
 * @property {string} kind
 * @property {string} [name]
 * @property {string} [value]
 * @property {boolean} [completeDefinition]
 * @property {{ qualType: string }} [type]
 * @property {{ begin: Place, end: Place }} range
 * @property {Node[]} [inner]
 */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const HEADERS = join(ROOT, "include/inkfield");
const SYSTEM_HEADERS = "#include <stddef.h>\n#include <stdint.h>\n";

/** @param {string} source @param {string[]} options */
function clang(source, options) {
    return execFileSync("clang", ["-x", "c", ...options, "-"], {
        input: source,
        encoding: "utf8",
        maxBuffer: 1 << 28,
    });
}

/** All headers as one text, each after those that it includes, so that an offset finds a comment. */
function amalgamate() {
    let text = SYSTEM_HEADERS;
    /** @type {Map<string, number>} */
    const starts = new Map();
    /** @param {string} header */
    function append(header) {
        const source = readFileSync(join(HEADERS, header), "latin1");
        const includes = /^#include "(.*)"$/gm;
        for (const [, included] of source.matchAll(includes)) {
            if (!starts.has(included)) {
                append(included);
            }
        }
        starts.set(header, text.length);
        text += source.replace(includes, "");
    }
    append("inkfield.h");
    return { text, starts: [...starts] };
}

/** @param {string} spelling as clang prints it, such as "const char *const *" @returns {Type} */
function parseType(spelling) {
    return {
        name: spelling.replace(/\b(const|struct)\b|\*|\[\d+\]/g, "").trim(),
        pointers: spelling.split("*").length - 1,
        constant: spelling.startsWith("const "),
        lengths: [...spelling.matchAll(/\[(\d+)\]/g)].map((match) => Number(match[1])),
    };
}

/** @param {string} comment */
const unwrap = (comment) =>
    comment
        .replace(/\n *\*?/g, " ")
        .replace(/ +/g, " ")
        .trim();

class Reader {
    source = amalgamate();
    /** @type {Api} */
    api = { constants: [], aliases: [], opaque: [], structs: [], callbacks: [], functions: [] };
    groups = 0;

    /**
     * The comment that ends a declaration's last line, or else the one just above its first.
     * @param {string} name @param {number} begin @param {number} end @returns {Declared}
     */
    declareAt(name, begin, end) {
        const { text, starts } = this.source;
        const after = /^[^\n/]*\/\*([^]*?)\*\//.exec(text.slice(end));
        const before = text.slice(0, text.lastIndexOf("\n", begin));
        const above = /^ *\/\*((?:(?!\*\/)[^])*)\*\/$/.exec(
            before.slice(before.lastIndexOf("\n", before.lastIndexOf("/*")) + 1),
        );
        const header = starts.filter(([, start]) => start <= begin).at(-1)?.[0] ?? "";
        return {
            name,
            header: basename(header, ".h"),
            comment: unwrap((after ?? above)?.[1] ?? ""),
        };
    }

    /** @param {Node} node */
    declare(node) {
        const [begin, end] = [node.range.begin, node.range.end].map(
            (place) => (place.expansionLoc ?? place).offset ?? 0,
        );
        return this.declareAt(node.name ?? "", begin, end);
    }

    /** @param {Node} node @param {string} kind @returns {Member[]} */
    members(node, kind) {
        return (node.inner ?? [])
            .filter((member) => member.kind === kind)
            .map((member) => ({
                ...this.declare(member),
                type: parseType(member.type?.qualType ?? ""),
            }));
    }

    /** @param {Node} node */
    readEnum(node) {
        const group = this.groups++;
        for (const member of node.inner ?? []) {
            if (member.name?.startsWith("INK_")) {
                const value = Number(member.inner?.[0].value);
                this.api.constants.push({ ...this.declare(member), type: "int32_t", value, group });
            }
        }
    }

    /** @param {Node} node */
    readTypedef(node) {
        const spelling = node.type?.qualType ?? "";
        const declared = this.declare(node);
        if (spelling.includes("(*)")) {
            // The tree has no names for a callback's parameters, so they are read from the text.
            const list = new RegExp(`\\(\\*${declared.name}\\)\\(([^)]*)\\)`).exec(
                this.source.text,
            );
            const parameters = (list?.[1] ?? "").split(",").map((parameter) => {
                const [, type, name] = /^\s*([^]*?)(\w+)$/.exec(parameter) ?? [];
                return { name, header: declared.header, comment: "", type: parseType(type) };
            });
            this.api.callbacks.push({
                ...declared,
                result: parseType(spelling.split("(")[0]),
                parameters,
            });
        } else if (spelling.startsWith("struct ")) {
            this.api.opaque.push(declared.name);
        } else {
            this.api.aliases.push({ ...declared, type: parseType(spelling) });
        }
    }

    /** @param {Node} node */
    readNode(node) {
        if (node.kind === "EnumDecl") {
            this.readEnum(node);
        } else if (!node.name?.startsWith("ink_")) {
            return;
        } else if (node.kind === "TypedefDecl") {
            this.readTypedef(node);
        } else if (node.kind === "RecordDecl" && node.completeDefinition) {
            this.api.structs.push({
                ...this.declare(node),
                fields: this.members(node, "FieldDecl"),
            });
        } else if (node.kind === "FunctionDecl") {
            const result = parseType(node.type?.qualType.split("(")[0] ?? "");
            const parameters = this.members(node, "ParmVarDecl").map((each) => ({
                ...each,
                comment: "",
            }));
            this.api.functions.push({ ...this.declare(node), result, parameters });
        }
    }

    readMacros() {
        const literals = /^#define (INK_\w+) \(?("[^"]*"|-?[\d.]+)(F?)\)?$/gm;
        for (const match of this.source.text.matchAll(literals)) {
            const [, name, literal, suffix] = match;
            const value = JSON.parse(literal);
            const real = suffix ? "float" : "double";
            const type =
                typeof value === "string" ? "string" : literal.includes(".") ? real : "int32_t";
            const declared = this.declareAt(name, match.index, match.index);
            this.api.constants.push({ ...declared, type, value, group: this.groups++ });
        }
    }
}

/** @returns {Api} */
export function readApi() {
    const reader = new Reader();
    /** @type {Node} */
    const tree = JSON.parse(
        clang(reader.source.text, ["-fsyntax-only", "-Xclang", "-ast-dump=json"]),
    );
    reader.readMacros();
    for (const node of tree.inner ?? []) {
        reader.readNode(node);
    }
    const { api } = reader;
    api.opaque = api.opaque.filter((name) => !api.structs.some((struct) => struct.name === name));
    return api;
}
