// What the frame gives to each of a game's screens.

export interface GameScreenProps {
  game: { id: string; title: string; system: string };
  branch: string;
  /** The branch's API path, to which a screen adds "/state" and the like. */
  base: string;
  /** From the address, after the "?". */
  query: URLSearchParams;
  /** Goes up whenever the branch may have changed: make it an input of useResource. */
  news: number;
}
