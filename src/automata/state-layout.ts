/** A run of integers in every state of a search. */
export class Field {
  constructor(private readonly offset: number) {}

  get(state: Int32Array, index = 0): number {
    return state[this.offset + index];
  }

  set(state: Int32Array, value: number, index = 0): void {
    state[this.offset + index] = value;
  }
}

/** Hands out the fields of a state, so that one can be added without moving the others by hand. */
export class StateLayout {
  private width = 0;

  field(length = 1): Field {
    this.width += length;
    return new Field(this.width - length);
  }

  /** A state with 0 in every field. */
  blank(): Int32Array {
    return new Int32Array(this.width);
  }
}
