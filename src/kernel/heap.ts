/** A binary heap of numbered nodes, the lowest priority on top. */
export interface Heap {
  readonly nodes: number[];
  readonly priorities: number[];
}

export function pushNode({ nodes, priorities }: Heap, node: number, priority: number): void {
  let place = nodes.length;
  for (let parent = (place - 1) >> 1; place > 0 && priorities[parent] > priority; parent = (place - 1) >> 1) {
    nodes[place] = nodes[parent];
    priorities[place] = priorities[parent];
    place = parent;
  }
  nodes[place] = node;
  priorities[place] = priority;
}

/** For a heap that is not empty. */
export function popNode({ nodes, priorities }: Heap): number {
  const top = nodes[0];
  const last = nodes.length - 1;
  let place = 0;
  for (let child = 1; child < last; child = 2 * place + 1) {
    if (child + 1 < last && priorities[child + 1] < priorities[child]) child++;
    if (priorities[child] >= priorities[last]) break;
    nodes[place] = nodes[child];
    priorities[place] = priorities[child];
    place = child;
  }
  nodes[place] = nodes[last];
  priorities[place] = priorities[last];
  nodes.pop();
  priorities.pop();
  return top;
}
