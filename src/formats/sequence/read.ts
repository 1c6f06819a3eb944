import { unusedName } from '../../model/collections';
import type { Chart } from '../../model/document';
import type { Id } from '../../model/ids';
import { readAnnotations } from '../annotations';
import type { Memory, Source } from '../source';
import { Reading } from './builder';
import type { SequenceLanguage } from './language';
import { openings, sequenceLanguages, stretchesOf } from './regions';

export interface SequenceHabits {
  readonly kind: 'sequence';
  readonly language: SequenceLanguage;
}

/** Reads every Mermaid, PlantUML and mscgen sequence diagram of a text, whatever stands around them. */
export function readSequences(text: string, memory?: Memory): Source<SequenceHabits> {
  const reading = new Reading(text, memory);
  const diagrams: Chart[] = [];
  const habits = new Map<Id, SequenceHabits>();
  const names = new Set<string>();
  const readAt = (language: SequenceLanguage, start: number, end: number, isQuoted: boolean): number => {
    const counts = [reading.statements.length, reading.annotations.length];
    const { builder, end: reached } = language.read(reading, { start, end, isQuoted });
    if (!builder) [reading.statements.length, reading.annotations.length] = counts;
    else {
      const chart = builder.finish(`Diagram ${diagrams.length + 1}`);
      diagrams.push(names.has(chart.name) ? { ...chart, name: unusedName(`${chart.name} `, names, 2) } : chart);
      names.add(diagrams[diagrams.length - 1].name);
      habits.set(chart.id, { kind: 'sequence', language });
    }
    return reached;
  };
  for (const { start, end, isQuoted, info } of stretchesOf(text)) {
    const stretch = text.slice(start, end);
    const named = sequenceLanguages.find(({ bareFences }) => bareFences?.includes(info ?? ''));
    if (named && !/@start/i.test(stretch)) readAt(named, start, end, isQuoted);
    else {
      openings.lastIndex = 0;
      for (let match = openings.exec(stretch); match; match = openings.exec(stretch)) {
        const which = match.findIndex((group, index) => index > 0 && group !== undefined);
        const after = openings.lastIndex;
        const reached = readAt(sequenceLanguages[which - 1], start + after - match[which].length, end, isQuoted);
        openings.lastIndex = Math.max(after, reached - start);
      }
    }
  }
  const { statements, document } = readAnnotations(text, reading.annotations, reading.statements, diagrams, memory);
  return { text, document, statements, habits, leftOut: [...reading.leftOut] };
}
