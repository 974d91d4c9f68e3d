import { listFiles, writeFileAtomic } from '@isogloss/formats';
import type { Command } from 'commander';
import { wholeNumber } from '../parse-values.js';
import { onFirstSignal } from '../signals.js';
import { openNotes } from '../terminal.js';

interface Flags {
  readonly port?: number;
  readonly browser: boolean;
}

export function addOpen(program: Command): void {
  program
    .command('open')
    .description('align, check and save in your browser; nothing leaves this computer')
    .argument('[files...]', 'documents, folders, memories or a project to start with')
    .option(
      '--port <n>',
      'where to serve the app; the browser keeps projects by port (default: 7467)',
      wholeNumber(0, 65_535),
    )
    .option('--no-browser', 'only print the address')
    .addHelpText('after', '\nExample:\n  isogloss open manual.en.pdf manual.de.docx')
    .action(async (paths: string[], { port, browser }: Flags) => {
      const note = openNotes(false);
      const { serveApp } = await import('@isogloss/web');
      const files = (await Promise.all(paths.map((path) => listFiles(path, { note })))).flat();
      const server = await serveApp({ files, port });
      const stopped = new Promise(onFirstSignal);
      await writeFileAtomic('-', `${server.url}\n`);
      note('The app is at this address, for this computer only. Ctrl-C stops serving it.');
      if (browser) {
        const { default: open } = await import('open');
        await open(server.url).catch(() => note('No browser could be started. Open the address in one.'));
      }
      await stopped;
      await server.close();
    });
}
