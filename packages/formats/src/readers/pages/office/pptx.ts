import type { MarkedText } from '@isogloss/core';
import { definePlugin, type Input, type Reader } from '@isogloss/core';
import { attributeOf, childAt } from '../../xml/units.js';
import type { Archive } from '../archive.js';
import { Paragraphs } from '../paragraphs.js';
import { notingHiddenText, wholeFileReader } from '../whole-file.js';
import { addDrawing, addFigures } from './drawing.js';
import { isOn, openPackage, type Relationships, relationshipsOf, targetsOf } from './package.js';

/** The placeholders that are the same on every slide. */
const FURNITURE = new Set(['sldNum', 'dt', 'ftr', 'hdr']);

export const pptxReader = definePlugin('reader', {
  name: 'pptx',
  description: "A PowerPoint deck as one document: each slide, then its speaker's notes",
  create: (): Reader => wholeFileReader(['.pptx', '.pptm', '.ppsx', '.potx'], readDeck),
});

async function readDeck(input: Input): Promise<MarkedText> {
  const { archive, main } = await openPackage(input, 'a .pptx file', 'ppt/presentation.xml');
  const parts = await relationshipsOf(archive, main);
  const slides = new Set<string>();
  for await (const { element } of archive.units(main, { roots: ['presentation'], units: ['sldId'] })) {
    // Of its two attributes named id, the one with a prefix names the part.
    const [, id] = Object.entries(element.attributes).find(([name]) => name.endsWith(':id')) ?? [];
    slides.add(parts.get(id)?.target ?? '');
  }
  const paragraphs = new Paragraphs(input.name);
  for (const slide of slides) {
    const links = await relationshipsOf(archive, slide);
    if (!(await addShapes(paragraphs, archive, slide, links))) continue;
    await addFigures(paragraphs, archive, links);
    for (const notes of targetsOf(links, 'notesSlide'))
      await addShapes(paragraphs, archive, notes, await relationshipsOf(archive, notes));
  }
  return notingHiddenText(paragraphs, input);
}

/** False for a hidden slide. */
async function addShapes(
  paragraphs: Paragraphs,
  archive: Archive,
  part: string,
  links: Relationships,
): Promise<boolean> {
  let isShown = true;
  const shapes = archive.units(part, { roots: ['sld', 'notes'], units: ['sp', 'graphicFrame'] });
  for await (const { element, ancestors } of shapes) {
    isShown = isOn(ancestors[0].attributes.show);
    const about = childAt(element, 'nvSpPr') ?? childAt(element, 'nvGraphicFramePr');
    if (FURNITURE.has(attributeOf(childAt(about, 'nvPr', 'ph'), 'type') ?? '')) continue;
    if (ancestors.some(({ name }) => name === 'Fallback')) continue;
    addDrawing(
      paragraphs,
      element,
      links,
      !isShown || isOn(attributeOf(childAt(about, 'cNvPr'), 'hidden') ?? '0'),
    );
  }
  return isShown;
}
