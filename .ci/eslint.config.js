import js from "@eslint/js";
import globals from "globals";

// What tsc lets pass in a JSDoc comment, and what to say of it.
const JSDOC_FAULTS = [
  [/[{<|,:(] *any\b *[}>|,)[]/, "Give this a type. Those of requests and replies are in api.js."],
  [/@(param|returns|property|template|type)\b.* @\w/, "Give each tag a line of its own."],
];

const plainJsdoc = {
  create: (context) => ({
    Program() {
      for (const { value, loc } of context.sourceCode.getAllComments()) {
        for (const [pattern, message] of JSDOC_FAULTS) {
          if (pattern.test(value)) context.report({ loc, message });
        }
      }
    },
  }),
};

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    plugins: { paperrace: { rules: { "plain-jsdoc": plainJsdoc } } },
    rules: {
      eqeqeq: ["error", "smart"],
      // A user's text must never be parsed as markup.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "insertAdjacentHTML" },
      ],
      "no-restricted-globals": [
        "error",
        { name: "fetch", message: "Only server.js talks to the server." },
        ...["history", "sessionStorage", "localStorage"].map((name) => ({
          name,
          message: "State changes through the store, and only store/homes.js writes it down.",
        })),
      ],
      // Code that reads at first sight.
      "paperrace/plain-jsdoc": "error",
      "id-denylist": ["error", "own"],
      "id-length": ["error", { exceptions: ["x", "y", "n", "_"], properties: "never" }],
      "max-lines-per-function": ["error", 40],
      "no-multi-assign": "error",
      "no-nested-ternary": "error",
      "no-return-assign": ["error", "always"],
      "no-unused-expressions": "error",
    },
  },
  { files: ["**/server.js", "**/store/homes.js"], rules: { "no-restricted-globals": "off" } },
];
