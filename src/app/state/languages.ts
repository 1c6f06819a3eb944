import type * as formats from '../../formats';
import { readAsZ120, updateZ120 } from '../../formats/basic';
import type { Source } from '../../formats/source';
import type { Habits } from '../../formats/z120/read';

type Languages = Pick<typeof formats, 'readSource' | 'updateSource'>;

/** Z.120 alone, until `every-language` has loaded. Whoever brings a text into the editor sees to that first. */
export const languages: { current: Languages } = {
  current: {
    readSource: readAsZ120,
    updateSource: (source, document) => updateZ120(source as Source<Habits>, document),
  },
};
