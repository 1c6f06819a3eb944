import { unusedName } from '../../basics/collections';
import type { Chart } from '../../model/document';
import type { Id } from '../../model/ids';
import { readAnnotations } from '../annotations';
import type { Memory, Source } from '../source';
import { Reading } from './builder';
import { findDiagrams } from './find';
import type { SequenceLanguage } from './language';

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
  for (const { language, builder } of findDiagrams(reading)) {
    const chart = builder.finish(`Diagram ${diagrams.length + 1}`);
    diagrams.push(names.has(chart.name) ? { ...chart, name: unusedName(`${chart.name} `, names, 2) } : chart);
    names.add(diagrams[diagrams.length - 1].name);
    habits.set(chart.id, { kind: 'sequence', language });
  }
  const { statements, document } = readAnnotations(text, reading.annotations, reading.statements, diagrams, memory);
  return { text, document, statements, habits, leftOut: [...reading.leftOut], passedOver: reading.passedOver };
}
