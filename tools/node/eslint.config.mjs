// ESLint's rules for every script in the repository. Run it from the repository's root.
import js from "@eslint/js";

export default [
    { ignores: ["build*/"] },
    js.configs.recommended,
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
