// Makes the tables of console commands and of command-line options from the program's own help.
import { execFileSync } from "node:child_process";

/** Runs of options that several commands share: a command that has each, and its first and last. */
const SHARED_OPTIONS = {
    surface: ["box", "tag", "not-underfoot"],
    canvas: ["box", "voxel-size", "max-radius"],
    hit: ["erase", "shape", "no-fit"],
    scope: ["clear", "surface", "max-slope"],
    search: ["find", "from", "roots"],
};

/** @param {string[]} heads @param {string[][]} rows each with code in its first cell */
function table(heads, rows) {
    /** @param {string[]} cells */
    const line = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
    const body = rows.map(([code, ...rest]) => line([`\`${code}\``, ...rest]));
    return [line(heads), `|${"---|".repeat(heads.length)}`, ...body].join("\n");
}

/** @param {string} program @param {string[]} lines */
function ask(program, lines) {
    const answers = execFileSync(program, ["run", "-"], { input: lines.join("\n") });
    return String(answers)
        .trim()
        .split("\n")
        .map((answer) => JSON.parse(answer));
}

/** @param {string} program */
export function commandTables(program) {
    /** @type {string[]} */
    const names = ask(program, ["help"])[0].commands;
    /** @type {{ usage: string, summary: string }[]} */
    const commands = ask(
        program,
        names.map((name) => `help ${name}`),
    );
    const shared = Object.entries(SHARED_OPTIONS).map(([name, [command, first, last]]) => {
        const { usage } = commands[names.indexOf(command)];
        const options = new RegExp(`\\[${first}\\b.*\\[${last}\\b[^ ]*`).exec(usage)?.[0];
        if (!options) {
            throw new Error(`${command} has no options from ${first} to ${last}`);
        }
        return [`<${name}>`, options];
    });
    const rows = commands.map(({ usage, summary }) => [
        shared.reduce((text, [name, options]) => text.replace(options, name), usage),
        summary.replaceAll("*", "`*`"),
    ]);
    return [
        table(["Usage", "What it does"], rows),
        table(
            ["Shared options", "Stand for"],
            shared.map(([name, options]) => [name, `\`${options}\``]),
        ),
    ].join("\n\n");
}

/** An indented line of help is a term and its meaning, which may go on in the next.
 * @param {string} program @param {string[]} mode none for the program's own usage */
export function optionTable(program, mode) {
    const help = String(execFileSync(program, [...mode, "--help"]));
    const terms = help
        .replace(/\n {3,}/g, " ")
        .matchAll(/^ {2}((?:--|inkfield ).*?) {2,}(\S.*)$/gm);
    const rows = [...terms].map(([, term, meaning]) => [
        term,
        meaning.replace(/--[\w-]+/g, "`$&`"),
    ]);
    return table(mode.length > 0 ? ["Option", "Meaning (default)"] : ["Usage", "Does"], rows);
}
