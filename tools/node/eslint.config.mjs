// ESLint's rules for every script in the repository. Run it from the repository's root.
import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
    { ignores: ["build*/", "engines/web/src/abi.ts"] },
    js.configs.recommended,
    ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
    {
        rules: {
            curly: "error",
            eqeqeq: "error",
            "no-shadow": "error",
            "no-var": "error",
            "prefer-const": "error",
            // tsc finds unknown names, and knows the globals of both Node and the browser.
            "no-undef": "off",
        },
    },
];
