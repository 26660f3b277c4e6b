// Turns the headers' snake case into the other languages' cases.

/** @param {string} name in snake case, with or without the library's prefix */
export const pascal = (name) =>
    name
        .toLowerCase()
        .replace(/^ink_/, "")
        .replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());

/** @param {string} name */
export const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
