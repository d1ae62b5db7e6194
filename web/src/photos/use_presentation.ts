// A branch's photos, terrain, backdrop, introduction and afterword.
import { get } from "../api/client";
import type { Presentation } from "../api/types";
import { type Resource, useResource } from "../api/use_resource";
import type { GameScreenProps } from "../app/game_screen";

export const NO_PRESENTATION: Presentation = {
  photos: [],
  terrain: [],
  backdrop: { image: null, width: null, depth: null },
  introduction: "",
  afterword: "",
};

export function usePresentation(screen: GameScreenProps): Resource<Presentation> {
  const { base, head, connected } = screen;
  return useResource((signal) => get(`${base}/presentation`, { signal }), [base, head, connected]);
}
