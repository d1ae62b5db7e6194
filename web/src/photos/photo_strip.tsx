// The photos of the turn that the review has reached, latest first.
import { EyeOff, Mountain, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { path, request } from "../api/client";
import type { Photo, Presentation } from "../api/types";
import { useTask } from "../api/use_resource";
import { hasServer } from "../app/edition";
import { type GameScreenProps, mayUmpire } from "../app/game_screen";
import { setBackdrop } from "../terrain/backdrop";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm_dialog";
import { Dialog } from "../ui/dialog";
import { Badge, Notice } from "../ui/notice";
import { Picture } from "./picture";

interface Props {
  screen: GameScreenProps;
  shown: Presentation;
}

function PhotoViewer(props: Props & { photo: Photo; onClose: () => void }): JSX.Element {
  const { screen, shown, photo, onClose } = props;
  const { member, game } = screen;
  const [erasing, setErasing] = useState(false);
  const task = useTask();
  const erase = () => request("DELETE", path`/games/${game.id}/photos/${photo.image}`);
  const layUnder = (): void =>
    task.run(() => setBackdrop(screen, { ...shown.backdrop, image: photo.image }).then(onClose));
  const mayErase = hasServer && (mayUmpire(member) || photo.author === member.name);

  if (erasing) {
    return (
      <ConfirmDialog
        title="Erase this photo?"
        verb="Erase it for good"
        onConfirm={erase}
        onClose={onClose}
      >
        The picture is erased from the server. Archives and backups that were made before now still
        have it.
      </ConfirmDialog>
    );
  }
  return (
    <Dialog title={photo.caption || "Photo"} wide onClose={onClose}>
      <div class="photo-viewer stack tight">
        <Picture screen={screen} {...photo} />
        {photo.author && <p class="soft small">Added by {photo.author}</p>}
        {task.error && <Notice tone="bad">{task.error.message}</Notice>}
        <div class="row">
          {hasServer && mayUmpire(member) && !photo.secret && (
            <Button compact icon={Mountain} disabled={task.busy} onClick={layUnder}>
              Use as the backdrop
            </Button>
          )}
          {mayErase && (
            <Button compact kind="danger" icon={Trash2} onClick={() => setErasing(true)}>
              Erase…
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}

export function PhotoStrip(props: Props & { turn: number; at: number }): JSX.Element {
  const { screen, shown, turn, at } = props;
  const [opened, setOpened] = useState<Photo>();
  const photos = shown.photos.filter((photo) => photo.turn === turn && photo.follows <= at);
  return (
    <>
      {photos.length > 0 && (
        <ul class="photo-strip plain" aria-label="Photos">
          {photos.reverse().map((photo) => (
            <li key={photo.action}>
              <button type="button" onClick={() => setOpened(photo)}>
                <Picture screen={screen} {...photo} />
              </button>
              <p class="small">
                {photo.caption} {photo.secret && <Badge icon={EyeOff}>Secret</Badge>}
              </p>
            </li>
          ))}
        </ul>
      )}
      {opened && <PhotoViewer {...props} photo={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
