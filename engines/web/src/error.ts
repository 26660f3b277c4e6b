// What every failed call throws.

/** The library's statuses in order, and then the package's own. */
const CODES = [
    "argument",
    "stale",
    "unknown",
    "limit",
    "memory",
    "unsupported",
    "file",
    "format",
    "authority",
    "disposed",
] as const;

export type ErrorCode = (typeof CODES)[number];

/** The call that threw this has changed nothing. */
export class InkfieldError extends Error {
    override readonly name = "InkfieldError";

    constructor(
        readonly code: ErrorCode,
        message: string,
    ) {
        super(message);
    }
}

export function errorOfStatus(status: number, message: string): InkfieldError {
    return new InkfieldError(CODES[status - 1], message);
}

/** The number of one of a list of words. */
export function choose<Word extends string>(
    words: readonly Word[],
    word: Word,
    name: string,
): number {
    const number = words.indexOf(word);
    if (number < 0) {
        throw new InkfieldError(
            "argument",
            `${name} must be one of ${words.join(", ")}, not "${word}"`,
        );
    }
    return number;
}
