// What the referee's routes send, for the type checker alone. The originals are the Structs of the
// same names in table/referee/.

interface HouseRule { name: string; text: string }
interface Finding { title: string; clauses: string[]; error: string }
interface Bar { outcome: string; chance: number; percent: string; figure: string }
interface Chart { title: string; badge: string; bars: Bar[]; mean: string; policy: string; estimate: string }
interface RollAsked { purpose: string; kind: "dice" | "cards"; count: number; faces: string[] }
interface Passage { standing: string; overrides: string[]; overridden_by: string[] }
interface Tonight { game?: string; layers?: string[]; settings: Record<string, string>; house: HouseRule[] }
interface Field { name: string; label: string; default: number | boolean | string; kind: string; least: number; most: number; values: Pair[]; unless: string }
interface FormOffered { id: string; title: string; fields: Field[] }
interface Said { step: string; kind: string; verdict: Verdict; chart: Chart | null; events: LogEvent[] }
interface Chances { now: Chart | null; aims: Record<string, Chart> }

interface Evening {
  games: Record<string, string>;
  game: string;
  notice: string;
  stack: string[];
  layers: { id: string; title: string; text: string; on: boolean }[];
  settings: SettingField[];
  forms: FormOffered[];
}

interface Showing {
  title: string;
  text: string;
  svg: string;
  focus: number[] | null;
  dice: Record<string, string>;
  said: Said[];
  differs: boolean;
  others: number;
}

interface Move {
  tonight?: Tonight;
  text?: string;
  at?: number | null;
  editing?: boolean;
  seat?: number | null;
  picks?: string[];
  dials?: Record<string, number>;
  do?: "look" | "tap" | "press" | "try" | "step" | "roll";
  words?: string;
}

interface WhatIf {
  title: string;
  text: string;
  stack: string[];
  said: Said[];
  ahead: string[];
  obstacle: Said | null;
  refusal: Said | null;
  seat: number | null;
  waiting: number[];
  question: string;
  is_window: boolean;
  winners: number[] | null;
  roll: RollAsked | null;
  scene: Scene;
  suggestions: string[];
}
