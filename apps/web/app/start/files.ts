/** A file to read, wherever it comes from. */
export interface Offered {
  /** Its path, from the folder that was dropped. */
  readonly name: string;
  content(): Promise<Blob>;
}

/** What operating systems and Word leave in folders. */
const LITTER = /(^|\/)(\.|~\$|__MACOSX\/|(Thumbs\.db|desktop\.ini)$)/i;

export function picked(files: Iterable<File>): Offered[] {
  return [...files]
    .filter(({ webkitRelativePath }) => !LITTER.test(webkitRelativePath.replace(/^[^/]*/, '')))
    .map((file) => ({ name: file.webkitRelativePath || file.name, content: async () => file }));
}

/** To be called during the event, after which the browser forgets what was dropped. */
export async function dropped({ items }: DataTransfer): Promise<Offered[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : picked(file === null ? [] : [file]);
  });
  return (await Promise.all(found)).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<Offered[]> {
  if (entry.isFile) {
    const content = (): Promise<Blob> =>
      new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), content }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // Each call gives at most a hundred.
  for (let known = -1; children.length > known; ) {
    known = children.length;
    children.push(
      ...(await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))),
    );
  }
  return (await Promise.all(children.filter(({ name }) => !LITTER.test(name)).map(filesIn))).flat();
}

export async function example(): Promise<Offered[]> {
  const files: [name: string, text: string][] = await (await get('example/files.json')).json();
  return files.map(([name, text]) => ({ name, content: async () => new Blob([text]) }));
}

/** The files that were named to `isogloss open`, which put the key to them in the address. */
export async function served(key: string): Promise<Offered[]> {
  const init = { headers: { authorization: `Bearer ${key}` } };
  const names: string[] = await (await get('files/', init)).json();
  return names.map((name, at) => ({ name, content: async () => (await get(`files/${at}`, init)).blob() }));
}

async function get(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(await response.text());
  return response;
}
