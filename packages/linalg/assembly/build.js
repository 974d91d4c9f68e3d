// Compiles the kernels and embeds them in a module, so that loading them needs no file or network.
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import asc from 'assemblyscript/asc';

const OPTIONS = [
  '-O3 --runtime stub --noAssert',
  '--importMemory --sharedMemory --maximumMemory 65536',
  // Warning 112 is about passing vectors to JavaScript, which none of the final exports does.
  '--disableWarning 112',
].flatMap((line) => line.split(' '));

async function compile(features) {
  let binary;
  const { error } = await asc.main(
    ['index.ts', '--baseDir', fileURLToPath(new URL('.', import.meta.url)), '--outFile', 'kernels.wasm']
      .concat(OPTIONS)
      .concat('--enable', features),
    {
      stderr: process.stderr,
      writeFile: (_name, contents) => {
        binary = contents;
      },
    },
  );
  if (error) throw error;
  return Buffer.from(binary).toString('base64');
}

const folder = new URL('../dist/wasm/', import.meta.url);
const plain = await compile('simd,threads');
const fused = await compile('simd,threads,relaxed-simd');
mkdirSync(folder, { recursive: true });
writeFileSync(
  new URL('binaries.js', folder),
  `export const plain = '${plain}';\nexport const fused = '${fused}';\n`,
);
