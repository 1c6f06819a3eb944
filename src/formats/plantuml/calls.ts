import type { Arrow } from '../../model/document';
import type { Id } from '../../model/ids';

/** Who called whom. An end that is undefined is the diagram's edge. */
export interface Call {
  readonly from: Id | undefined;
  readonly to: Id | undefined;
  readonly head?: Arrow['head'];
}

/** Knows which call a `return` answers. Like PlantUML, it goes by the order of the text, whatever the branches. */
export class Calls {
  last: Call | undefined;
  /** The calls that began an activation. */
  private readonly active: Call[] = [];
  /** Whether a group has ended since the last call. */
  private isAfterGroup = false;

  get activating(): Call | undefined {
    return this.active.at(-1);
  }

  add(call: Call): void {
    this.last = call;
    this.isAfterGroup = false;
  }

  endGroup(): void {
    this.isAfterGroup = true;
  }

  /** An activation is put down to the last call, whichever lifeline it is on. */
  activate(): void {
    if (this.last && !this.isAfterGroup) this.active.push(this.last);
  }

  /** This ends the latest activation, whichever lifeline has it. */
  deactivate(): void {
    this.active.pop();
  }
}
