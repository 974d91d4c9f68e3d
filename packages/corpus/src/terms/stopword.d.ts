// The package has no types. This build of it loads faster than its CommonJS entry.
declare module 'stopword/dist/stopword.esm.min.mjs' {}
