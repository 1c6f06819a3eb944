import type { ChangeSet } from '@codemirror/state';
import { firstIndex } from '../../basics/collections';

/** A file's text as the pane holds it: with no byte order mark, and one character for each line end. */
export class PaneText {
  readonly shown: string;
  /** Where the file has the characters that the pane lacks. */
  private readonly hidden: readonly number[];

  constructor(readonly written: string) {
    this.shown = written.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
    this.hidden = [...written.matchAll(/^\uFEFF|(?<=\r)\n/g)].map(({ index }) => index);
  }

  inPane(offset: number): number {
    return offset - firstIndex(this.hidden.length, (at) => this.hidden[at] >= offset);
  }

  inFile(offset: number): number {
    return offset + firstIndex(this.hidden.length, (at) => this.hidden[at] - at > offset);
  }

  /** The file after a change in the pane. A new line ends as the one that it was typed in. */
  after(changes: ChangeSet): string {
    const { written } = this;
    let [text, reached] = ['', 0];
    changes.iterChanges((from, to, _from, _to, inserted) => {
      const start = this.inFile(from);
      const lineEnd = (/\r\n?|\n/.exec(written.slice(start)) ?? /\r\n?|\n/.exec(written))?.[0];
      text += written.slice(reached, start) + inserted.sliceString(0, inserted.length, lineEnd);
      reached = this.inFile(to);
    });
    return text + written.slice(reached);
  }
}
