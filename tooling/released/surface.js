// What a program may depend on, as one line for each name. Run by itself, this adds today's lines to the record.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { API, SymbolFlags } from 'typescript/sync';
import { runnerImport } from 'vite';
import { PACKAGES, ROOT } from '../workspace.js';

const RECORD = new URL('surface.txt', import.meta.url);

export const releasedSurface = () =>
  existsSync(RECORD) ? readFileSync(RECORD, 'utf8').trimEnd().split(/\r?\n/) : [];

export async function currentSurface() {
  const entries = [...PACKAGES.values()].flatMap(({ folder, manifest }) =>
    Object.entries(manifest.exports ?? {}).map(([path, file]) => ({
      name: manifest.name + path.slice(1),
      file: join(folder, file),
    })),
  );
  const { module } = await runnerImport(join(ROOT, 'apps/cli/src/program.ts'));
  return [
    ...(await Promise.all(entries.map(values))).flat(),
    ...declarations(entries),
    ...commandLine(module.createProgram(), 'isogloss'),
    ...(await plugins()),
  ];
}

async function values({ name, file }) {
  return Object.keys(await import(pathToFileURL(file))).map((value) => `${name} value ${value}`);
}

/** Types, and the members of interfaces and classes, which is where the names of options are. */
function declarations(entries) {
  const files = entries.map(({ file }) => file.replace(/\.js$/, '.d.ts'));
  const api = new API({ cwd: ROOT });
  try {
    const compilerOptions = { strict: true, skipLibCheck: true };
    const [{ program, checker }] = api
      .createSnapshot({ createPrograms: [{ rootFiles: files, compilerOptions }] })
      .getProjects();
    return entries.flatMap(({ name }, at) =>
      checker
        .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(files[at])))
        .flatMap((exported) => {
          const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
          if (!(symbol.flags & SymbolFlags.Type)) return [];
          const members = checker
            .getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol))
            .filter(
              ({ name, declarations }) => /^[a-z]/i.test(name) && !/node_modules/.test(declarations[0]?.path),
            );
          return ['', ...members.map((member) => `.${member.name}`)].map(
            (member) => `${name} type ${exported.name}${member}`,
          );
        }),
    );
  } finally {
    api.close();
  }
}

/** What may be left out or repeated has a line that says so, since that is part of the promise. */
function commandLine(command, name) {
  const given = (what, { argChoices = [], variadic }, isOptional) => [
    `${name} ${what}`,
    ...argChoices.map((choice) => `${name} ${what} = ${choice}`),
    ...(variadic ? [`${name} ${what} takes several`] : []),
    ...(isOptional ? [`${name} ${what} is optional`] : []),
  ];
  return [
    name,
    ...command.registeredArguments.flatMap((argument, at) =>
      given(`argument ${at + 1}`, argument, !argument.required),
    ),
    ...command.options.flatMap((option) => [
      ...given(option.long + (option.isBoolean() ? '' : ' VALUE'), option, !option.mandatory),
      ...(option.short ? [`${name} ${option.short} is ${option.long}`] : []),
    ]),
    ...command.commands.flatMap((child) => commandLine(child, `${name} ${child.name()}`)),
  ];
}

async function plugins() {
  const load = (name) => import(pathToFileURL(join(PACKAGES.get(name).folder, 'dist/index.js')));
  const [{ KINDS }, { namedMethods, standardRegistry }] = await Promise.all(
    ['@isogloss/core', '@isogloss/pipeline'].map(load),
  );
  return [
    ...Array.from(namedMethods.keys(), (name) => `method ${name}`),
    ...KINDS.flatMap((kind) => standardRegistry.list(kind)).flatMap(({ kind, name, options }) => [
      `plugin ${kind} ${name}`,
      ...Object.keys(options.shape).map((option) => `plugin ${kind} ${name}:${option}`),
    ]),
  ];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const lines = new Set([...releasedSurface(), ...(await currentSurface())]);
  writeFileSync(RECORD, `${[...lines].sort().join('\n')}\n`);
}
