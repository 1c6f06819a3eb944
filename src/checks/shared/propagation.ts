export interface PropagationDetails {
  readonly lifeline: string;
  /** What its triggering traces share, as a regular expression. */
  readonly prefix: string;
}
