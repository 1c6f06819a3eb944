import { getOrAdd } from './collections';

/** Numbers values by key, in the order in which they are first seen. */
export class Interner<Value> {
  readonly values: Value[] = [];
  private readonly numbers = new Map<string, number>();

  numberOf(key: string, create: () => Value): number {
    return getOrAdd(this.numbers, key, () => this.values.push(create()) - 1);
  }
}
