export type StageContext = object;
export type StageOutput = object;
