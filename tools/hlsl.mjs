// Translates the samplers of shaders/ from GLSL to HLSL, line for line and with their comments. It
// knows only as much GLSL as they use: tests/hosts runs the result, and so finds what it missed.
// usage: node tools/hlsl.mjs [--check]
import { readFileSync, writeFileSync } from "node:fs";

const FOLDER = new URL("../shaders/", import.meta.url);
const WIDTH = 100;

const TITLES = {
    ink_paint: "Inkfield's paint sampler",
    ink_cell_strip: "The cell strip's sampler",
    ink_primitive_data: "The sampler for primitive data",
};

/** @type {Record<string, string>} */
const WORDS = {
    vec2: "float2",
    vec3: "float3",
    vec4: "float4",
    ivec2: "int2",
    ivec3: "int3",
    ivec4: "int4",
    uvec2: "uint2",
    uvec3: "uint3",
    uvec4: "uint4",
    mat3: "float3x3",
    mix: "lerp",
    fract: "frac",
    dFdx: "ddx",
    dFdy: "ddy",
    floatBitsToInt: "asint",
    INK_IF: "if",
    point: "spot", // a keyword
    near: "nearer", // a macro on Windows
};

/** @type {Record<string, string>} */
const TEXTURES = {
    usampler2D: "Texture2D<uint4>",
    sampler2D: "Texture2D<float4>",
    sampler2DArray: "Texture2DArray<float4>",
};

/**
 * The names say what each must be, in the words from which Unity makes an inline sampler.
 * @type {Record<string, string>}
 */
const SAMPLERS = {
    ink_tiles: "ink_linear_clamp_sampler",
    ink_look_textures: "ink_trilinear_repeat_sampler",
};

/** @type {Record<string, (parts: string[]) => string>} */
const CALLS = {
    equal: ([left, right]) => `(${left} ==${right})`,
    lessThan: ([left, right]) => `(${left} <${right})`,
    greaterThan: ([left, right]) => `(${left} >${right})`,
    texelFetch: ([texture, place, level]) => `${texture}.Load(int3(${place.trim()},${level}))`,
    textureLod: ([texture, ...rest]) => `${texture}.SampleLevel(${SAMPLERS[texture]},${rest})`,
    textureGrad: ([texture, ...rest]) => `${texture}.SampleGrad(${SAMPLERS[texture]},${rest})`,
};

/**
 * HLSL has no constructors for structs, so each gets a function.
 * @param {string} struct
 */
function makerOf(struct) {
    return struct.replace(/^Ink/, "ink_make_").toLowerCase();
}

/** @param {string} code */
function addMakers(code) {
    return code.replace(/^struct (\w+) \{([^}]*)\};\n/gm, (declaration, struct, body) => {
        const fields = [...body.matchAll(/(\w+) (\w+);/g)];
        const parameters = fields.map(([, type, name]) => `${type} ${name}`).join(", ");
        const maker =
            `\n${struct} ${makerOf(struct)}(${parameters}) {\n` +
            `    ${struct} made = {${fields.map(([, , name]) => name).join(", ")}};\n` +
            "    return made;\n}\n";
        return declaration + (code.includes(`${struct}(`) ? maker : "");
    });
}

/**
 * @param {string} code
 * @param {number} open where a bracket opens
 * @returns {{parts: string[], end: number}} what commas part within it, and where it has closed
 */
function bracketAt(code, open) {
    const parts = [""];
    let depth = 0;
    for (let place = open + 1; place < code.length; place++) {
        depth += Number(code[place] === "(") - Number(code[place] === ")");
        if (depth < 0) {
            return { parts, end: place + 1 };
        } else if (depth === 0 && code[place] === ",") {
            parts.push("");
        } else {
            parts[parts.length - 1] += code[place];
        }
    }
    throw new Error(`A bracket is never closed: ${code.slice(open, open + 60)}`);
}

/**
 * @param {string} name
 * @param {string[]} parts
 * @param {string} next the character after the call
 */
function translateCall(name, parts, next) {
    if (name in CALLS) {
        return CALLS[name](parts);
    }
    if (name === "mat3" && parts.length === 1 && parts[0] !== "0.0") {
        throw new Error(`mat3(${parts[0]}) is diagonal in GLSL, and would be full in HLSL`);
    }
    if (/^([iu]?vec\d|mat3)$/.test(name) && parts.length === 1) {
        // A constructor needs every component, but a cast repeats a scalar.
        const [value] = parts;
        const open = value.search(/[^\w.]/);
        const isCall = value[open] === "(" && bracketAt(value, open).end === value.length;
        const cast = open < 0 || isCall ? `(${name})${value}` : `(${name})(${value})`;
        return ".[".includes(next) ? `(${cast})` : cast;
    }
    return `${name.startsWith("Ink") ? makerOf(name) : name}(${parts})`;
}

/**
 * @param {string} code
 * @returns {string}
 */
function translateCalls(code) {
    let done = "";
    for (let call; (call = /(\w+)\(/.exec(code));) {
        const { parts, end } = bracketAt(code, call.index + call[1].length);
        done += code.slice(0, call.index);
        done += translateCall(call[1], parts.map(translateCalls), code[end] ?? " ");
        code = code.slice(end);
    }
    return done + code;
}

/**
 * The operators that mean something else in HLSL, within one function. A matrix's columns become
 * its rows, so indexing stays as it is and the factors of a product change places.
 * @param {string} code
 */
function translateOperators(code) {
    /** @param {string} type */
    const declared = (type) =>
        [...code.matchAll(new RegExp(`\\b${type} (\\w+)[ ,;)]`, "g"))].map(([, name]) => name);
    const matrices = ["mat3", "transpose", ...declared("mat3")];
    const vectors = declared("[iu]?vec\\d");
    const factor = String.raw`[\w.]+(?:\((?:[^()]|\([^()]*\))*\))?`;
    /** @param {string} operand */
    const isMatrix = (operand) => matrices.includes(operand.split("(")[0]);
    return code
        .replace(new RegExp(`(${factor}) \\* (${factor})`, "g"), (product, left, right) =>
            isMatrix(left) || isMatrix(right) ? `mul(${right}, ${left})` : product,
        )
        .replace(/([\w.]+) ([=!]=) ([\w.]+)/g, (test, left, sign) =>
            vectors.includes(left) ? `${sign === "==" ? "all" : "any"}(${test})` : test,
        );
}

/** @param {string} code */
function translateDeclarations(code) {
    return code
        .replace(/^uniform \w+ (u?sampler\w+) (\w+);(.*)$/gm, (_, type, name, comment) => {
            const sampler = name in SAMPLERS ? `\nSamplerState ${SAMPLERS[name]};` : "";
            return `${TEXTURES[type]} ${name};${comment}${sampler}`;
        })
        .replace(/^const /gm, "static const ");
}

/**
 * Breaks lines that have grown too long, and lines arguments up with their bracket.
 * @param {string} code
 */
function layOut(code) {
    /** @type {number[]} */
    const columns = [];
    const lines = code.split("\n");
    for (let number = 0; number < lines.length; number++) {
        const indent = columns.at(-1);
        let line = indent ? " ".repeat(indent) + lines[number].trim() : lines[number];
        const comma = line.lastIndexOf(", ", WIDTH - 1);
        if (line.length > WIDTH && comma > 0 && !line.includes("//")) {
            lines.splice(number + 1, 0, line.slice(comma + 1));
            line = line.slice(0, comma + 1);
        }
        for (const { 0: bracket, index } of line.split("//")[0].matchAll(/[()]/g)) {
            if (bracket === "(") {
                columns.push(index + 1);
            } else {
                columns.pop();
            }
        }
        lines[number] = line;
    }
    return lines.join("\n");
}

/**
 * @param {string} text
 * @param {RegExp} words
 */
function rename(text, words) {
    return text.replace(words, (word) => (Object.hasOwn(WORDS, word) ? WORDS[word] : word));
}

/**
 * @param {string} name
 * @param {string} title
 */
function translate(name, title) {
    /** @type {string[]} */
    const comments = [];
    // The first paragraph is about GLSL. INK_IF is for software renderers, and becomes an `if`.
    let code = readFileSync(new URL(`${name}.glsl`, FOLDER), "utf8")
        .replace(/^(\/\/ .*\n)+/, "")
        .replace(/^(precision .*\n)+\n/m, "")
        .replace(/^\/\/ .*\n#define INK_IF.*\n\n/m, "")
        .replaceAll("INK_IF(", "INK_IF (")
        .replace(/\/\/.*/g, (comment) => `@${comments.push(comment) - 1}`);
    code = translateDeclarations(addMakers(code));
    code = translateCalls(
        code
            .split(/(?<=^\}\n)/m)
            .map(translateOperators)
            .join(""),
    );
    code = rename(code, /\w+/g).replace(/@(\d+)/g, (_, number) =>
        rename(comments[number], /\b[iu]?vec\d|(?<=InkPoint )point/g),
    );
    const guard = `${name.toUpperCase()}_HLSL`;
    return (
        `// ${title}, in HLSL; docs/rendering.md says how to feed it.\n` +
        `// tools/hlsl.mjs makes this file from ${name}.glsl: change that one.\n` +
        layOut(code).replace("\n\n", `\n\n#ifndef ${guard}\n#define ${guard}\n\n`) +
        "\n#endif\n"
    );
}

for (const [name, title] of Object.entries(TITLES)) {
    const file = new URL(`${name}.hlsl`, FOLDER);
    const text = translate(name, title);
    if (!process.argv.includes("--check")) {
        writeFileSync(file, text);
    } else if (readFileSync(file, "utf8") !== text) {
        console.error(`shaders/${name}.hlsl is not what its GLSL gives. Run: node tools/hlsl.mjs`);
        process.exitCode = 1;
    }
}
