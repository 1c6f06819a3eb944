// Copying an object between threads costs for each of its fields, even an undefined one. A racy log has thousands of
// findings with some twenty fields, most of them unused, so they travel as one list for each field that is in use.

import { transferHandlers } from 'comlink';
import type { Finding } from '../checks/check';
import type { Outcome } from '../library/session';

export interface Columns {
  readonly length: number;
  /** An object in place of a list holds the columns of a field whose values are all objects. */
  readonly fields: Readonly<Record<string, readonly unknown[] | Columns>>;
}

type Row = Record<string, unknown>;

const isRow = (value: unknown): value is Row => value?.constructor === Object;

export function columnsOf(rows: readonly object[]): Columns {
  const lists: Record<string, unknown[]> = {};
  (rows as readonly Row[]).forEach((row, index) => {
    for (const key in row)
      if (row[key] !== undefined) (lists[key] ??= new Array<unknown>(rows.length).fill(undefined))[index] = row[key];
  });
  const fields = Object.entries(lists).map(([key, list]) => [key, list.every(isRow) ? columnsOf(list) : list] as const);
  return { length: rows.length, fields: Object.fromEntries(fields) };
}

export function rowsFrom({ length, fields }: Columns): object[] {
  const rows = Array.from({ length }, (): Row => ({}));
  for (const [key, column] of Object.entries(fields)) {
    const values = 'fields' in column ? rowsFrom(column) : column;
    for (let index = 0; index < length; index++) rows[index][key] = values[index];
  }
  return rows;
}

type Packed = Omit<Outcome, 'findings'> & { readonly findings: Columns };

/** Both sides of a worker call this before the first outcome passes. */
export function packOutcomes(): void {
  transferHandlers.set('outcome', {
    canHandle: (value): value is Outcome => isRow(value) && 'needsSearch' in value,
    serialize: (outcome: Outcome): [Packed, Transferable[]] => [
      { ...outcome, findings: columnsOf(outcome.findings) },
      [],
    ],
    deserialize: (packed: Packed): Outcome => ({ ...packed, findings: rowsFrom(packed.findings) as Finding[] }),
  });
}
