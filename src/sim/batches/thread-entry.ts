// The pool loads this file with `require`. Under tsx that would rewrite all that it imports to CommonJS, in which a
// run takes three times as long. What `import()` loads is left as it is.

export default import("./worker.js").then(({ playTask }) => playTask);
