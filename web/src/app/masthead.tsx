// The bar at the top of every screen.
import { Moon, Sun } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";

import { useWatched } from "../api/watched";
import icon from "../icon.svg";
import { TroubleNotice } from "../storage/trouble_notice";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { switchTheme, theme } from "./theme";

export interface Tab {
  label: string;
  href: string;
  current: boolean;
}

interface Props {
  /** The game that is open, if one is. */
  title?: string;
  tabs?: Tab[];
  children?: ComponentChildren;
}

export function Masthead({ title, tabs = [], children }: Props): JSX.Element {
  const dark = useWatched(theme) === "dark";
  const screen = tabs.find((tab) => tab.current)?.label;

  useEffect(() => {
    document.title = [screen, title, "Adjutant"].filter(Boolean).join(" · ");
  }, [screen, title]);

  return (
    <>
      <header class={classes("masthead", title !== undefined && "in-game")}>
        <a class="brand" href="#/" aria-label="Adjutant: all games">
          <img src={icon} alt="" width={30} height={30} />
          <span>Adjutant</span>
        </a>
        {title !== undefined && <p class="masthead-title">{title}</p>}
        {tabs.length > 0 && (
          <nav class="tabs" aria-label="Screens">
            {tabs.map(({ label, href, current }) => (
              <a key={label} href={href} aria-current={current ? "page" : undefined}>
                {label}
              </a>
            ))}
          </nav>
        )}
        <div class="masthead-tools">
          {children}
          <Button
            kind="quiet"
            icon={dark ? Sun : Moon}
            label={dark ? "Use the light theme" : "Use the dark theme"}
            onClick={switchTheme}
          />
        </div>
      </header>
      <TroubleNotice folded={title !== undefined} />
    </>
  );
}
