import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { useAddress } from "../address";
import logo from "../logo.svg";
import { Icon } from "../ui/icon";
import { Home } from "../views/home";
import { catchFallingFocus } from "./focus";
import { OfflineStatus } from "./offline";
import { TOOLS, type Tool } from "./tools";

export function App() {
  const { view } = useAddress();
  const tool = TOOLS.find(({ id }) => id === view);
  const main = useRef<HTMLElement>(null);
  const shown = useRef(tool);

  useLayoutEffect(() => {
    document.title = tool ? `${tool.title} · Heptad` : "Heptad";
    if (shown.current === tool) return;
    // As on a new page, reading and the keyboard start from the top.
    shown.current = tool;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [tool]);
  useLayoutEffect(() => catchFallingFocus(main.current as HTMLElement), []);

  return (
    <>
      <header class="masthead">
        <a class="brand" href="#/">
          <img src={logo} alt="" width="28" height="28" />
          Heptad
        </a>
        <nav aria-label="Tools">
          {TOOLS.map(({ id, name }) => (
            <a key={id} href={`#/${id}`} data-tool={id} aria-current={id === view && "page"}>
              <Icon name={id} />
              {name}
            </a>
          ))}
        </nav>
      </header>
      <main ref={main} tabIndex={-1} data-tool={tool?.id}>
        {tool ? <ToolPage key={tool.id} {...tool} /> : <Home tools={TOOLS} />}
      </main>
      <footer>
        <p>Every answer is worked out on this device. Nothing that you type leaves it.</p>
        <OfflineStatus />
      </footer>
    </>
  );
}

function ToolPage({ id, title, about, View }: Tool) {
  const [error, reset] = useErrorBoundary();
  const address = useAddress();
  useLayoutEffect(() => error && reset(), [address]);
  return (
    <>
      <div class="title">
        <h1>{title}</h1>
        <p>{about}</p>
      </div>
      {error ? (
        <p class="problem" role="alert">
          This answer could not be shown ({String(error)}). Go back, or{" "}
          <a href={`#/${id}`}>start again</a>.
        </p>
      ) : (
        <View />
      )}
    </>
  );
}
