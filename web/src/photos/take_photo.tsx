// Taking a photo for a turn or an action. It goes through the outbox, like any other entry.
import "./photos.css";

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { ActionRecord } from "../api/types";
import { useResource } from "../api/use_resource";
import { hasServer } from "../app/edition";
import { type GameScreenProps, mayPlay } from "../app/game_screen";
import { FieldInput, plainField } from "../battle/field_input";
import { type PendingWrite, playedNow } from "../outbox/entry";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Loaded } from "../ui/states";
import { capital } from "../ui/words";
import { PhotoPicker } from "./photo_picker";
import { shrink } from "./shrink";

interface Props {
  screen: GameScreenProps;
  /** Those that it may be of, in play order. */
  actions: ActionRecord[];
  /** The one that it is of, unless another is chosen. Otherwise it is of the turn in play. */
  of?: ActionRecord;
}

interface Subject {
  key: string;
  label: string;
  /** Left out for the turn in play. */
  where?: Pick<PendingWrite, "place" | "query">;
  secret?: string;
}

const CAPTION = plainField("caption", "Caption");
const MOST_EARLIER_TURNS = 30;

function turnLabel(turn: number): string {
  return turn === 0 ? "Before the first turn" : `Turn ${turn}`;
}

function subjectOf({ id, headline, fields }: ActionRecord): Subject {
  const secret = String(fields?.secret ?? "").replace(/^side:/, "");
  return { key: id, label: capital(headline), where: { place: { after: id } }, secret };
}

function subjectsIn({ screen: { state, system }, actions, of }: Props): Subject[] {
  const isPlay = ({ fields, standing }: ActionRecord): boolean =>
    standing === "played" &&
    system.actions.some(({ name, shared }) => name === fields?.do && !shared);
  const subjects: Subject[] = [{ key: "now", label: turnLabel(state.turn) }];
  subjects.push(...(of ? [of] : actions.filter(isPlay).reverse()).map(subjectOf));
  const first = Math.max(state.first_turn, state.turn - MOST_EARLIER_TURNS);
  const earlier = Array.from({ length: state.turn - first }, (_, back) => state.turn - 1 - back);
  for (const turn of state.turn > 0 ? [...earlier, 0] : []) {
    subjects.push({ key: `turn ${turn}`, label: turnLabel(turn), where: { query: { turn } } });
  }
  return subjects;
}

function PhotoDialog(props: Props & { file: File; onClose: () => void }): JSX.Element {
  const { screen, file, onClose } = props;
  const { member, state } = screen;
  // Play goes on while the caption is typed, and the photo belongs where it was taken.
  const [{ subjects, taken }] = useState(() => ({
    subjects: subjectsIn(props),
    taken: playedNow(screen),
  }));
  const [chosen, setChosen] = useState(props.of?.id ?? "now");
  const [caption, setCaption] = useState("");
  const [stated, setStated] = useState<string>();
  const subject = subjects.find(({ key }) => key === chosen);
  const secret = stated ?? subject?.secret ?? "";
  const audiences = member.side ? [member.side] : [...state.sides.map(({ id }) => id), "umpire"];

  const photo = useResource(async () => {
    const blob = await shrink(file);
    return { blob, address: URL.createObjectURL(blob) };
  }, [file]);
  useEffect(() => () => URL.revokeObjectURL(photo.value?.address ?? ""), [photo.value]);

  function add(event: Event): void {
    event.preventDefault();
    if (!photo.value) return;
    const text = caption.trim();
    screen.outbox.add({
      ...(subject?.where ?? taken),
      route: "/photos",
      query: { ...subject?.where?.query, caption: text, secret },
      blob: photo.value.blob,
      title: text ? `Photo: ${text}` : "Photo",
    });
    onClose();
  }

  return (
    <Dialog title="Add a photo" onClose={onClose}>
      <form class="stack" onSubmit={add}>
        <Loaded resource={photo}>
          {({ address }) => <img class="picture" src={address} alt="The photo to add" />}
        </Loaded>
        <FieldInput field={CAPTION} value={caption} onChange={setCaption} />
        <label class="field">
          <span class="field-label">It goes with</span>
          <select value={chosen} onChange={(event) => setChosen(event.currentTarget.value)}>
            {subjects.map(({ key, label }) => (
              <option key={key} value={key}>
                {label}
              </option>
            ))}
          </select>
        </label>
        {!state.result && (
          <FieldInput
            field={plainField("secret", "Secret until the game ends, known only to", {
              kind: "choice",
              choices: [...new Set([...audiences, secret])].filter(Boolean),
            })}
            value={secret}
            onChange={setStated}
          />
        )}
        <div class="dialog-foot">
          <Button kind="primary" submit disabled={!photo.value}>
            Add the photo
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

export function TakePhoto(props: Props): JSX.Element | null {
  const [file, setFile] = useState<File>();
  if (!hasServer || !mayPlay(props.screen.member)) return null;
  return (
    <>
      <PhotoPicker label="Take a photo" onPick={setFile} />
      {file && <PhotoDialog {...props} file={file} onClose={() => setFile(undefined)} />}
    </>
  );
}
