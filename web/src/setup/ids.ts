// Short names for the notation, made from the names that people type.

const MAX_ID_LENGTH = 20;

/** "33rd Foot" as "33rd-foot", with a number after it if that is taken. */
export function idFor(name: string, otherwise: string, taken: { id: string }[]): string {
  const words = name.toLowerCase().match(/[\p{L}\d]+/gu) ?? [otherwise];
  const stem = Array.from(words.join("-")).slice(0, MAX_ID_LENGTH).join("").replace(/-$/, "");
  const isTaken = (id: string): boolean => taken.some((each) => each.id.toLowerCase() === id);
  let id = stem;
  for (let number = 2; isTaken(id); number++) id = `${stem}-${number}`;
  return id;
}
