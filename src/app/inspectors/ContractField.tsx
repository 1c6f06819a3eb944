import { useState, type ReactElement } from 'react';
import { readContract } from '../../formats/protocols/terms';
import { ReadError } from '../../formats/source';
import { partWith } from '../../model/scopes';
import { withContract } from '../../model/setting-edits';
import { Refusal } from '../../model/well-formed';
import { TextInput } from '../controls/controls';
import { edit } from '../state/edit';
import { currentDiagram, diagramOf, useEditor } from '../state/store';

export function setContract(lifeline: string, written: string): boolean {
  const text = written.replace(/\s+/g, ' ');
  return edit((document) => {
    try {
      if (text) readContract(text);
    } catch (error) {
      throw error instanceof ReadError
        ? new Refusal(`The contract is unchanged. Column ${error.offset + 1}: ${error.message}`)
        : error;
    }
    return withContract(document, lifeline, text, currentDiagram());
  });
}

/** A contract that cannot be read stays in the field, so that it can be corrected. */
export function ContractField({ lifeline }: { lifeline: string }): ReactElement {
  const saved = useEditor(
    (state) =>
      partWith(state.source.document, diagramOf(state)).contracts?.find((one) => one.lifeline === lifeline)?.text ?? '',
  );
  const [refused, setRefused] = useState<{ text: string; over: string }>();
  const draft = refused?.over === saved ? refused.text : undefined;
  return (
    <label className="field contract">
      Contract
      <TextInput
        value={draft ?? saved}
        aria-invalid={draft !== undefined}
        placeholder="(?request ; !reply)*"
        onApply={(text) => setRefused(setContract(lifeline, text) ? undefined : { text, over: saved })}
      />
    </label>
  );
}
