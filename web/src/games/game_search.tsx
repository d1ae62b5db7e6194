// The box in which the club's games are searched.
import type { JSX } from "preact";

interface Props {
  words: string;
  onChange: (words: string) => void;
}

export function GameSearch({ words, onChange }: Props): JSX.Element {
  return (
    <input
      type="search"
      aria-label="Search the games"
      placeholder="Search by title, side, player or system"
      value={words}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}
