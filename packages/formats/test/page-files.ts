import { zipSync, zlibSync } from 'fflate';
import { readDocumentFile } from '../src/browser.js';

export const bytesOf = (content) =>
  typeof content === 'string' ? new TextEncoder().encode(content) : content;

export async function textOf(name, content, notes = []) {
  return (await readDocumentFile(name, bytesOf(content), { note: (note) => notes.push(note) })).text;
}

export const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytesOf(content)])));

export const relationships = (...targets) =>
  `<Relationships>${targets.map(([type, target], at) => `<Relationship Id="r${at}" Type="x/${type}" Target="${target}"/>`).join('')}</Relationships>`;

/** An A4 PDF in Helvetica. A page is its lines, each `[text, x, y, size]` with y from the top, or else its content. */
export function pdf(pages) {
  const draw = ([text, x, y, size = 10]) =>
    `BT /F ${size} Tf ${x} ${842 - y} Td <${Buffer.from(text, 'latin1').toString('hex')}> Tj ET`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(' ')}]>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>',
    ...pages.flatMap((page, at) => {
      const content = Buffer.from(zlibSync(Array.isArray(page) ? bytesOf(page.map(draw).join('\n')) : page));
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents ${5 + 2 * at} 0 R>>`,
        `<</Filter/FlateDecode/Length ${content.length}>>\nstream\n${content.toString('latin1')}\nendstream`,
      ];
    }),
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF\n`, 'latin1');
}
