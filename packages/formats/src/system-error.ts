import { getSystemErrorMap } from 'node:util';
import { IsoglossError } from '@isogloss/core';

const REMEDIES = new Map([
  ['ENOENT', 'Check the path.'],
  ['ENOTDIR', 'Check the path.'],
  ['EISDIR', 'Name a file.'],
  ['EACCES', 'Check its permissions.'],
  ['ENOSPC', 'Free some space, or write elsewhere.'],
  ['EDQUOT', 'Free some space, or write elsewhere.'],
]);

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** An error of the operating system as a message for the user. Any other error comes back as it is. */
export function explained(error: unknown, file: string, action: 'read' | 'written'): unknown {
  if (!(error instanceof Error && 'syscall' in error && 'errno' in error)) return error;
  const [code, reason] = getSystemErrorMap().get(Number(error.errno)) ?? ['', error.message];
  return new IsoglossError(
    'system',
    `The file cannot be ${action}: ${code === 'EISDIR' ? 'it is a folder' : reason}.`,
    {
      place: { file },
      remedy: REMEDIES.get(code),
      cause: error,
    },
  );
}
