import { expect, it } from 'vitest';
import { readSource, updateSource } from '..';
import { replaceDiagram } from '../../model/document-edits';
import { wrapInFragment } from '../../model/fragment-edits';

it('indents a new fragment like the lines that it encloses', () => {
  const source = readSource('sequenceDiagram\n  A->>B: x\n');
  const [chart] = source.document.diagrams;
  const wrapped = wrapInFragment(chart, [chart.items[0].id], 'alt');
  const { text } = updateSource(source, replaceDiagram(source.document, wrapped));
  expect(text).toBe('sequenceDiagram\n  alt\n  A->>B: x\n  else\n  end\n');
});
