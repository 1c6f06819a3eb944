import { flattened } from '../../basics/collections';
import type { Document, Item } from '../../model/document';
import { withOneBody } from '../../model/fragment-edits';
import { readingOf, statingReading } from '../../model/reading';
import { diagramFinder } from '../../model/references';
import { mapSiblings } from '../../model/rows';
import { withPlainSettings } from '../../model/scopes';
import { withoutLooseConstraints } from '../../model/time';
import { withoutStrays } from '../annotations';
import { isDecoration } from '../sequence/language';

/** Z.120 is read as exact, so a sketch must say what it is: once for the file, if all its diagrams are sketches. */
function withReadingsStated(document: Document): Document {
  const isSketch = document.diagrams.every((diagram) => readingOf(document, diagram) === 'sketch');
  const diagrams = document.diagrams.map((diagram) =>
    statingReading(diagram, readingOf(document, diagram), isSketch ? 'sketch' : 'exact'),
  );
  return statingReading({ ...document, diagrams }, isSketch ? 'sketch' : 'exact', 'exact');
}

/** A document from another language without what Z.120 cannot say, and a list of that. None of it affects a check. */
export function reduceToZ120(whole: Document): { document: Document; lost: string[] } {
  const document = withoutStrays(withReadingsStated(withPlainSettings(whole)));
  const find = diagramFinder(document);
  const lost = new Set<string>();
  const reduced = (item: Item): Item[] => {
    if (item.markup ?? item.appearance) lost.add('colours and other styling');
    if (item.kind === 'fragment') {
      if (item.keyword) lost.add('the keywords of groups');
      return [withOneBody(item)];
    }
    if (
      item.kind === 'reference' &&
      item.mayBeCaption &&
      item.expression.kind === 'name' &&
      !find(item.expression.name)
    )
      return [{ kind: 'note', id: item.id, label: item.expression.name, over: item.lifelines[0] }];
    if (item.kind === 'note' && (item.style || item.side || item.through))
      lost.add(
        item.style === 'unread' ? 'statements that were not read (kept as notes)' : 'the shapes of notes and dividers',
      );
    if (item.kind === 'send' || item.kind === 'receive') {
      if (item.arrow) lost.add('arrow styles and activations');
      if (item.number) lost.add('numbering');
    }
    if (!isDecoration(item)) return [item];
    lost.add('arrow styles and activations');
    return [];
  };
  const diagrams = document.diagrams.map((diagram) => {
    if (diagram.kind !== 'chart') return diagram;
    if (diagram.captions) lost.add('headers, footers and legends');
    if (diagram.lifelines.some(({ box }) => box)) lost.add('boxes');
    const items = mapSiblings(diagram.items, (siblings) => flattened(siblings.map(reduced)));
    const chart = withoutLooseConstraints({ ...diagram, isSketch: undefined, items });
    if (chart.constraints !== diagram.constraints) lost.add('time constraints on what is written as a note');
    return chart;
  });
  return { document: { ...document, diagrams }, lost: [...lost] };
}
