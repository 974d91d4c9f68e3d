import { IsoglossError, messageOf } from '@isogloss/core';
import koffi from 'koffi';

type Argument = number | string | Float32Array | Int32Array;
type Routine = (...parameters: readonly Argument[]) => void;

// BLAS has a C interface. Debian's build has none for LAPACK, so those go by their Fortran symbols:
// every argument is a pointer, and the length of the one-letter string follows at the end.
const SIGNATURES = {
  setThreads: 'void openblas_set_num_threads(int)',
  sgemm:
    'void cblas_sgemm(int, int, int, int, int, int, float, void *, int, void *, int, float, void *, int)',
  ssyrk: 'void cblas_ssyrk(int, int, int, int, int, float, void *, int, float, void *, int)',
  strmm: 'void cblas_strmm(int, int, int, int, int, int, int, float, void *, int, void *, int)',
  strsm: 'void cblas_strsm(int, int, int, int, int, int, int, float, void *, int, void *, int)',
  spotrf: 'void spotrf_(const char *, void *, void *, void *, void *, size_t)',
  spotri: 'void spotri_(const char *, void *, void *, void *, void *, size_t)',
  ssytrd:
    'void ssytrd_(const char *, void *, void *, void *, void *, void *, void *, void *, void *, void *, size_t)',
} as const;

export type Library = Readonly<Record<keyof typeof SIGNATURES, Routine>>;

const opened = new Map<string, Library>();

export function usualLibrary(): string {
  if (process.platform === 'win32') return 'libopenblas.dll';
  if (process.platform !== 'darwin') return 'libopenblas.so.0';
  return `${process.arch === 'arm64' ? '/opt/homebrew' : '/usr/local'}/opt/openblas/lib/libopenblas.dylib`;
}

export function openLibrary(file: string): Library {
  const library = opened.get(file) ?? bind(file);
  opened.set(file, library);
  return library;
}

function bind(file: string): Library {
  try {
    const native = koffi.load(file);
    const routines = Object.entries(SIGNATURES).map(([name, signature]) => [name, native.func(signature)]);
    return Object.fromEntries(routines) as Library;
  } catch (cause) {
    throw new IsoglossError('system', `OpenBLAS could not be loaded from "${file}" (${messageOf(cause)}).`, {
      remedy:
        'Install it (`apt-get install libopenblas0`, `brew install openblas`), set ISOGLOSS_OPENBLAS to ' +
        'the path of the library, or use the default back end, which needs nothing.',
      cause,
    });
  }
}
