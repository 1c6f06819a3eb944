/** The strongly connected components that hold a cycle, by Tarjan's method without recursion. */
export function cyclicComponents<Node>(nodes: Iterable<Node>, next: (node: Node) => readonly Node[]): Node[][] {
  const components: Node[][] = [];
  const lows = new Map<Node, number>();
  const stack: Node[] = [];
  const frames: { node: Node; index: number; successors: readonly Node[]; at: number }[] = [];
  const enter = (node: Node): void => {
    frames.push({ node, index: lows.size, successors: next(node), at: 0 });
    lows.set(node, lows.size);
    stack.push(node);
  };
  for (const root of nodes) {
    if (!lows.has(root)) enter(root);
    for (let frame = frames.at(-1); frame; frame = frames.at(-1)) {
      const { node, successors } = frame;
      if (frame.at < successors.length) {
        const low = lows.get(successors[frame.at]);
        if (low === undefined) enter(successors[frame.at]);
        else {
          lows.set(node, Math.min(low, lows.get(node) as number));
          frame.at++;
        }
        continue;
      }
      frames.pop();
      if (lows.get(node) !== frame.index) continue;
      const component = stack.splice(stack.lastIndexOf(node));
      for (const member of component) lows.set(member, Infinity);
      if (component.length > 1 || successors.includes(node)) components.push(component);
    }
  }
  return components;
}
