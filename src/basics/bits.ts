/** Sets of lifelines are bit masks. The bits above the lifelines stand for messages in flight between blocks. */
const singletons: bigint[] = [];

export const bit = (index: number): bigint => (singletons[index] ??= 1n << BigInt(index));

export const meets = (one: bigint, other: bigint): boolean => (one & other) !== 0n;

export const has = (set: bigint, index: number): boolean => (set & bit(index)) !== 0n;

export const minus = (set: bigint, removed: bigint): bigint => set & ~removed;

export function members(set: bigint): number[] {
  const digits = set.toString(2);
  const indexes: number[] = [];
  for (let at = digits.lastIndexOf('1'); at >= 0; at = at > 0 ? digits.lastIndexOf('1', at - 1) : -1) {
    indexes.push(digits.length - 1 - at);
  }
  return indexes;
}
