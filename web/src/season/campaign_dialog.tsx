// Starts a campaign, or changes its name and its rule for casualties.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { path, send } from "../api/client";
import type { Campaign, RecoveryRule } from "../api/types";
import { FieldInput, plainField } from "../battle/field_input";
import { FormDialog } from "../ui/form_dialog";
import { PublishedField } from "./fields";

interface Props {
  campaign?: Campaign;
  onSaved: (campaign: Campaign) => void;
  onClose: () => void;
}

const NAME = plainField("name", "Name", { required: true });
const NEED = plainField("need", "A casualty returns on this or more", {
  kind: "number",
  min: 0,
  max: 100,
});
const DIE = plainField("die", "On a die with this many sides", {
  kind: "number",
  required: true,
  min: 2,
  max: 100,
});

export function describeRecovery({ die, need }: RecoveryRule): string {
  if (need === 0) return "Casualties do not return.";
  return `Each casualty returns on ${need}${need < die ? " or more" : ""} on a d${die}.`;
}

export function CampaignDialog({ campaign, onSaved, onClose }: Props): JSX.Element {
  const [name, setName] = useState(campaign?.name ?? "");
  const [need, setNeed] = useState(String(campaign?.recovery.need ?? 0));
  const [die, setDie] = useState(String(campaign?.recovery.die ?? 6));
  const [published, setPublished] = useState(campaign?.published ?? false);
  const recovery = { die: Number(die), need: Number(need) };
  const whole = Number.isInteger(recovery.die) && Number.isInteger(recovery.need);

  async function save(): Promise<void> {
    if (!whole) throw new Error("The rule for casualties takes whole numbers.");
    const saved = campaign
      ? send<Campaign>("PATCH", path`/campaigns/${campaign.id}`, { name, recovery, published })
      : send<Campaign>("POST", "/campaigns", { name, recovery });
    onSaved(await saved);
  }

  return (
    <FormDialog
      title={campaign ? campaign.name : "New campaign"}
      verb={campaign ? "Save" : "Start the campaign"}
      onSave={save}
      onClose={onClose}
    >
      <FieldInput field={NAME} value={name} onChange={setName} />
      <FieldInput field={NEED} value={need} onChange={setNeed} />
      {recovery.need !== 0 && <FieldInput field={DIE} value={die} onChange={setDie} />}
      {whole && <p class="soft">{describeRecovery(recovery)}</p>}
      {campaign && <PublishedField value={published} onChange={setPublished} />}
    </FormDialog>
  );
}
