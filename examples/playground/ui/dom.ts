/** Brings one part of the page up to date. It is called on every frame. */
export type Refresh = () => void;

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.getElementById(id);
  if (found === null) throw new Error(`index.html has no element with the id "${id}".`);
  return found as Kind;
}

/** Strings become text nodes, so nothing from a URL or a file can turn into markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: readonly (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function focusMap(): void {
  byId("canvas").focus({ preventScroll: true });
}

/** On a phone the panels lie below the map, so what they set off would otherwise happen out of sight. */
export function scrollToMap(): void {
  byId("game").scrollIntoView({ block: "nearest" });
}

/** Touches the page only when the value has changed. */
export function watch<Value>(read: () => Value, show: (value: Value) => void): Refresh {
  let shown: { readonly value: Value } | undefined;
  return () => {
    const value = read();
    if (shown && Object.is(shown.value, value)) return;
    shown = { value };
    show(value);
  };
}

export function watchText(target: HTMLElement, read: () => string): Refresh {
  return watch(read, (text) => target.replaceChildren(text));
}

export function clockText(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
