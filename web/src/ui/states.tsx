// What a screen shows when it has nothing, is waiting, or has failed.
import { CircleAlert, Feather, LoaderCircle, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

import type { Resource } from "../api/use_resource";
import { Button } from "./button";

interface EmptyProps {
  title: string;
  icon?: LucideIcon;
  children?: ComponentChildren;
}

export function Empty({ title, icon: Icon = Feather, children }: EmptyProps): JSX.Element {
  return (
    <div class="state">
      <Icon size={32} strokeWidth={1.4} aria-hidden />
      <p class="state-title">{title}</p>
      {children}
    </div>
  );
}

export function Loading({ what = "Loading" }: { what?: string }): JSX.Element {
  return (
    <div class="state loading" role="status">
      <LoaderCircle class="spin" size={28} aria-hidden />
      <p>{what}…</p>
    </div>
  );
}

export function Failed({ error, retry }: { error: Error; retry?: () => void }): JSX.Element {
  return (
    <div role="alert">
      <Empty title="That could not be shown" icon={CircleAlert}>
        <p>{error.message}</p>
        {retry && <Button onClick={retry}>Try again</Button>}
      </Empty>
    </div>
  );
}

interface LoadedProps<T> {
  resource: Resource<T>;
  children: (value: T) => JSX.Element;
}

/** Shows a resource's value once there is one, and until then why there is not. */
export function Loaded<T>({ resource, children }: LoadedProps<T>): JSX.Element {
  if (resource.value !== undefined) return children(resource.value);
  if (resource.error) return <Failed error={resource.error} retry={resource.reload} />;
  return <Loading />;
}
