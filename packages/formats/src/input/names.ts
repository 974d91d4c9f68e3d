export function nameOf(path: string): string {
  return path === '-' ? 'standard input' : path;
}

/** The last part of a path. */
export function fileNameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

export function hasExtension(path: string, extensions: readonly string[]): boolean {
  const name = path.toLowerCase().replace(/\.(gz|zst)$/, '');
  return extensions.some((extension) => name.endsWith(extension));
}
