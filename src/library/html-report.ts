import { checks } from '../analysis/checks';
import { topologyOf } from '../analysis/topology';
import { whatIfTables } from '../analysis/what-if/tables';
import { reportHtml, verdictHtml, type ReportInput } from '../render/report';
import { ifDecided } from '../semantics/budget';
import { reply } from '../semantics/reply';
import { withDefaults } from './defaults';
import { newElk } from './elk';
import { analyseWith, validate, type AnalysisOptions } from './options';
import { asInputError, fileName, readOrThrow, type Input, type Readable } from './read';

export type ReportOptions = AnalysisOptions;

/** The page, and its summary as HTML. */
export async function reportOn(file: Readable, options: ReportOptions): Promise<{ html: string; verdict: string }> {
  try {
    const { document, results } = analyseWith(withDefaults(file.source, options), options);
    const content: ReportInput = {
      name: fileName(file),
      source: file.source,
      document,
      results,
      only: options.checks && checks.map(({ id }) => id).filter((id) => options.checks?.includes(id)),
      whatIf: async () => whatIfTables(document, options.budget),
      topologyOf: async (part) => ifDecided(() => topologyOf(part)),
      elk: await newElk(),
      witnessOf: async ({ fingerprint }) => reply(() => results.witness(fingerprint)),
    };
    return { html: await reportHtml(content), verdict: verdictHtml(content) };
  } catch (error) {
    throw asInputError(error, file.path);
  }
}

/** Writes one HTML page with each finding's diagram and witness, or rejects with an `InputError`. */
export async function report(input: Input, options: ReportOptions = {}): Promise<string> {
  validate(options);
  return (await reportOn(readOrThrow(input), options)).html;
}
