// Voilà always starts a maths typesetter, which the book has no use for. This one does nothing.
globalThis.MathJax = { Hub: { Config() {}, Configured() {}, Queue() {}, Register: { StartupHook() {} } } };
