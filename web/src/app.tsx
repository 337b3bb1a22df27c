// The frame around the views.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { CheckView } from "./check/view";
import { DrawView } from "./draw/view";
import { Client } from "./engine/client";
import { GeographyView } from "./geography/view";
import { KnockoutView } from "./knockout/view";
import { Activity } from "./parts/activity";
import type { ViewProps } from "./parts/layout";
import type { Shelf } from "./storage";

interface View {
  /** Its address starts with `#` and this. */
  key: string;
  title: string;
  Content: (props: ViewProps) => JSX.Element;
}

const FIRST: View = { key: "geography", title: "Geography", Content: GeographyView };
const VIEWS: View[] = [
  FIRST,
  { key: "knockout", title: "Knockout", Content: KnockoutView },
  { key: "draw", title: "Make a draw", Content: DrawView },
  { key: "check", title: "Check", Content: CheckView },
];

function viewInAddress(): View {
  return VIEWS.find((view) => location.hash.startsWith(`#${view.key}`)) ?? FIRST;
}

interface Props {
  engine: ArrayBuffer;
  shelf: Shelf;
}

export function App({ engine, shelf }: Props): JSX.Element {
  const [current, setCurrent] = useState(viewInAddress);
  const [visited, setVisited] = useState([current]);
  const [isUnsaved, setUnsaved] = useState(false);

  useLayoutEffect(() => {
    shelf.onFailure = () => setUnsaved(true);
    const follow = (): void => {
      const view = viewInAddress();
      setCurrent(view);
      setVisited((views) => (views.includes(view) ? views : [...views, view]));
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [shelf]);

  useEffect(() => {
    document.title = `${current.title} · matchplay`;
  }, [current]);

  return (
    <>
      <header class="masthead">
        <h1>matchplay</h1>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <a key={view.key} href={`#${view.key}`} aria-current={view === current ? "page" : undefined}>
              {view.title}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {isUnsaved && (
          <p class="fault" role="alert">
            This browser does not keep your work. Download what you need before you reload or close the page.
          </p>
        )}
        {visited.map((view) => (
          <Workplace key={view.key} view={view} isShown={view === current} engine={engine} shelf={shelf} />
        ))}
      </main>
      <footer>Everything is computed in this browser, and nothing is sent anywhere.</footer>
    </>
  );
}

/** A view with a worker of its own. It stays when another is shown, so a long search goes on and holds up no other. */
function Workplace({ view, isShown, engine, shelf }: Props & { view: View; isShown: boolean }): JSX.Element {
  const client = useMemo(() => new Client(engine), [engine]);
  return (
    <section id={`${view.key}-view`} class="view" aria-label={view.title} hidden={!isShown}>
      <Activity client={client} isShown={isShown} />
      <view.Content client={client} shelf={shelf} />
    </section>
  );
}
