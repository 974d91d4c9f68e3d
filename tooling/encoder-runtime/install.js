// Installs transformers.js, and links it to where @isogloss/encoders looks for it.
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pnpm } from '../install/commands.js';
import { ROOT } from '../workspace.js';

const FOLDER = join(ROOT, 'tooling', 'encoder-runtime');
const PACKAGE = join('node_modules', '@huggingface', 'transformers');

// ONNX Runtime's install script only downloads its CUDA libraries.
pnpm(FOLDER, 'install', '--ignore-workspace', '--frozen-lockfile', '--ignore-scripts');
const link = join(ROOT, 'packages', 'encoders', PACKAGE);
mkdirSync(dirname(link), { recursive: true });
rmSync(link, { force: true });
symlinkSync(join(FOLDER, PACKAGE), link, 'junction');
