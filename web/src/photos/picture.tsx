// A stored photo, or a word on why it cannot be shown.
import "./photos.css";

import type { JSX } from "preact";

import { Unreachable } from "../api/client";
import type { ActionRecord } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";
import { useImage } from "./images";

interface Props {
  screen: GameScreenProps;
  image: string;
  caption: string;
}

export function Picture({ screen, image, caption }: Props): JSX.Element {
  const { value, error } = useImage(screen, image);
  if (value) return <img class="picture" src={value} alt={caption || "A photo of the game"} />;
  const absent = error instanceof Unreachable ? "Shown when back online" : "The picture is missing";
  return <span class="picture absent small">{error && absent}</span>;
}

/** Nothing, unless the action is a photo that stands. */
export function PictureOf(props: {
  screen: GameScreenProps;
  action: ActionRecord;
}): JSX.Element | null {
  const { fields, standing } = props.action;
  if (fields?.do !== "photo" || !fields.image || standing !== "played") return null;
  const caption = String(fields.caption ?? "");
  return <Picture screen={props.screen} image={String(fields.image)} caption={caption} />;
}
