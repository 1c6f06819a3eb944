/**
 * Keeps several sets in the one bit set that a walk carries. One packed state is a subset of another exactly when
 * each of its sets is, so a walk still drops the states that others dominate.
 */
export class Packing {
  private readonly fields: readonly { readonly width: bigint; readonly mask: bigint }[];

  /** The widths in bits of all the sets but the last, which may have any size. */
  constructor(widths: readonly number[]) {
    this.fields = widths.map(BigInt).map((width) => ({ width, mask: (1n << width) - 1n }));
  }

  pack(sets: readonly bigint[]): bigint {
    const { fields } = this;
    return fields.reduceRight((state, { width }, index) => (state << width) | sets[index], sets[fields.length]);
  }

  unpack(state: bigint): bigint[] {
    const sets: bigint[] = [];
    let rest = state;
    for (const { width, mask } of this.fields) {
      sets.push(rest & mask);
      rest >>= width;
    }
    sets.push(rest);
    return sets;
  }
}
