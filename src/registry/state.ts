export type RunState = object;
