import { sequence } from '@mermaid-js/diagram-sequence';
import { hostedIn } from '../formats/hosts';

/** The first error that Mermaid's own parser has for one of a source's Mermaid diagrams. */
export function mermaidRefuses({ text, statements, habits }) {
  const { masked, stretches } = hostedIn(text);
  const heads = statements.filter(({ id, part }) => part === '' && habits.get(id)?.language?.id === 'mermaid');
  return heads
    .flatMap(({ start }, index) => {
      const end = Math.min(stretches.find((one) => one.end > start).end, heads[index + 1]?.start ?? Infinity);
      return sequence.parse(masked.slice(start, end), { config: {} }).diagnostics;
    })
    .find(({ severity }) => severity === 'error')?.message;
}
