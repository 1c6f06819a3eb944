import { expect, it } from 'vitest';
import { readSource } from '../../formats';
import { lower } from './flow';

it('lowers choices that nest deeply across many lifelines', () => {
  const votes = (member) =>
    member > 12 ? 'C->>M1: commit' : `alt\nM${member}->>C: yes\n${votes(member + 1)}\nelse\nM${member}->>C: no\nend`;
  const { document } = readSource(`sequenceDiagram\n${votes(1)}\n`);
  expect(lower(document, document.diagrams[0]).nodesByBlock.size).toBe(24);
});
