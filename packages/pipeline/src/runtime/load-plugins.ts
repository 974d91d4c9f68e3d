import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { resolve as resolvePath } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type AnyPlugin, IsoglossError, isIsoglossError, messageOf, pluginsIn } from '@isogloss/core';
import { importPluginModule } from '@isogloss/threads';

/** Imports plugins from files, folders or installed packages, named from the working folder. */
export async function loadPlugins(specifiers: readonly string[]): Promise<AnyPlugin[]> {
  const plugins: AnyPlugin[] = [];
  for (const specifier of new Set(specifiers)) {
    try {
      plugins.push(...(await loadModule(specifier)));
    } catch (cause) {
      if (isIsoglossError(cause)) throw cause;
      throw new IsoglossError(
        'plugin',
        `The plugin module "${specifier}" could not be loaded: ${messageOf(cause)}`,
        { cause },
      );
    }
  }
  return plugins;
}

async function loadModule(specifier: string): Promise<AnyPlugin[]> {
  const url = await locate(specifier);
  const codeHash = await hashCode(url);
  // The query makes an edited file a new module, here and in the workers.
  const module = `${url.href}?code=${codeHash}`;
  const plugins = pluginsIn(await importPluginModule(module));
  if (plugins.length === 0) {
    throw new IsoglossError('plugin', `The module "${specifier}" exports no plugin.`, {
      remedy: 'Export what `defineMeasure` or `definePlugin` returns.',
    });
  }
  return plugins.map((plugin) => ({ ...plugin, module, codeHash }));
}

async function locate(specifier: string): Promise<URL> {
  const { resolve } = await import('import-meta-resolve');
  const path = specifier.startsWith('file:') ? fileURLToPath(specifier) : resolvePath(specifier);
  const manifest = resolvePath(path, 'package.json');
  if (existsSync(manifest)) {
    const { name, exports, main = 'index.js' } = JSON.parse(readFileSync(manifest, 'utf8'));
    return exports === undefined
      ? pathToFileURL(resolvePath(path, main))
      : new URL(resolve(name, pathToFileURL(manifest).href));
  }
  const index = resolvePath(path, 'index.js');
  if (existsSync(index)) return pathToFileURL(index);
  if (existsSync(path)) {
    if (statSync(path).isDirectory()) throw new Error('the folder has neither package.json nor index.js.');
    return pathToFileURL(path);
  }
  if (/^[./\\]|^\w+:|\.[cm]?js$/.test(specifier)) throw new Error('there is no such file.');
  return new URL(resolve(specifier, pathToFileURL(resolvePath('index.js')).href));
}

/** Covers the module, and the files that it imports by a relative path. */
async function hashCode(entry: URL): Promise<string> {
  const { init, parse } = await import('es-module-lexer');
  await init;
  const hash = createHash('sha256');
  const files = new Set([entry.href]);
  for (const file of files) {
    const code = readFileSync(new URL(file), 'utf8');
    hash.update(code);
    for (const { n: imported } of /\.[cm]?js$/.test(file) ? parse(code)[0] : []) {
      if (imported?.startsWith('.') && existsSync(new URL(imported, file)))
        files.add(new URL(imported, file).href);
    }
  }
  return hash.digest('hex').slice(0, 16);
}
