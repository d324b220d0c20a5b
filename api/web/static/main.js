// Picks the page for the address. Everything after the # stays in the browser, invitations included.
import { html, options, render, useEffect, useErrorBoundary, useState } from "./vendor/preact.js";
import { guardTaps } from "./lib/taps.js";
import { Home } from "./start/home.js";
import { Setup } from "./start/setup.js";
import { GamePage } from "./table/page.js";
import { Failure } from "./ui/notices.js";
import { Workshop } from "./workshop/page.js";

// Effects move the focus and listen for keys. Left until the next frame, they would lose a quick key press.
options.requestAnimationFrame = (runEffects) => queueMicrotask(runEffects);

// A browser never asks again for a picture that it lost, which would leave a hole in a hand for good.
const picturesLost = new WeakMap();
function askAgain({ target }) {
  if (!(target instanceof HTMLImageElement)) return;
  const times = picturesLost.get(target) ?? 0;
  picturesLost.set(target, times + 1);
  const reload = () => target.isConnected && target.setAttribute("src", target.getAttribute("src"));
  setTimeout(reload, Math.min(500 * 2 ** times, 15_000));
}
document.addEventListener("error", askAgain, true);

function Page({ address }) {
  const [crash] = useErrorBoundary((error) => console.error(error));
  if (crash) return html`<${Failure} error=${crash} />`;
  const [path, query] = address.replace(/^#\/?/, "").split("?");
  const [page, name] = path.split("/");
  const id = /^[\w-]+$/.test(name ?? "") ? name : null;
  const params = new URLSearchParams(query);
  if (page === "new" && id) return html`<${Setup} variantId=${id} withSet=${params.get("set")} />`;
  if (page === "game" && id) return html`<${GamePage} id=${id} params=${params} />`;
  if (page === "workshop") return html`<${Workshop} variantId=${id} params=${params} />`;
  return html`<${Home} />`;
}

function App() {
  const [address, setAddress] = useState(location.hash);
  useEffect(() => {
    const follow = () => {
      setAddress(location.hash);
      scrollTo(0, 0);
    };
    addEventListener("hashchange", follow);
    setAddress(location.hash);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return html`<${Page} key=${address} address=${address} />`;
}

const root = document.getElementById("app");
guardTaps(root);
render(html`<${App} />`, root);
