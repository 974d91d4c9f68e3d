// Joins the modules that the compiler left in a package's dist/ into a few files. Node spends over half a
// millisecond on each module that it loads, in every command and every worker, and the packages have 500.
import { existsSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { extname, join, relative, resolve } from 'node:path';
import { rollup } from 'rollup';
import { manifestIn } from './workspace.js';

const DIST = resolve('dist');
const { exports = { '.': './dist/main.js' } } = manifestIn('.');
const entries = Object.values(exports).map((path) => resolve(path));
const modules = readdirSync(DIST, { recursive: true })
  .filter((file) => extname(file) === '.js')
  .map((file) => join(DIST, file));

// zod's 95 modules take twice as long to load as one file of them does, so they are joined too.
const ZOD = existsSync('node_modules/zod') ? realpathSync('node_modules/zod') : undefined;

const build = await rollup({
  input: Object.fromEntries(entries.map((path) => [relative(DIST, path).slice(0, -'.js'.length), path])),
  external: (specifier) => /^[\w@#]/.test(specifier) && !specifier.startsWith(DIST) && specifier !== 'zod',
  plugins: [exportAddressed(), joinZod()],
  onwarn(warning) {
    if (warning.code !== 'CIRCULAR_DEPENDENCY' && !isZod(warning.id)) throw new Error(warning.message);
  },
});
for (const path of modules) rmSync(path);
await build.write({
  dir: DIST,
  chunkFileNames: 'bundle/part.js',
  manualChunks: chunkOf,
  importAttributesKey: 'with',
  minifyInternalExports: false,
  hoistTransitiveImports: false,
});

/** Modules go together when the same entries need them, so that the one for browsers loads nothing of Node's. */
function chunkOf(id, { getModuleInfo }) {
  const importers = new Set([id]);
  for (const each of importers) for (const importer of getModuleInfo(each).importers) importers.add(importer);
  const needing = entries.flatMap((entry, number) => (importers.has(entry) ? [number] : []));
  return needing.length > 0 ? `part-${needing.join('-')}` : undefined;
}

function isZod(id) {
  return ZOD !== undefined && id?.startsWith(ZOD);
}

function joinZod() {
  return {
    name: 'join-zod',
    resolveId: (specifier) => (specifier === 'zod' ? join(ZOD, 'index.js') : null),
    banner: ({ moduleIds }) =>
      moduleIds.some(isZod) ? `/*! Includes zod.\n${readFileSync(join(ZOD, 'LICENSE'), 'utf8')}*/` : '',
  };
}

/**
 * A worker finds a task, a job or a plugin among the exports of the file at its `module: import.meta.url`.
 * So that file exports all that the module did, and under the same names.
 */
function exportAddressed() {
  const addressed = new Set();
  return {
    name: 'export-addressed',
    moduleParsed({ id }) {
      if (!readFileSync(id, 'utf8').includes('module: import.meta.url')) return;
      addressed.add(id);
      this.emitFile({ type: 'chunk', id, preserveSignature: 'strict' });
    },
    generateBundle(_, files) {
      const chunks = Object.values(files);
      for (const id of addressed) {
        const home = chunks.find(({ modules }) => id in modules);
        const lost = this.getModuleInfo(id).exports.find(
          (name) => !home.exports.includes(name) || home.exports.includes(`${name}$1`),
        );
        if (lost !== undefined) this.error(`Rename "${lost}" in ${id}: another module has that name too.`);
        const facade = chunks.find(({ facadeModuleId }) => facadeModuleId === id);
        if (facade !== home) delete files[facade.fileName];
      }
    },
  };
}
