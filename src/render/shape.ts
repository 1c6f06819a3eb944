export type Attributes = Readonly<Record<string, string | number | undefined>>;

/** One SVG element. Attribute names are in camel case. */
export interface Shape {
  /** In a chart, it begins with the id of the element that it draws. */
  readonly key: string;
  readonly tag: 'path' | 'rect' | 'circle' | 'text' | 'tspan' | 'a' | 'g';
  readonly attributes: Attributes;
  readonly text?: string;
  readonly children?: readonly Shape[];
}
